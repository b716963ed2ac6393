/// A value on its way to a target. Whatever you do to it, it doesn't jump unless told to.
///
///     var x = Animated(0.0)
///     x.animate(to: 100, with: .spring(Spring(duration: 0.4, bounce: 0.2)))
///     x.advance(by: 1.0 / 120)
///     x.animate(to: 20)  // keeps position and velocity
public struct Animated<Value: Animatable>: Sendable {
  public private(set) var target: Value
  /// Units a second.
  public private(set) var velocity: Value = .zero
  public private(set) var isSettled: Bool = true
  public private(set) var timing: Timing
  /// A spring comes to rest once it is this near and would move less than this in 50 ms.
  public let tolerance: Double

  /// The distance from the target, now and when this leg of the journey began.
  private var offset: Value = .zero
  private var start: (offset: Value, velocity: Value) = (.zero, .zero)
  private var elapsed: Double = 0

  /// A value at rest.
  public init(
    _ value: Value, timing: Timing = .spring(Spring(duration: 0.5, bounce: 0)),
    tolerance: Double = 0.001
  ) {
    target = value
    self.timing = timing
    self.tolerance = tolerance
  }

  public var value: Value { target + offset }

  /// Heads for a new target from where it is, at the velocity it has unless you give one.
  public mutating func animate(to target: Value, with timing: Timing? = nil, velocity: Value? = nil)
  {
    offset = value - target
    self.target = target
    self.timing = timing ?? self.timing
    if let velocity: Value {
      self.velocity = velocity
    } else if isSettled, case .spring(_, let initialVelocity) = self.timing {
      self.velocity = offset * -initialVelocity
    }
    start = (offset, self.velocity)
    elapsed = 0
    isSettled = offset.distanceFromZero == 0 && self.velocity.distanceFromZero == 0
  }

  /// Puts it at `value`, at rest.
  public mutating func jump(to value: Value) {
    self = Animated(value, timing: timing, tolerance: tolerance)
  }

  /// Moves the value and its target alike, leaving the motion between them as it is.
  public mutating func shift(by distance: Value) { target = target + distance }

  public mutating func advance(by seconds: Double) {
    guard !isSettled, seconds > 0 else { return }
    elapsed += seconds
    switch timing {
    case .spring(let spring, _):
      (offset, velocity) = spring.evolve(start.offset, start.velocity, for: elapsed)
      if offset.distanceFromZero < tolerance && velocity.distanceFromZero * 0.05 < tolerance {
        jump(to: target)
      }
    case .curve(let curve, let duration):
      guard elapsed < duration - 1e-9 else { return jump(to: target) }
      let fraction: Double = elapsed / duration
      let rest: Double = 1 - fraction
      // t(1 - t/T)³ starts at slope 1 and ends flat at 0, which carries the old velocity.
      let carried: Double = elapsed * rest * rest * rest
      let carriedSlope: Double = rest * rest * (1 - 4 * fraction)
      offset = start.offset * (1 - curve.value(at: fraction)) + start.velocity * carried
      velocity =
        start.velocity * carriedSlope - start.offset * (curve.slope(at: fraction) / duration)
    }
  }
}
