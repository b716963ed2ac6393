import CImaging
import Imaging
import Layout

/// Resamples a turned bitmap onto the window's grid of pixels. Cairo has no fast path for turns.
final class TurnedSampler {
  private var scratch: Bitmap?

  /// A bitmap whose top left shows `area` of the window, wherever `polygon` covers that. It is
  /// valid until the next call.
  func sample(_ texturing: Texturing, in polygon: Polygon, area: Rect) -> Bitmap? {
    let size = PixelSize(rounding: area.size)
    let held: PixelSize = scratch?.size ?? PixelSize(width: 0, height: 0)
    if held.width < size.width || held.height < size.height {
      scratch = Bitmap(
        size: PixelSize(width: max(held.width, size.width), height: max(held.height, size.height)),
        isOpaque: false)
    }
    guard let target = scratch else { return nil }
    target.isOpaque = texturing.bitmap.isOpaque
    let unit = Double(1 << FV_SAMPLER_PRECISION)
    func fixed(_ point: Point) -> (x: Int64, y: Int64) {
      (Int64(min(max(point.x, -1e6), 1e6) * unit), Int64(min(max(point.y, -1e6), 1e6) * unit))
    }
    for row in 0..<size.height {
      let y: Double = area.y + Double(row)
      guard let span = polygon.span(from: y, to: y + 1) else { continue }
      let first: Int = max(0, Int(span.lowerBound - area.x))
      let end: Int = min(size.width, Int(span.upperBound - area.x) + 1)
      guard first < end else { continue }
      // Both grids have their pixels' centres at the halves.
      let start: Point = texturing.mapping(Point(x: area.x + Double(first) + 0.5, y: y + 0.5))
      let (from, step): ((x: Int64, y: Int64), (x: Int64, y: Int64)) = (
        fixed(start - Point(x: 0.5, y: 0.5)), fixed(texturing.mapping.xAxis)
      )
      let source: Bitmap = texturing.bitmap
      fv_sample_line(
        source.pixels, Int32(source.size.width), Int32(source.size.height), from.x, from.y, step.x,
        step.y, target.pixels + row * target.size.width + first, Int32(end - first))
    }
    return target
  }
}
