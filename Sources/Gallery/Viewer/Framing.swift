import Layout

/// How a picture is to be zoomed once its size is known. It goes from one picture to the next.
enum Framing: Equatable {
  /// Whole, unless it is very tall.
  case fit
  /// As wide as the window, from the top.
  case width
  /// At so many of the screen's pixels to one of its own. `pan` is in shares of its size.
  case scale(Double, pan: Point)

  /// Height over width beyond which a picture is a page to read down, and not a view.
  static let tallShape: Double = 3
}

extension ZoomBounds {
  /// The zoom at which the picture fills the viewport's width.
  var widthZoom: Double { max(1, viewport.width / max(1e-6, fitted.width)) }
}
