import Glibc

extension Spring {
  /// SwiftUI's spring: `response` is the seconds one swing would take with no damping.
  public init(response: Double, dampingFraction: Double) {
    precondition(response > 0, "A spring needs a positive response")
    self.init(angularFrequency: 2 * .pi / response, dampingFraction: dampingFraction)
  }

  /// SwiftUI's spring: `bounce` runs from above -1 (sluggish) through 0 to 1 (never rests).
  public init(duration: Double, bounce: Double) {
    precondition(bounce > -1 && bounce <= 1, "A spring's bounce is above -1 and at most 1")
    self.init(response: duration, dampingFraction: bounce < 0 ? 1 / (1 + bounce) : 1 - bounce)
  }

  /// UIKit's spring, whose swing has fallen to a thousandth of the travel after `duration`.
  ///
  /// `initialVelocity`, in travels a second, only helps to choose the stiffness: pass it again
  /// when you ask for values. A finger's velocity belongs there, never here. As in UIKit, a
  /// damping ratio above 1 counts as 1.
  public init(duration: Double, dampingRatio: Double, initialVelocity: Double) {
    precondition(
      duration > 0 && dampingRatio > 0, "A spring needs a positive duration and damping ratio")
    let zeta: Double = min(dampingRatio, 1)
    func isSwinging(_ omega: Double) -> Bool {
      let amplitude: Double =
        zeta < 1
        ? (zeta * omega - initialVelocity) / (omega * (1 - zeta * zeta).squareRoot())
        : 1 + (omega - initialVelocity) * duration
      return abs(amplitude) * exp(-zeta * omega * duration) > 0.001
    }
    // There can be three roots, and the largest is wanted, so come down from above them all.
    let stride = 1.01
    let slowest: Double = 0.01 / duration
    var omega: Double = 60 / (zeta * duration)
    while omega > slowest && !isSwinging(omega) { omega /= stride }
    self.init(
      angularFrequency: crossing(between: omega, and: omega * stride, holds: isSwinging),
      dampingFraction: zeta)
  }

  /// A spring of mass 1 from ω, in radians a second, and ζ.
  public init(angularFrequency: Double, dampingFraction: Double) {
    self.init(
      stiffness: angularFrequency * angularFrequency,
      damping: 2 * dampingFraction * angularFrequency)
  }

  /// Seconds that one swing would take with no damping. SwiftUI also calls it `duration`.
  public var response: Double { 2 * .pi / angularFrequency }

  public var bounce: Double {
    dampingFraction > 1 ? 1 / dampingFraction - 1 : 1 - dampingFraction
  }
}
