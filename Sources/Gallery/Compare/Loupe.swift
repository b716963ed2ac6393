import Animation
import Glibc
import Layout

/// The zoom and the pan that all the panes share, whatever their pictures' sizes.
struct Loupe {
  /// The rate, a second, at which a fling dies away.
  private static let friction: Double = 6

  /// The logarithm of the zoom.
  private var power: Animated<Double> = Animated(0, timing: .reflow, tolerance: 1e-4)
  /// In shares of a picture's fitted size.
  private var shift: Animated<SIMD2<Double>> = Animated(.zero, timing: .reflow, tolerance: 1e-4)

  /// 1 is fit.
  var zoom: Double { exp(power.value) }
  var targetZoom: Double { exp(power.target) }
  var isZoomed: Bool { targetZoom > 1.001 }
  var isMoving: Bool { !power.isSettled || !shift.isSettled }

  /// Where a picture lies, now or once the loupe has come to rest.
  func frame(in bounds: ZoomBounds, isAtRest: Bool = false) -> Rect {
    let (zoom, share) = isAtRest ? (targetZoom, shift.target) : (zoom, shift.value)
    let pan = Point(x: share.x * bounds.fitted.width, y: share.y * bounds.fitted.height)
    return bounds.frame(zoom: zoom, pan: bounds.limit(pan: pan, zoom: zoom))
  }

  /// Follows fingers on one pane.
  mutating func apply(_ stroke: Stroke, in bounds: ZoomBounds) {
    let new: Double = (zoom * stroke.scale).clamped(to: (1...bounds.maximumZoom).including(zoom))
    let moved: Rect = frame(in: bounds).offset(by: stroke.translation)
    power.jump(to: log(new))
    shift.jump(
      to: Self.share(of: bounds.pan(zooming: moved, to: new, about: stroke.to), in: bounds))
  }

  mutating func head(to zoom: Double, about point: Point, in bounds: ZoomBounds) {
    let pan: Point = bounds.pan(zooming: frame(in: bounds, isAtRest: true), to: zoom, about: point)
    power.animate(to: log(zoom))
    shift.animate(to: Self.share(of: pan, in: bounds), with: .reflow)
  }

  /// By points.
  mutating func glide(
    by distance: Point, in bounds: ZoomBounds, with timing: Timing = .glide, velocity: Point? = nil
  ) {
    let pan: Point = frame(in: bounds, isAtRest: true).center - bounds.fitted.center + distance
    shift.animate(
      to: Self.share(of: bounds.limit(pan: pan, zoom: targetZoom), in: bounds), with: timing,
      velocity: velocity.map { Self.share(of: $0, in: bounds) })
  }

  mutating func fling(at velocity: Point, in bounds: ZoomBounds) {
    let decay: Timing = .spring(Spring(angularFrequency: Self.friction, dampingFraction: 1))
    glide(by: velocity * (1 / Self.friction), in: bounds, with: decay, velocity: velocity)
  }

  mutating func reset() {
    power.animate(to: 0)
    shift.animate(to: .zero, with: .reflow)
  }

  mutating func advance(by seconds: Double) {
    power.advance(by: seconds)
    shift.advance(by: seconds)
  }

  private static func share(of pan: Point, in bounds: ZoomBounds) -> SIMD2<Double> {
    SIMD2(pan.x / max(1e-6, bounds.fitted.width), pan.y / max(1e-6, bounds.fitted.height))
  }
}
