/// A timer on the gallery's own time.
struct Countdown {
  /// Seconds; nil when it isn't running.
  var remaining: Double?

  var isRunning: Bool { remaining != nil }

  /// Returns true, once, when the time runs out.
  mutating func advance(by seconds: Double) -> Bool {
    guard let before = remaining else { return false }
    remaining = before - seconds > 1e-9 ? before - seconds : nil
    return remaining == nil
  }
}
