import Animation
import Glibc
import Layout

/// The zoom and the pan that all the panes share. Whatever their pictures' sizes, they are all whole
/// together, reach actual pixels together, and show the same part.
struct Loupe {
  /// The rate, a second, at which a fling dies away.
  private static let friction: Double = 6
  /// The logarithm of the zoom that stands for actual pixels, in a picture that has too few of them.
  private static let leastSpan: Double = 0.4

  /// 0 at fit and 1 at actual pixels, with zoom growing by even ratios.
  private var depth: Animated<Double> = Animated(0, timing: .reflow, tolerance: 1e-4)
  /// The pan, in shares of a picture's zoomed size.
  private var shift: Animated<SIMD2<Double>> = Animated(.zero, timing: .reflow, tolerance: 1e-4)

  var isZoomed: Bool { depth.target > 0.001 }
  var isMoving: Bool { !depth.isSettled || !shift.isSettled }

  /// Of one pane, now or once the loupe has come to rest. 1 is fit.
  func zoom(in bounds: ZoomBounds, isAtRest: Bool = false) -> Double {
    let level: Double = isAtRest ? depth.target : depth.value
    // Only a picture with too few pixels gets smaller than fit.
    return max(min(1, bounds.actualZoom), exp(level * Self.span(of: bounds, isInward: level > 0)))
  }

  func frame(in bounds: ZoomBounds, isAtRest: Bool = false) -> Rect {
    let (zoom, share) = (
      zoom(in: bounds, isAtRest: isAtRest), isAtRest ? shift.target : shift.value
    )
    let pan: Point =
      Point(x: share.x * bounds.fitted.width, y: share.y * bounds.fitted.height) * zoom
    return bounds.frame(zoom: zoom, pan: bounds.limit(pan: pan, zoom: zoom))
  }

  /// How the viewer would show the same.
  func framing(in bounds: ZoomBounds) -> Framing {
    .scale(
      zoom(in: bounds, isAtRest: true) / bounds.actualZoom,
      pan: Point(x: shift.target.x, y: shift.target.y))
  }

  /// `pan` is in shares of the zoomed picture.
  mutating func jump(to zoom: Double, pan: Point, in bounds: ZoomBounds) {
    depth.jump(to: log(zoom) / Self.span(of: bounds, isInward: zoom > 1))
    shift.jump(to: SIMD2(pan.x, pan.y))
  }

  /// Follows fingers on one pane.
  mutating func apply(_ stroke: Stroke, in bounds: ZoomBounds) {
    let old: Double = zoom(in: bounds)
    let new: Double = (old * stroke.scale).clamped(to: (1...bounds.maximumZoom).including(old))
    let pan: Point = bounds.pan(
      zooming: frame(in: bounds).offset(by: stroke.translation), to: new, about: stroke.to)
    depth.jump(to: log(new) / Self.span(of: bounds, isInward: new > 1))
    shift.jump(to: Self.share(of: pan, at: new, in: bounds))
  }

  mutating func head(to zoom: Double, about point: Point, in bounds: ZoomBounds) {
    let pan: Point = bounds.pan(zooming: frame(in: bounds, isAtRest: true), to: zoom, about: point)
    depth.animate(to: log(zoom) / Self.span(of: bounds, isInward: zoom > 1))
    shift.animate(to: Self.share(of: pan, at: zoom, in: bounds), with: .reflow)
  }

  /// By points.
  mutating func glide(
    by distance: Point, in bounds: ZoomBounds, with timing: Timing = .glide, velocity: Point? = nil
  ) {
    let zoom: Double = zoom(in: bounds, isAtRest: true)
    let pan: Point = frame(in: bounds, isAtRest: true).center - bounds.fitted.center + distance
    shift.animate(
      to: Self.share(of: bounds.limit(pan: pan, zoom: zoom), at: zoom, in: bounds), with: timing,
      velocity: velocity.map { Self.share(of: $0, at: zoom, in: bounds) })
  }

  mutating func fling(at velocity: Point, in bounds: ZoomBounds) {
    let decay: Timing = .spring(Spring(angularFrequency: Self.friction, dampingFraction: 1))
    glide(by: velocity * (1 / Self.friction), in: bounds, with: decay, velocity: velocity)
  }

  mutating func reset() {
    depth.animate(to: 0)
    shift.animate(to: .zero, with: .reflow)
  }

  mutating func advance(by seconds: Double) {
    depth.advance(by: seconds)
    shift.advance(by: seconds)
  }

  /// The logarithm of the zoom at a depth of 1.
  private static func span(of bounds: ZoomBounds, isInward: Bool) -> Double {
    isInward ? max(leastSpan, log(bounds.actualZoom)) : leastSpan
  }

  private static func share(of pan: Point, at zoom: Double, in bounds: ZoomBounds) -> SIMD2<Double>
  {
    SIMD2(pan.x / max(1e-6, bounds.fitted.width), pan.y / max(1e-6, bounds.fitted.height)) / zoom
  }
}
