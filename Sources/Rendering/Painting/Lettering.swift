import Gallery
import Imaging
import Layout

/// The typesetter, in the gallery's terms: labels and points.
package final class Lettering {
  /// Pixels to a point.
  package var scale: Double = 1
  private let typesetter: Typesetter

  package init(typesetter: Typesetter) { self.typesetter = typesetter }

  package func measure(_ text: String, style: TextStyle, width: Double) -> Size {
    let spec: TextSpec = spec(text, style: style, width: width)
    let lines: [TextLine] = typesetter.lines(of: spec)
    let height: Int = lines.count * typesetter.lineHeight(pixelSize: spec.pixelSize)
    return Size(PixelSize(width: lines.map(\.width).max() ?? 0, height: height)) * (1 / scale)
  }

  /// The label's lines that can be seen in `area`, and their frames.
  func lines(of label: Label, touching area: Rect) -> [(Bitmap, Rect)] {
    var spec: TextSpec = spec(label.text, style: label.style, width: label.frame.width)
    spec.color = label.color.rgb
    spec.maximumLines = label.maximumLines
    spec.truncation = label.keepsEnd ? .middle : .tail
    spec.alignment = label.isCentered ? .center : .leading
    let lines: [TextLine] = typesetter.lines(of: spec)
    let height: Double = Double(typesetter.lineHeight(pixelSize: spec.pixelSize)) / scale
    let top: Double = label.frame.center.y - Double(lines.count) * height / 2
    return lines.enumerated().compactMap { (row: Int, line: TextLine) -> (Bitmap, Rect)? in
      let frame = Rect(
        x: label.frame.x + Double(line.x) / scale, y: top + Double(row) * height,
        width: Double(line.width) / scale, height: height)
      guard frame.intersection(area) != nil else { return nil }
      return typesetter.bitmap(of: line).map { ($0, frame) }
    }
  }

  private func spec(_ text: String, style: TextStyle, width: Double) -> TextSpec {
    let weight: FontWeight =
      switch style.weight {
      case .regular: .regular
      case .semibold: .semibold
      case .bold: .bold
      }
    return TextSpec(
      text: text, pixelSize: Int((style.size * scale).rounded()), weight: weight, color: 0,
      maximumWidth: Int((width * scale).rounded()), maximumLines: 0)
  }
}
