import Drawing
import Gallery
import Imaging
import Layout

/// The interface's small bitmaps, each made once at the size that it is needed.
final class Ornaments {
  /// Pixels on a side of the checkerboard, which is drawn in pieces.
  static let checkerSide: Int = 512
  private static let squaresPerSide: Int = 64

  private enum Key: Hashable {
    case icon(Icon, side: Int, rgb: UInt32)
    case ring(PixelSize, radius: Int, width: Int, rgb: UInt32)
    case shade(rgb: UInt32)
    case checker
  }

  private var cache: BoundedCache<Key, Bitmap> = BoundedCache(countLimit: 128, costLimit: 16 << 20)

  func icon(_ icon: Icon, side: Int, color: Color) -> Bitmap? {
    bitmap(.icon(icon, side: side, rgb: color.rgb), size: PixelSize(width: side, height: side)) {
      let canvas = Canvas($0)
      canvas.scale(Double(side) / 24)
      if icon.isFilled { canvas.fill(icon.drawing.path, color: Paint(color)) }
      canvas.stroke(icon.drawing.path, width: icon.drawing.width, color: Paint(color))
    }
  }

  /// A coloured line with a dark one inside it, so that it shows on any picture.
  func ring(size: PixelSize, radius: Int, width: Int, color: Color) -> Bitmap? {
    bitmap(.ring(size, radius: radius, width: width, rgb: color.rgb), size: size) {
      let canvas = Canvas($0)
      let line = Double(width)
      let shadow = Paint(red: 0, green: 0, blue: 0, alpha: 0.6)
      for (inset, paint): (Double, Paint) in [(line, shadow), (line / 2, Paint(color))] {
        let outline = Polygon(
          Rect(size: Size(size)).inset(by: inset), radius: max(0, Double(radius) - inset))
        let path: String = outline.corners.map { "\($0.x) \($0.y)" }.joined(separator: " L ")
        canvas.stroke("M \(path) Z", width: line, color: paint)
      }
    }
  }

  /// A column that fades along a smooth step, which leaves no visible edge where it ends.
  func shade(color: Color) -> Bitmap? {
    let height = 128
    return bitmap(
      .shade(rgb: color.rgb), size: PixelSize(width: 1, height: height)
    ) {
      for row in 0..<height {
        let nearness: Double = Double(row) / Double(height - 1)
        let alpha: Double = nearness * nearness * (3 - 2 * nearness)
        let opaque: UInt32 = 0xFF00_0000 | color.rgb
        $0.pixels[row] = [0, 8, 16, 24].reduce(0) { (pixel: UInt32, shift: UInt32) -> UInt32 in
          pixel | UInt32((Double(opaque >> shift & 0xFF) * alpha).rounded()) << shift
        }
      }
    }
  }

  /// Light enough for black line art, and grey enough for white.
  var checker: Bitmap? {
    let side: Int = Self.checkerSide
    let square: Int = side / Self.squaresPerSide
    return bitmap(.checker, size: PixelSize(width: side, height: side)) {
      for place in 0..<side * side {
        let isDark: Bool = (place / side / square + place % side / square) % 2 == 1
        $0.pixels[place] = isDark ? 0xFFBB_BBBB : 0xFFCC_CCCC
      }
    }
  }

  private func bitmap(_ key: Key, size: PixelSize, draw: (Bitmap) -> Void) -> Bitmap? {
    if let known = cache.value(for: key) { return known }
    guard let bitmap = Bitmap(size: size, isOpaque: false) else { return nil }
    draw(bitmap)
    cache.insert(bitmap, for: key, cost: bitmap.byteCount)
    return bitmap
  }
}

extension Paint {
  fileprivate init(_ color: Color) {
    self.init(red: color.channels.red, green: color.channels.green, blue: color.channels.blue)
  }
}
