import CCairo
import CImaging
import Imaging
import Layout

/// An opaque bitmap inside a polygon. That is most of a frame, and this takes a fraction of cairo's
/// time for it.
struct OpaqueFill {
  private let texturing: Texturing
  private let polygon: Polygon

  /// Nil for a bitmap with clear parts, and for a plain copy, which cairo does as quickly.
  init?(_ texturing: Texturing, in polygon: Polygon) {
    let map: Affine = texturing.mapping
    let isCopy: Bool =
      map.xAxis == Point(x: 1, y: 0) && map.yAxis == Point(x: 0, y: 1)
      && map.origin.x == map.origin.x.rounded() && map.origin.y == map.origin.y.rounded()
    guard texturing.bitmap.isOpaque, !isCopy else { return nil }
    (self.texturing, self.polygon) = (texturing, polygon)
  }

  /// False when nothing could be drawn.
  func draw(on surface: OpaquePointer?) -> Bool {
    guard let bytes = cairo_image_surface_get_data(surface) else { return false }
    let pixels = UnsafeMutableRawPointer(bytes).assumingMemoryBound(to: UInt32.self)
    let width: Int32 = cairo_image_surface_get_width(surface)
    let height: Int32 = cairo_image_surface_get_height(surface)
    let stride: Int32 = cairo_image_surface_get_stride(surface) / 4
    cairo_surface_flush(surface)
    defer { cairo_surface_mark_dirty(surface) }

    let (map, source, opacity) = (texturing.mapping, texturing.bitmap, min(1, texturing.opacity))
    if map.xAxis.y == 0, map.yAxis.x == 0, map.xAxis.x > 0, map.yAxis.y > 0,
      let area = polygon.uprightRectangle
    {
      let across = fv_stretch_axis(
        start: edge(area.x), end: edge(area.maxX), offset: map.origin.x, scale: map.xAxis.x,
        source_length: Int32(source.size.width), target_length: width,
        has_square_pixels: texturing.hasSquarePixels)
      let down = fv_stretch_axis(
        start: edge(area.y), end: edge(area.maxY), offset: map.origin.y, scale: map.yAxis.y,
        source_length: Int32(source.size.height), target_length: height,
        has_square_pixels: texturing.hasSquarePixels)
      return fv_stretch(source.pixels, across, down, opacity, pixels, stride)
    }
    var overlay: fv_overlay = texturing.overlay
    return polygon.corners.flatMap { [$0.x, $0.y] }.withUnsafeBufferPointer {
      let outline = fv_outline(
        corners: $0.baseAddress, corner_count: Int32(polygon.corners.count),
        is_smooth: texturing.hasSmoothEdges)
      return fv_fill_outline(outline, &overlay, opacity, pixels, width, height, stride)
    }
  }

  private func edge(_ place: Double) -> Double {
    texturing.hasSmoothEdges ? place : (place - 0.499).rounded(.up)
  }
}
