import Imaging

/// Gives a developed picture the brightness, contrast and cast of the camera's own preview, so that
/// a zoom which passes from one to the other gains detail and changes nothing else.
struct ToneMatch {
  /// Pixels on the shorter side of the two samples.
  static let sampleSide: Int = 96

  /// The curve for each channel goes through this many quantiles, which keeps it smooth.
  private static let knotCount: Int = 16
  /// With less than this correlation, the preview shows something else.
  private static let leastLikeness: Double = 0.7
  private static let shifts: [UInt32] = [0, 8, 16]

  /// 256 levels for each of `shifts`.
  private let curves: [UInt8]
  /// Whether the camera was set to black and white. Green then stands for all three channels.
  private let isGrey: Bool

  /// From samples of one size.
  init?(from developed: Bitmap, to preview: Bitmap) {
    func levels(of bitmap: Bitmap, shift: UInt32) -> [Double] {
      (0..<bitmap.size.pixelCount).map { Double(bitmap.pixels[$0] >> shift & 0xFF) }
    }
    guard
      Self.correlation(levels(of: developed, shift: 8), levels(of: preview, shift: 8))
        >= Self.leastLikeness
    else { return nil }
    let isGrey: Bool = zip(levels(of: preview, shift: 0), levels(of: preview, shift: 16)).allSatisfy
    { abs($0 - $1) <= 2 }
    self.isGrey = isGrey
    curves = Self.shifts.flatMap {
      Self.curve(
        from: levels(of: developed, shift: isGrey ? 8 : $0).sorted(),
        to: levels(of: preview, shift: $0).sorted()
      )
    }
  }

  func apply(to bitmap: Bitmap) {
    for place in 0..<bitmap.size.pixelCount {
      let pixel = Int(
        isGrey ? (bitmap.pixels[place] >> 8 & 0xFF) * 0x01_0101 : bitmap.pixels[place])
      bitmap.pixels[place] =
        0xFF00_0000 | UInt32(curves[pixel & 0xFF]) | UInt32(curves[256 + pixel >> 8 & 0xFF]) << 8
        | UInt32(curves[512 + pixel >> 16 & 0xFF]) << 16
    }
  }

  /// Both are in ascending order.
  private static func curve(from source: [Double], to target: [Double]) -> [UInt8] {
    let places: [Int] = (0...knotCount).map { (source.count - 1) * (1 + 98 * $0 / knotCount) / 100 }
    let knots: [(x: Double, y: Double)] =
      [(-1, -1)] + places.map { (source[$0], target[$0]) } + [(256, 256)]
    return (0...255).map { (level: Int) -> UInt8 in
      let next: Int = knots.firstIndex { $0.x > Double(level) } ?? knots.count - 1
      let (low, high) = (knots[next - 1], knots[next])
      return UInt8(
        clamping: Int(
          (low.y + (high.y - low.y) * (Double(level) - low.x) / (high.x - low.x)).rounded()))
    }
  }

  private static func correlation(_ first: [Double], _ second: [Double]) -> Double {
    func centred(_ values: [Double]) -> [Double] {
      let mean: Double = values.reduce(0, +) / Double(values.count)
      return values.map { $0 - mean }
    }
    func dot(_ left: [Double], _ right: [Double]) -> Double {
      zip(left, right).reduce(0) { $0 + $1.0 * $1.1 }
    }
    let (left, right) = (centred(first), centred(second))
    return dot(left, right) / max(1, (dot(left, left) * dot(right, right)).squareRoot())
  }
}
