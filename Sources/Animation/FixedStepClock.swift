/// Turns uneven frames into even physics steps.
///
///     for _ in 0..<clock.advance(by: frameSeconds) { world.advance(by: clock.step) }
///     draw(world, interpolatedBy: clock.fraction)
///
/// It reads no real clock, so tests can drive it with any time they like.
public struct FixedStepClock: Hashable, Sendable {
  /// Seconds in one step.
  public let step: Double
  /// The most steps that one `advance` returns. Time beyond them is dropped, so that a stall
  /// can't cause a longer one.
  public let maximumSteps: Int
  /// Seconds since the last whole step.
  public private(set) var remainder: Double = 0

  public init(rate: Double = 120, maximumSteps: Int = 30) {
    precondition(rate > 0 && maximumSteps > 0, "A clock needs a positive rate and step limit")
    step = 1 / rate
    self.maximumSteps = maximumSteps
  }

  /// How far the present lies between the last step and the next, from 0 to 1.
  public var fraction: Double { remainder / step }

  /// Lets `seconds` pass, and returns how many steps are due.
  public mutating func advance(by seconds: Double) -> Int {
    guard seconds > 0 else { return 0 }
    // The allowance keeps rounding from leaving a whole step in the remainder.
    let due: Double = ((remainder + seconds) / step + 1e-7).rounded(.down)
    guard due <= Double(maximumSteps) else { return maximumSteps }
    remainder = max(0, remainder + seconds - due * step)
    return Int(due)
  }
}
