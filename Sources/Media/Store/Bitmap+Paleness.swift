import Imaging
import Layout

extension Bitmap {
  private static let samplesPerSide: Int = 6
  /// Of each channel, out of 255. A darker edge shows on white by itself.
  private static let leastPaleLevel: UInt32 = 232

  /// Whether a good part of any side of `frame` is all but white, when the bitmap covers `whole`.
  package func isPale(along frame: Rect, lyingOn whole: Rect) -> Bool {
    guard coding == .rgb, whole.width > 0, whole.height > 0 else { return false }
    func isPale(x: Double, y: Double) -> Bool {
      func place(_ share: Double, of count: Int) -> Int {
        Int(min(max(share * Double(count), 0), Double(count - 1)))
      }
      let pixel: UInt32 = pixels[
        place((y - whole.y) / whole.height, of: size.height) * size.width
          + place((x - whole.x) / whole.width, of: size.width)]
      return min(pixel & 0xFF, pixel >> 8 & 0xFF, pixel >> 16 & 0xFF) >= Self.leastPaleLevel
    }
    var counts: SIMD4<Int> = .zero
    for sample in 0..<Self.samplesPerSide {
      let share: Double = (Double(sample) + 0.5) / Double(Self.samplesPerSide)
      let (x, y) = (frame.x + share * frame.width, frame.y + share * frame.height)
      if isPale(x: x, y: frame.y) { counts[0] += 1 }
      if isPale(x: x, y: frame.maxY) { counts[1] += 1 }
      if isPale(x: frame.x, y: y) { counts[2] += 1 }
      if isPale(x: frame.maxX, y: y) { counts[3] += 1 }
    }
    return counts.max() >= 2
  }
}
