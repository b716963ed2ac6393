/// How far a picture may be zoomed and panned in a viewport. Zoom 1 is fit, and pan is the
/// distance of the picture's centre from its place at fit.
///
///     let bounds = ZoomBounds(fitted: viewport.fit(pixels), viewport: viewport, actualWidth: 4000)
///     let frame = bounds.frame(zoom: 2, pan: bounds.limit(pan: pan, zoom: 2))
public struct ZoomBounds: Hashable, Sendable {
  public let fitted: Rect
  public let viewport: Rect
  /// The zoom at which one pixel of the picture covers one pixel of the screen.
  public let actualZoom: Double

  /// `actualWidth` is the picture's width in pixels, divided by the screen's pixels a point.
  public init(fitted: Rect, viewport: Rect, actualWidth: Double) {
    self.fitted = fitted
    self.viewport = viewport
    actualZoom = fitted.width > 0 ? actualWidth / fitted.width : 1
  }

  /// At least four times fit and twice actual pixels.
  public var maximumZoom: Double { max(4, 2 * actualZoom) }

  public func frame(zoom: Double, pan: Point) -> Rect {
    Rect(center: fitted.center + pan, size: fitted.size * zoom)
  }

  /// The most pan, either way, that leaves no gap at an edge; 0 where the picture fits.
  public func maximumPan(zoom: Double) -> Point {
    Point(
      x: max(0, (fitted.width * zoom - viewport.width) / 2),
      y: max(0, (fitted.height * zoom - viewport.height) / 2))
  }

  public func limit(pan: Point, zoom: Double) -> Point {
    let most: Point = maximumPan(zoom: zoom)
    return Point(x: min(max(pan.x, -most.x), most.x), y: min(max(pan.y, -most.y), most.y))
  }

  /// The pan at `zoom` that keeps the part of `frame` under `anchor` there, as edges allow.
  public func pan(zooming frame: Rect, to zoom: Double, about anchor: Point) -> Point {
    guard frame.width > 0 else { return .zero }
    let zoomed: Rect = frame.scaled(by: fitted.width * zoom / frame.width, about: anchor)
    return limit(pan: zoomed.center - fitted.center, zoom: zoom)
  }
}
