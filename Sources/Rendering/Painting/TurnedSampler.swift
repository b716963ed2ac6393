import CImaging
import Imaging
import Layout

/// Resamples a turned bitmap with clear parts onto the window's grid of pixels, for cairo to blend.
/// That has no fast path for turns.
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
    var overlay: fv_overlay = texturing.overlay
    for row in 0..<size.height {
      let y: Double = area.y + Double(row)
      guard let span = polygon.span(from: y, to: y + 1) else { continue }
      let first: Int = max(0, Int(span.lowerBound - area.x))
      let end: Int = min(size.width, Int(span.upperBound - area.x) + 1)
      guard first < end else { continue }
      fv_sample_line(
        &overlay, Int32(area.x) + Int32(first), Int32(y), Int32(end - first),
        target.pixels + row * target.size.width + first)
    }
    return target
  }
}

extension Texturing {
  var overlay: fv_overlay {
    fv_overlay(
      pixels: bitmap.pixels, width: Int32(bitmap.size.width), height: Int32(bitmap.size.height),
      x: mapping.origin.x, y: mapping.origin.y, xu: mapping.xAxis.x, yu: mapping.xAxis.y,
      xv: mapping.yAxis.x, yv: mapping.yAxis.y, has_square_pixels: hasSquarePixels)
  }
}
