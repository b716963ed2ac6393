import Glibc

/// The slowing of a fling, as in a phone's scroll view.
///
///     let restingPlace = offset + Decay().projectedDistance(velocity: 1200)
///
/// Times are seconds, and velocities are units a second.
public struct Decay: Hashable, Sendable {
  /// What is left of the velocity after a millisecond.
  public let rate: Double
  /// The speed at which the motion ends.
  public let stopSpeed: Double

  public init(rate: Double = 0.998, stopSpeed: Double = 10) {
    precondition(
      rate > 0 && rate < 1 && stopSpeed >= 0,
      "A decay needs a rate between 0 and 1, and a stop speed of zero or more")
    self.rate = rate
    self.stopSpeed = stopSpeed
  }

  /// Seconds in which the velocity falls by a factor of e.
  private var timeConstant: Double { -0.001 / log(rate) }

  /// Seconds until a fling stops.
  public func duration(velocity: Double) -> Double {
    abs(velocity) > stopSpeed ? timeConstant * log(abs(velocity) / stopSpeed) : 0
  }

  /// The signed distance covered after `time`, or in all.
  public func distance(velocity: Double, at time: Double = .infinity) -> Double {
    let moving: Double = min(max(0, time), duration(velocity: velocity))
    return -velocity * timeConstant * expm1(-moving / timeConstant)
  }

  /// The signed distance to where UIKit rests a fling. It sums whole milliseconds, so it falls a
  /// thousandth short of `distance(velocity:at:)`.
  public func projectedDistance(velocity: Double) -> Double {
    distance(velocity: velocity) / timeConstant * 0.001 * rate / (1 - rate)
  }

  /// What remains of `velocity` after `time`.
  public func velocity(from velocity: Double, at time: Double) -> Double {
    time < duration(velocity: velocity) ? velocity * exp(-max(0, time) / timeConstant) : 0
  }

  /// Seconds until a fling has covered the signed `distance`, or nil if it never does.
  public func time(toCover distance: Double, velocity: Double) -> Double? {
    if distance == 0 { return 0 }
    guard distance * velocity > 0, abs(distance) <= abs(self.distance(velocity: velocity))
    else { return nil }
    return -timeConstant * log1p(-distance / (velocity * timeConstant))
  }
}
