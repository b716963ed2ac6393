import Layout
import Media

/// Resamples a turned bitmap onto the window's grid of pixels. Cairo has no fast path for turns.
final class TurnedSampler {
  /// Bits after the point in a coordinate.
  private static let precision: Int = 24

  private var scratch: Bitmap?

  /// A bitmap whose top left shows `area` of the window, wherever `polygon` covers that. It is
  /// valid until the next call.
  func sample(_ texturing: Texturing, in polygon: Polygon, area: Rect) -> Bitmap? {
    let size: PixelSize = PixelSize(rounding: area.size)
    let held: PixelSize = scratch?.size ?? PixelSize(width: 0, height: 0)
    if held.width < size.width || held.height < size.height {
      scratch = Bitmap(
        size: PixelSize(width: max(held.width, size.width), height: max(held.height, size.height)),
        isOpaque: false)
    }
    guard let target: Bitmap = scratch else { return nil }
    let unit: Double = Double(1 << Self.precision)
    func fixed(_ point: Point) -> (x: Int, y: Int) {
      (Int(min(max(point.x, -1e9), 1e9) * unit), Int(min(max(point.y, -1e9), 1e9) * unit))
    }
    for row: Int in 0..<size.height {
      let y: Double = area.y + Double(row)
      guard let span: ClosedRange<Double> = polygon.span(from: y, to: y + 1) else { continue }
      let first: Int = max(0, Int(span.lowerBound - area.x))
      let end: Int = min(size.width, Int(span.upperBound - area.x) + 1)
      guard first < end else { continue }
      // Both grids have their pixels' centres at the halves.
      let start: Point = texturing.mapping(Point(x: area.x + Double(first) + 0.5, y: y + 0.5))
      Self.sampleRow(
        of: texturing.bitmap, from: fixed(start - Point(x: 0.5, y: 0.5)),
        step: fixed(texturing.mapping.xAxis), count: end - first,
        into: target.pixels + row * target.size.width + first)
    }
    return target
  }

  /// Bilinear, with a pixel's four channels side by side in one word.
  private static func sampleRow(
    of source: Bitmap, from start: (x: Int, y: Int), step: (x: Int, y: Int), count: Int,
    into target: UnsafeMutablePointer<UInt32>
  ) {
    let lanes: UInt64 = 0x00FF_00FF_00FF_00FF
    let pixels: UnsafeMutablePointer<UInt32> = source.pixels
    let width: Int = source.size.width
    let (lastX, lastY): (Int, Int) = (
      (width - 1) << precision, (source.size.height - 1) << precision
    )
    func spread(_ place: Int) -> UInt64 {
      let pixel: UInt64 = UInt64(pixels[place])
      return (pixel | pixel &<< 24) & lanes
    }
    func mix(_ first: UInt64, _ second: UInt64, at coordinate: Int) -> UInt64 {
      let weight: UInt64 = UInt64(truncatingIfNeeded: coordinate &>> (precision - 8)) & 0xFF
      return (first &* (256 &- weight) &+ second &* weight &+ 0x0080_0080_0080_0080) &>> 8 & lanes
    }
    var (column, freeX, freeY): (Int, Int, Int) = (0, start.x, start.y)
    while column < count {
      let (x, y): (Int, Int) = (min(max(freeX, 0), lastX), min(max(freeY, 0), lastY))
      let place: Int = (y &>> precision) &* width &+ x &>> precision
      let (right, down): (Int, Int) = (x < lastX ? 1 : 0, y < lastY ? width : 0)
      let top: UInt64 = mix(spread(place), spread(place &+ right), at: x)
      let bottom: UInt64 = mix(spread(place &+ down), spread(place &+ down &+ right), at: x)
      let mixed: UInt64 = mix(top, bottom, at: y)
      target[column] = UInt32(truncatingIfNeeded: mixed | mixed &>> 24)
      (column, freeX, freeY) = (column &+ 1, freeX &+ step.x, freeY &+ step.y)
    }
  }
}
