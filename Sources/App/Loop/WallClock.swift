import Glibc
import Model

/// The time of day: the machine's, or under a script one that runs with the simulation.
///
/// It is read afresh each time, so it follows daylight saving, and a clock that is set after boot.
struct WallClock {
  /// Seconds since 1970 at some simulated time. Nil on the real clock.
  private var setting: (seconds: Int, time: Double)?

  init(isSimulated: Bool) { setting = isSimulated ? (time(nil), 0) : nil }

  mutating func set(to reading: LocalTime, at time: Double) {
    setting = (reading.secondsSince1970, time)
  }

  /// The minute that it is at a time of the simulation, and the seconds left of it.
  func minute(at time: Double) -> (reading: LocalTime?, remaining: Double) {
    var real = timespec()
    clock_gettime(CLOCK_REALTIME, &real)
    let whole: Int = setting?.seconds ?? real.tv_sec
    // The allowance is for steps whose sum falls just short.
    let rest: Double =
      Double(whole % 60) + (setting.map { time - $0.time + 1e-6 } ?? Double(real.tv_nsec) / 1e9)
    let minutes: Double = (rest / 60).rounded(.down)
    return (
      LocalTime(secondsSince1970: whole - whole % 60 + 60 * Int(minutes)),
      60 * (minutes + 1) - rest + 1e-6
    )
  }
}
