/// How a value travels to its target.
public enum Timing: Hashable, Sendable {
  /// A spring. A value that starts from rest gets `initialVelocity`, in travels a second.
  case spring(Spring, initialVelocity: Double = 0)
  /// A curve that lasts `duration` seconds. Velocity that the value already has is blended out
  /// over that time, so a curve too can take over in mid-flight.
  case curve(CubicBezier, duration: Double)
}
