import Imaging

/// Sets text into lines and draws them, remembering both. Every length is in pixels.
///
/// Use it from one thread. Asking again for the same text, as every frame does, is a hash look-up.
package final class Typesetter {
  private struct LayoutKey: Hashable {
    var text: ExactText
    /// The spec without its text.
    var style: TextSpec

    init(_ spec: TextSpec) {
      text = ExactText(spec.text)
      style = spec
      style.text = ""
    }
  }

  /// No line is wider than this, so that any renderer can hold it in one texture.
  static let maximumLineWidth: Int = 4096
  static let bitmapByteLimit: Int = 24 << 20
  private static let layoutByteLimit: Int = 8 << 20
  private static let entryLimit: Int = 4096
  /// Roughly what a line's arrays and strings take, besides its text.
  private static let bytesPerLine: Int = 256
  private static let pixelSizes: ClosedRange<Int> = 1...512

  private let loader: FontCatalogLoader
  private let painter: LinePainter = LinePainter()
  private var layouts: BoundedCache<LayoutKey, [TextLine]> =
    BoundedCache(countLimit: entryLimit, costLimit: layoutByteLimit)
  private var bitmaps: BoundedCache<TextLine.Appearance, Bitmap> =
    BoundedCache(countLimit: entryLimit, costLimit: bitmapByteLimit)

  /// Returns at once. The fonts are found on another thread, which the first text waits for.
  package init(fonts: @escaping @Sendable () -> FontConfiguration = FontConfiguration.installed) {
    loader = FontCatalogLoader(configure: fonts)
  }

  var cachedBitmapBytes: Int { bitmaps.totalCost }
  var openFontCount: Int { painter.openFontCount }

  /// The same for every script and weight.
  func lineHeight(pixelSize: Int) -> Int {
    LinePainter.lineHeight(pixelSize: Self.usable(pixelSize: pixelSize))
  }

  /// The text, wrapped and ellipsised. Empty for no text, no width or a system with no fonts.
  func lines(of spec: TextSpec) -> [TextLine] {
    let key = LayoutKey(spec)
    if let known = layouts.value(for: key) { return known }
    let lines: [TextLine] = layOut(spec)
    let cost: Int = spec.text.utf8.count + lines.count * Self.bytesPerLine
    // A giant text is charged only a share, or it would push all else out on every frame.
    layouts.insert(lines, for: key, cost: min(cost, Self.layoutByteLimit / 4))
    return lines
  }

  /// The line's width by `lineHeight`, and the same object while it is cached. Nil for a blank line.
  func bitmap(of line: TextLine) -> Bitmap? {
    if let known = bitmaps.value(for: line.appearance) { return known }
    guard let bitmap = painter.paint(line.appearance) else { return nil }
    bitmaps.insert(bitmap, for: line.appearance, cost: bitmap.byteCount)
    return bitmap
  }

  private func layOut(_ requested: TextSpec) -> [TextLine] {
    var spec: TextSpec = requested
    spec.pixelSize = Self.usable(pixelSize: spec.pixelSize)
    spec.maximumWidth = min(spec.maximumWidth, Self.maximumLineWidth)
    guard spec.maximumWidth > 0, let face = loader.catalog.mainFace(weight: spec.weight)
    else { return [] }
    let clusters: [Cluster] = Itemizer(catalog: loader.catalog, mainFace: face).clusters(of: spec)
    let breaker = LineBreaker(clusters: clusters, spec: spec, mainFace: face) {
      [painter, spec] in painter.width(of: $0.runs, pixelSize: spec.pixelSize)
    }
    return breaker.lines().map { line in
      let runs: [TextRun] = line.runs
      let width: Int = min(painter.width(of: runs, pixelSize: spec.pixelSize), spec.maximumWidth)
      let x: Int = spec.alignment.offset(
        spareWidth: requested.maximumWidth - width,
        isRightToLeft: line.first?.isInRightToLeftParagraph ?? false)
      return TextLine(
        text: String(line.map(\.character)), x: x,
        appearance: .init(runs: runs, pixelSize: spec.pixelSize, color: spec.color, width: width))
    }
  }

  private static func usable(pixelSize: Int) -> Int {
    min(max(pixelSize, pixelSizes.lowerBound), pixelSizes.upperBound)
  }
}

extension TextAlignment {
  fileprivate func offset(spareWidth: Int, isRightToLeft: Bool) -> Int {
    switch self {
    case .leading: isRightToLeft ? spareWidth : 0
    case .center: spareWidth / 2
    }
  }
}
