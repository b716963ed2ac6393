import CCairo
import CSDL2
import Gallery
import Imaging
import Layout

/// Draws into a window's framebuffer on the CPU, with cairo.
///
/// SDL's own software renderer snaps to whole pixels, scales a whole zoomed picture before it
/// clips, and crashes on large textured triangles. Cairo does none of these, and needs no textures.
package final class SoftwarePainter: Painter {
  package let name: String = "software"
  package let hasVSync: Bool = false
  package let largestTextureSide: Int = 32767

  private let framebuffer: any Framebuffer
  /// Clockwise quarters by which each frame is turned.
  private let turns: Int
  /// A frame that is to be turned is drawn upright here, since the quick paths are all upright.
  private var upright: Bitmap?
  private let sampler: TurnedSampler = TurnedSampler()
  private var context: OpaquePointer?
  private var target: FramePixels?
  /// Kept from frame to frame while layers are drawn, since fresh pages cost more than the blend.
  private var layer: (bitmap: Bitmap, isUsed: Bool)?

  package init(framebuffer: any Framebuffer, turns: Int = 0) {
    (self.framebuffer, self.turns) = (framebuffer, turns)
  }

  deinit { cairo_destroy(context) }

  package func upload(_ bitmap: Bitmap, budget: inout Int) -> Bool { true }

  package func beginFrame(ground: Color) {
    cairo_destroy(context)
    layer = layer.flatMap { $0.isUsed ? ($0.bitmap, false) : nil }
    target = framebuffer.beginFrame(allowsPadding: turns == 0)
    let size: PixelSize = target?.size.turned(by: turns) ?? PixelSize(width: 0, height: 0)
    if turns != 0, upright?.size != size { upright = Bitmap(size: size, isOpaque: true) }
    let image: OpaquePointer? =
      upright.flatMap { self.image(of: $0, format: CAIRO_FORMAT_RGB24) }
      ?? cairo_image_surface_create_for_data(
        UnsafeMutableRawPointer(target?.start)?.assumingMemoryBound(to: UInt8.self),
        CAIRO_FORMAT_RGB24, Int32(target?.size.width ?? 0), Int32(target?.size.height ?? 0),
        Int32(target?.bytesPerRow ?? 0))
    context = cairo_create(image)
    cairo_surface_destroy(image)
    setSource(ground)
    cairo_paint(context)
  }

  package func fill(_ polygon: Polygon, with color: Color) {
    trace(polygon)
    setSource(color)
    cairo_fill(context)
  }

  package func fill(_ polygon: Polygon, with texturing: Texturing) {
    if OpaqueFill(texturing, in: polygon)?.draw(on: cairo_get_target(context)) == true { return }
    guard texturing.mapping.xAxis.y != 0 else { return composite(texturing, in: polygon) }
    let bounds: Rect = polygon.bounds()
    let corner = Point(x: bounds.x.rounded(.down), y: bounds.y.rounded(.down))
    let area = Rect(
      origin: corner, size: Size(width: bounds.width + 2, height: bounds.height + 2))
    guard let upright = sampler.sample(texturing, in: polygon, area: area) else { return }
    var copying: Texturing = texturing
    (copying.bitmap, copying.mapping) = (upright, Affine(origin: corner * -1))
    composite(copying, in: polygon)
  }

  package func drawLayer(ground: Color, opacity: Double, _ draw: () -> Void) {
    guard let size = target?.size.turned(by: turns),
      let bitmap = layer?.bitmap.size == size ? layer?.bitmap : Bitmap(size: size, isOpaque: true)
    else { return }
    layer = (bitmap, true)
    let image: OpaquePointer? = image(of: bitmap, format: CAIRO_FORMAT_RGB24)
    let frame: OpaquePointer? = exchange(&context, with: cairo_create(image))
    setSource(ground)
    cairo_paint(context)
    draw()
    cairo_destroy(exchange(&context, with: frame))
    cairo_set_source_surface(context, image, 0, 0)
    cairo_paint_with_alpha(context, opacity)
    cairo_surface_destroy(image)
  }

  private func image(of bitmap: Bitmap, format: cairo_format_t) -> OpaquePointer? {
    cairo_image_surface_create_for_data(
      UnsafeMutableRawPointer(bitmap.pixels).assumingMemoryBound(to: UInt8.self), format,
      Int32(bitmap.size.width), Int32(bitmap.size.height), Int32(bitmap.bytesPerRow))
  }

  private func composite(_ texturing: Texturing, in polygon: Polygon) {
    let bitmap: Bitmap = texturing.bitmap
    let isSolid: Bool = texturing.opacity > 0.998
    // The alpha format has the faster scaling paths, so it serves for opaque bitmaps too.
    let image: OpaquePointer? = image(of: bitmap, format: CAIRO_FORMAT_ARGB32)
    let pattern: OpaquePointer? = cairo_pattern_create_for_surface(image)
    let map: Affine = texturing.mapping
    var matrix = cairo_matrix_t(
      xx: map.xAxis.x, yx: map.xAxis.y, xy: map.yAxis.x, yy: map.yAxis.y, x0: map.origin.x,
      y0: map.origin.y)
    cairo_pattern_set_matrix(pattern, &matrix)
    cairo_pattern_set_filter(
      pattern, texturing.hasSquarePixels ? CAIRO_FILTER_NEAREST : CAIRO_FILTER_BILINEAR)
    cairo_pattern_set_extend(pattern, CAIRO_EXTEND_PAD)

    cairo_save(context)
    if !texturing.hasSmoothEdges { cairo_set_antialias(context, CAIRO_ANTIALIAS_NONE) }
    // An error would stick to the context, and blank the rest of the frame.
    if cairo_pattern_status(pattern) == CAIRO_STATUS_SUCCESS {
      cairo_set_source(context, pattern)
      trace(polygon)
      if isSolid {
        // Copying spares reading what lies beneath.
        if bitmap.isOpaque { cairo_set_operator(context, CAIRO_OPERATOR_SOURCE) }
        cairo_fill(context)
      } else {
        cairo_clip(context)
        cairo_paint_with_alpha(context, texturing.opacity)
      }
    }
    cairo_restore(context)
    cairo_pattern_destroy(pattern)
    cairo_surface_destroy(image)
  }

  package func readPixels() -> Bitmap? {
    turnFrame()
    guard let target, let copy = Bitmap(size: target.size, isOpaque: true) else { return nil }
    SDL_ConvertPixels(
      Int32(target.size.width), Int32(target.size.height), SDL_PIXELFORMAT_RGB888.rawValue,
      target.start, Int32(target.bytesPerRow), SDL_PIXELFORMAT_ARGB8888.rawValue, copy.pixels,
      Int32(copy.bytesPerRow))
    return copy
  }

  package func present() {
    turnFrame()
    framebuffer.present()
  }

  private func turnFrame() {
    guard let upright, let target else { return }
    Bitmap.turn(upright.pixels, size: upright.size, by: turns, into: target.start)
  }

  private func setSource(_ color: Color) {
    let (red, green, blue) = color.channels
    cairo_set_source_rgba(context, red, green, blue, color.alpha)
  }

  private func trace(_ polygon: Polygon) {
    for corner in polygon.corners { cairo_line_to(context, corner.x, corner.y) }
    cairo_close_path(context)
  }
}
