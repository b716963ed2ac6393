/// A value on its way to a target. Whatever you do to it, it doesn't jump unless told to.
///
///     var x = Animated(0.0)
///     x.animate(to: 100, with: .spring(Spring(duration: 0.4, bounce: 0.2)))
///     x.advance(by: 1.0 / 120)
///     x.animate(to: 20)  // keeps position and velocity
public struct Animated<Value: Animatable>: Sendable {
  /// A spring comes to rest once it is this near and would move less than this in 50 ms.
  public let tolerance: Double

  @usableFromInline var destination: Value
  @usableFromInline var timing: Timing
  /// The distance from the target and the velocity, now and when this leg of the journey began.
  @usableFromInline var now: (offset: Value, velocity: Value) = (.zero, .zero)
  @usableFromInline var start: (offset: Value, velocity: Value) = (.zero, .zero)
  /// Seconds into this leg; nil at rest.
  @usableFromInline var elapsed: Double?

  /// A value at rest.
  @inlinable public init(
    _ value: Value, timing: Timing = .spring(Spring(duration: 0.5, bounce: 0)),
    tolerance: Double = 0.001
  ) {
    destination = value
    self.timing = timing
    self.tolerance = tolerance
  }

  @inlinable public var value: Value { destination + now.offset }
  @inlinable public var target: Value { destination }
  /// Units a second.
  @inlinable public var velocity: Value { now.velocity }
  @inlinable public var isSettled: Bool { elapsed == nil }

  /// Heads for a new target from where it is, at the velocity it has unless you give one.
  @inlinable public mutating func animate(
    to target: Value, with timing: Timing? = nil, velocity: Value? = nil
  ) {
    now.offset = value - target
    destination = target
    self.timing = timing ?? self.timing
    if let velocity {
      now.velocity = velocity
    } else if isSettled, case .spring(_, let initialVelocity) = self.timing {
      now.velocity = now.offset * -initialVelocity
    }
    start = now
    elapsed = now.offset.distanceFromZero == 0 && now.velocity.distanceFromZero == 0 ? nil : 0
  }

  /// Puts it at `value`, at rest.
  @inlinable public mutating func jump(to value: Value) {
    (destination, now, elapsed) = (value, (.zero, .zero), nil)
  }

  /// Moves the value and its target alike, leaving the motion between them as it is.
  @inlinable public mutating func shift(by distance: Value) { destination = destination + distance }

  @inlinable public mutating func advance(by seconds: Double) {
    guard let before = elapsed, seconds > 0 else { return }
    let time: Double = before + seconds
    elapsed = time
    switch timing {
    case .spring(let spring, _):
      now = spring.evolve(start.offset, start.velocity, for: time)
      if now.offset.distanceFromZero < tolerance && velocity.distanceFromZero * 0.05 < tolerance {
        jump(to: target)
      }
    case .curve(let curve, let duration):
      guard time < duration - 1e-9 else { return jump(to: target) }
      let fraction: Double = time / duration
      let rest: Double = 1 - fraction
      // t(1 - t/T)³ starts at slope 1 and ends flat at 0, which carries the old velocity.
      let carried: Double = time * rest * rest * rest
      let carriedSlope: Double = rest * rest * (1 - 4 * fraction)
      now.offset = start.offset * (1 - curve.value(at: fraction)) + start.velocity * carried
      now.velocity =
        start.velocity * carriedSlope - start.offset * (curve.slope(at: fraction) / duration)
    }
  }
}
