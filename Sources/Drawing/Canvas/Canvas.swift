import CCairo
import Imaging

/// Draws anti-aliased shapes into a bitmap, in pixels from its top left until it is transformed.
///
/// A canvas belongs to one thread. Each call has reached the pixels by the time it returns.
package final class Canvas {
  /// Held so that the pixels outlive cairo's use of them.
  private let bitmap: Bitmap
  private let context: OpaquePointer?

  package init(_ bitmap: Bitmap) {
    self.bitmap = bitmap
    let surface: OpaquePointer? = bitmap.makeSurface(CAIRO_FORMAT_ARGB32)
    context = cairo_create(surface)
    cairo_surface_destroy(surface)
    cairo_set_line_cap(context, CAIRO_LINE_CAP_ROUND)
    cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND)
  }

  deinit { cairo_destroy(context) }

  // MARK: Transforms

  package func scale(_ factor: Double) { scale(x: factor, y: factor) }

  package func scale(x: Double, y: Double) { cairo_scale(context, x, y) }

  package func translate(x: Double, y: Double) { cairo_translate(context, x, y) }

  /// Turns clockwise, in radians.
  package func rotate(_ angle: Double) { cairo_rotate(context, angle) }

  /// Runs `body` with the origin moved, then turned and scaled.
  package func placed(
    at origin: Vertex, scale factor: Double = 1, angle: Double = 0, _ body: () -> Void
  ) {
    restoring {
      translate(x: origin.x, y: origin.y)
      rotate(angle)
      scale(factor)
      body()
    }
  }

  /// Runs `body`, keeping what it draws inside `outline`.
  package func clipped(to outline: Outline, _ body: () -> Void) {
    restoring {
      trace(outline)
      cairo_clip(context)
      body()
    }
  }

  /// Runs `body`, whose shapes cut holes in what is already drawn.
  package func erasing(_ body: () -> Void) {
    restoring {
      cairo_set_operator(context, CAIRO_OPERATOR_DEST_OUT)
      body()
    }
  }

  private func restoring(after body: () -> Void) {
    cairo_save(context)
    body()
    cairo_restore(context)
  }

  // MARK: Shapes

  /// Fills SVG path data (absolute M, L, C, Q and Z) by the non-zero winding rule.
  package func fill(_ pathData: String, color: Paint) { fill(Outline(pathData: pathData), color) }

  /// Strokes SVG path data (absolute M, L, C, Q and Z) with round caps and joins.
  package func stroke(_ pathData: String, width: Double, color: Paint) {
    stroke(Outline(pathData: pathData), width, color)
  }

  package func fill(_ outline: Outline, _ paint: Paint) {
    trace(outline)
    select(paint)
    cairo_fill(context)
  }

  package func stroke(_ outline: Outline, _ width: Double, _ paint: Paint) {
    trace(outline)
    select(paint)
    cairo_set_line_width(context, width)
    cairo_stroke(context)
  }

  /// Covers everything inside the clip.
  package func flood(_ paint: Paint) {
    select(paint)
    cairo_paint(context)
  }

  private func trace(_ outline: Outline) {
    for segment in outline.segments {
      switch segment {
      case .move(let point): cairo_move_to(context, point.x, point.y)
      case .line(let point): cairo_line_to(context, point.x, point.y)
      case .curve(let first, let second, let end):
        cairo_curve_to(context, first.x, first.y, second.x, second.y, end.x, end.y)
      case .close: cairo_close_path(context)
      }
    }
  }

  private func select(_ paint: Paint) {
    switch paint.style {
    case .solid(let ink):
      cairo_set_source_rgba(context, ink.channels.x, ink.channels.y, ink.channels.z, ink.channels.w)
    case .linear(let inks, let start, let end):
      select(cairo_pattern_create_linear(start.x, start.y, end.x, end.y), stops: inks)
    case .radial(let inks, let center, let radius):
      select(
        cairo_pattern_create_radial(center.x, center.y, 0, center.x, center.y, radius), stops: inks)
    }
  }

  /// Takes ownership of `gradient`.
  private func select(_ gradient: OpaquePointer?, stops: [Ink]) {
    for index in stops.indices {
      let offset: Double = Double(index) / Double(max(stops.count - 1, 1))
      let stop: SIMD4<Double> = stops[index].channels
      cairo_pattern_add_color_stop_rgba(gradient, offset, stop.x, stop.y, stop.z, stop.w)
    }
    cairo_set_source(context, gradient)
    cairo_pattern_destroy(gradient)
  }
}
