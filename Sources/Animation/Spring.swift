import Glibc

/// A damped spring, solved in closed form, so its path doesn't depend on the frame rate.
///
///     let spring = Spring(response: 0.4, dampingFraction: 0.85)
///     let x = spring.value(from: 0, to: 100, velocity: 0, at: 0.1)
///
/// With x the distance from the target, the motion obeys x'' + 2ζωx' + ω²x = 0.
/// Times are seconds, and velocities are units a second.
public struct Spring: Hashable, Sendable {
  public let mass: Double
  public let stiffness: Double
  public let damping: Double

  /// Mass and stiffness must be positive, and damping must not be negative.
  public init(mass: Double = 1, stiffness: Double, damping: Double) {
    precondition(
      mass > 0 && stiffness > 0 && damping >= 0,
      "A spring needs a positive mass and stiffness, and damping of zero or more")
    self.mass = mass
    self.stiffness = stiffness
    self.damping = damping
  }

  /// ω, in radians a second.
  public var angularFrequency: Double { (stiffness / mass).squareRoot() }

  /// ζ: below 1 the spring overshoots, and at 1 it arrives soonest without doing so.
  public var dampingFraction: Double { damping / (2 * (stiffness * mass).squareRoot()) }

  /// The value `time` seconds after leaving `start` with `velocity`.
  public func value<Value: Animatable>(
    from start: Value, to target: Value, velocity: Value = .zero, at time: Double
  ) -> Value {
    target + evolve(start - target, velocity, for: time).offset
  }

  /// The velocity `time` seconds after leaving `start` with `velocity`.
  public func velocity<Value: Animatable>(
    from start: Value, to target: Value, velocity: Value = .zero, at time: Double
  ) -> Value {
    evolve(start - target, velocity, for: time).velocity
  }

  /// Seconds until a travel of 1 stays within `tolerance` of its target, as Core Animation
  /// reckons it: by the envelope below critical damping, else to the next tenth of a second.
  ///
  /// `initialVelocity` is in travels a second, towards the target.
  public func settlingTime(initialVelocity: Double = 0, tolerance: Double = 0.001) -> Double {
    guard tolerance > 0, damping > 0 else { return .infinity }
    let (omega, zeta): (Double, Double) = (angularFrequency, dampingFraction)
    if zeta < 1 - Self.criticalBand {
      let swing: Double =
        abs(zeta * omega - initialVelocity) / (omega * (1 - zeta * zeta).squareRoot())
      return max(0, log((1 + swing) / tolerance) / (zeta * omega))
    }
    // The two terms are bounded apart, so that passing through the target isn't taken for rest.
    let time: Double = crossing(startingAt: 1 / omega) { (time: Double) -> Bool in
      let (even, odd): (Double, Double) = modes(at: time)
      return even + abs(zeta * omega - initialVelocity) * odd > tolerance
    }
    return (time * 10).rounded(.up) / 10
  }

  /// Where a body `offset` from its target is after `time`, and how fast it moves.
  @inlinable func evolve<Value: Animatable>(_ offset: Value, _ velocity: Value, for time: Double)
    -> (offset: Value, velocity: Value)
  {
    let decayRate: Double = damping / (2 * mass)
    let (even, odd): (Double, Double) = modes(at: max(0, time))
    return (
      offset * (even + decayRate * odd) + velocity * odd,
      velocity * (even - decayRate * odd) - offset * (stiffness / mass * odd)
    )
  }

  /// Within this of ζ = 1 the other two solutions divide by almost nothing.
  private static let criticalBand: Double = 1e-9

  /// e^(-ζωt) times cos(ωd·t) and sin(ωd·t)/ωd, or their limit or hyperbolic kin for ζ ≥ 1.
  @usableFromInline func modes(at time: Double) -> (even: Double, odd: Double) {
    let (omega, zeta): (Double, Double) = (angularFrequency, dampingFraction)
    let envelope: Double = exp(-zeta * omega * time)
    if abs(zeta - 1) <= Self.criticalBand { return (envelope, envelope * time) }
    let split: Double = omega * abs(1 - zeta * zeta).squareRoot()
    if zeta < 1 { return (envelope * cos(split * time), envelope * sin(split * time) / split) }
    // Two decays, since cosh would overflow where the envelope underflows.
    let slow: Double = exp((split - zeta * omega) * time)
    let fast: Double = exp((-split - zeta * omega) * time)
    return ((slow + fast) / 2, (slow - fast) / (2 * split))
  }
}
