import Animation
import Glibc
import Layout

/// The strokes of one touch, and how fast they were going when it ends.
struct Momentum {
  /// Points a second.
  private static let fastestFling: Double = 8000
  /// The limit on the rates of spread and twist, per second.
  private static let fastestPinch: Double = 6

  private(set) var focus: Point
  /// Totals over the touch: x and y, and the logarithm of the spread and the twist.
  private var travel: Trace = Trace()
  private var deformation: Trace = Trace()

  init(from origin: Point, time: Double) {
    focus = origin
    add(Stroke(from: origin, to: origin), time: time)
  }

  mutating func add(_ stroke: Stroke, time: Double) {
    focus = stroke.to
    travel.add(stroke.translation, at: time)
    deformation.add(Point(x: log(stroke.scale), y: stroke.twist), at: time)
  }

  func release(at time: Double) -> Release {
    let rates: Point = deformation.velocity(at: time, limit: Self.fastestPinch)
    return Release(
      focus: focus, velocity: travel.velocity(at: time, limit: Self.fastestFling),
      scaleRate: rates.x, twistRate: rates.y)
  }
}

/// A running total of small changes, and how fast it was changing.
private struct Trace {
  private var total: Point = .zero
  private var tracker: VelocityTracker = VelocityTracker()

  mutating func add(_ change: Point, at time: Double) {
    total = total + change
    tracker.add(SIMD2(total.x, total.y), at: time)
  }

  func velocity(at time: Double, limit: Double) -> Point {
    let estimate: SIMD2<Double> = tracker.velocity(at: time)
    let velocity = Point(x: estimate.x, y: estimate.y)
    return velocity.length > limit ? velocity * (limit / velocity.length) : velocity
  }
}
