import Glibc
import Imaging

/// Measures and draws lines of runs, keeping the fonts that they need open.
final class LinePainter {
  private struct FontKey: Hashable {
    var face: FontFace
    var pixelSize: Int
  }

  /// Each open font holds a file descriptor and its glyph cache.
  static let maximumOpenFonts: Int = 32
  /// In ems.
  private static let lineSpacing: Double = 1.35
  /// In ems, for Inter and near enough for other sans faces. Capitals are centred in the line.
  private static let capitalHeight: Double = 0.727

  private var fonts: BoundedCache<FontKey, Font?> = BoundedCache(countLimit: maximumOpenFonts)

  var openFontCount: Int { fonts.count }

  static func lineHeight(pixelSize: Int) -> Int { Int((Double(pixelSize) * lineSpacing).rounded()) }

  func width(of runs: [TextRun], pixelSize: Int) -> Int {
    runs.reduce(0) { $0 + (font(for: $1, pixelSize: pixelSize)?.width(of: $1) ?? 0) }
  }

  func paint(_ line: TextLine.Appearance) -> Bitmap? {
    let height: Int = Self.lineHeight(pixelSize: line.pixelSize)
    guard
      let canvas = Bitmap(
        size: PixelSize(width: line.width, height: height), isOpaque: false)
    else { return nil }
    let capitalRows: Double = (Self.capitalHeight * Double(line.pixelSize)).rounded()
    let baseline = Int(((Double(height) + capitalRows) / 2).rounded(.down))
    let palette: [UInt32] = Self.palette(color: line.color)
    var x = 0
    for run in line.runs {
      guard let drawing = font(for: run, pixelSize: line.pixelSize)?.draw(run) else {
        continue
      }
      let y: Int = Self.top(of: drawing, baseline: baseline, lineHeight: height)
      canvas.paste(drawing.bitmap, x: x, y: y, palette: run.face.isColor ? nil : palette)
      x += drawing.bitmap.size.width
    }
    return canvas
  }

  private func font(for run: TextRun, pixelSize: Int) -> Font? {
    let key = FontKey(face: run.face, pixelSize: pixelSize)
    if let known = fonts.value(for: key) { return known }
    let font = Font(face: run.face, pixelSize: pixelSize)
    fonts.insert(font, for: key)
    return font
  }

  /// On the baseline, but moved a little where that saves a deep tail or a high mark from the edge.
  private static func top(of drawing: Font.Drawing, baseline: Int, lineHeight: Int) -> Int {
    let top: Int = baseline - drawing.baseline
    guard let ink = drawing.bitmap.inkedRows else { return top }
    let highest: Int = -ink.lowerBound
    let lowest: Int = lineHeight - ink.upperBound
    return min(max(top, min(highest, lowest)), max(highest, lowest))
  }

  /// The premultiplied pixel for each coverage. Blending in sRGB makes light text on a dark ground
  /// look thinner than dark on light, so the lighter the colour, the more its edges are lifted.
  private static func palette(color: UInt32) -> [UInt32] {
    let channels: [UInt32] = [color >> 16 & 255, color >> 8 & 255, color & 255]
    let lightness: Double = Double(2 * channels[0] + 5 * channels[1] + channels[2]) / (8 * 255)
    return (0...255).map { coverage in
      let alpha = UInt32(255 * pow(Double(coverage) / 255, 1 - 0.25 * lightness) + 0.5)
      return channels.reduce(alpha) { $0 << 8 | ($1 * alpha + 127) / 255 }
    }
  }
}
