import CImaging

package struct PixelRect: Hashable, Sendable {
  package var x: Int
  package var y: Int
  package var width: Int
  package var height: Int

  package init(x: Int, y: Int, width: Int, height: Int) {
    self.x = x
    self.y = y
    self.width = width
    self.height = height
  }

  package init(_ size: PixelSize) { self.init(x: 0, y: 0, width: size.width, height: size.height) }

  package init(_ rect: fv_rect) {
    self.init(x: Int(rect.x), y: Int(rect.y), width: Int(rect.width), height: Int(rect.height))
  }

  package var size: PixelSize { PixelSize(width: width, height: height) }
  package var maxX: Int { x + width }
  package var maxY: Int { y + height }
  package var isEmpty: Bool { width <= 0 || height <= 0 }

  package var cRect: fv_rect {
    fv_rect(x: Int32(x), y: Int32(y), width: Int32(width), height: Int32(height))
  }

  package func contains(_ other: PixelRect) -> Bool { intersection(other) == other }

  package func intersection(_ other: PixelRect) -> PixelRect {
    let left: Int = max(x, other.x)
    let top: Int = max(y, other.y)
    return PixelRect(
      x: left, y: top, width: min(maxX, other.maxX) - left, height: min(maxY, other.maxY) - top)
  }

  func union(_ other: PixelRect) -> PixelRect {
    let left: Int = min(x, other.x)
    let top: Int = min(y, other.y)
    return PixelRect(
      x: left, y: top, width: max(maxX, other.maxX) - left, height: max(maxY, other.maxY) - top)
  }

  package func outset(x across: Int, y down: Int) -> PixelRect {
    PixelRect(x: x - across, y: y - down, width: width + 2 * across, height: height + 2 * down)
  }
}

extension PixelSize {
  package var pixelCount: Int { width * height }
  package var transposed: PixelSize { PixelSize(width: height, height: width) }

  /// Rounded to the nearest pixel, and never to nothing.
  package func scaled(by factor: Double) -> PixelSize {
    PixelSize(
      width: max(1, Int((Double(width) * factor).rounded())),
      height: max(1, Int((Double(height) * factor).rounded())))
  }

  /// The greatest of some ascending reductions that leaves as many pixels as are wanted, else 1.
  package func largestDivisor(of divisors: [Int], keeping wanted: PixelSize) -> Int {
    divisors.last { PixelRect(divided(by: $0)).contains(PixelRect(wanted)) } ?? 1
  }

  /// Rounded up.
  package func divided(by divisor: Int) -> PixelSize {
    PixelSize(width: (width + divisor - 1) / divisor, height: (height + divisor - 1) / divisor)
  }

  /// What `divided(by:)` adds to each side by rounding up, from 0 to under 1.
  package func overhang(dividedBy divisor: Int) -> SIMD2<Double> {
    let reduced: PixelSize = divided(by: divisor)
    return SIMD2(Double(reduced.width), Double(reduced.height))
      - SIMD2(Double(width), Double(height)) / Double(divisor)
  }
}
