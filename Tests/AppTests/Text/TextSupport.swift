@testable import App
@testable import Imaging
@testable import Rendering

extension TextSpec {
  /// White 16 px text.
  static func sample(
    _ text: String, width: Int = 400, lines: Int = 1, alignment: TextAlignment = .leading,
    truncation: Truncation = .tail
  ) -> TextSpec {
    TextSpec(
      text: text, pixelSize: 16, weight: .regular, color: 0xFFFFFF, maximumWidth: width,
      maximumLines: lines, alignment: alignment, truncation: truncation)
  }
}

extension Typesetter {
  func firstBitmap(of spec: TextSpec) -> Bitmap? { lines(of: spec).first.flatMap(bitmap(of:)) }

  func width(of text: String) -> Int { lines(of: .sample(text)).first?.width ?? 0 }

  func runTexts(of text: String) -> [String] {
    lines(of: .sample(text)).flatMap { $0.appearance.runs.map(\.text) }
  }
}

extension Bitmap {
  var glyphPixels: [UInt32] {
    Array(UnsafeBufferPointer(start: pixels, count: size.width * size.height))
  }

  /// The number of shapes that have a clear column between them.
  var separateShapeCount: Int {
    let inked = (0..<size.width).map { x in
      (0..<size.height).contains { pixels[$0 * size.width + x] >> 24 > 40 }
    }
    return zip([false] + inked, inked).filter { !$0 && $1 }.count
  }
}
