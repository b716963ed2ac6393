import Imaging

/// How a picture's red, green and blue are spread from dark to light, as three areas that add up to
/// grey where they overlap.
struct Histogram {
  /// Pixels across of the copy that is counted.
  static let sampledWidth: Double = 256
  private static let binCount: Int = 64
  private static let strength: Double = 200

  let source: Bitmap
  let bitmap: Bitmap

  init?(of source: Bitmap, size: PixelSize) {
    guard let bitmap = Bitmap(size: size, isOpaque: false) else { return nil }
    (self.source, self.bitmap) = (source, bitmap)
    let counts: [[Int]] = Self.counts(in: source)
    // A burnt sky or a black border would flatten all the rest.
    let tallest = Double(
      max(
        counts.flatMap { $0.dropFirst().dropLast() }.max() ?? 0,
        source.size.pixelCount / Self.binCount, 1))
    for x in 0..<size.width {
      let place: Double = Double(x * (Self.binCount - 1)) / Double(max(1, size.width - 1))
      let bin: Int = min(Int(place), Self.binCount - 2)
      let heights: [Double] = counts.map {
        (Double($0[bin]) + Double($0[bin + 1] - $0[bin]) * (place - Double(bin))) / tallest
          * Double(size.height)
      }
      for y in 0..<size.height {
        var (pixel, alpha): (UInt32, UInt32) = (0, 0)
        for height in heights {
          let level = UInt32(min(1, max(0, height - Double(size.height - 1 - y))) * Self.strength)
          (pixel, alpha) = (pixel << 8 | level, max(alpha, level))
        }
        bitmap.pixels[y * size.width + x] = alpha << 24 | pixel
      }
    }
  }

  /// For red, green and blue. Clear pixels don't count.
  private static func counts(in bitmap: Bitmap) -> [[Int]] {
    [16, 8, 0].map { (shift: UInt32) -> [Int] in
      var counts = [Int](repeating: 0, count: binCount)
      for pixel in UnsafeBufferPointer(start: bitmap.pixels, count: bitmap.size.pixelCount)
      where pixel >> 24 == 0xFF {
        counts[Int(pixel >> shift & 0xFF) * binCount / 256] += 1
      }
      return counts
    }
  }
}
