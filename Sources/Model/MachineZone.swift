import Glibc
import Posix

/// This machine's time zone, with the C library's answers kept, since a sort asks a million times.
enum MachineZone {
  private typealias Week = (number: Int32, offset: Int32)

  /// In seconds.
  private static let weekLength: Int = 7 * 86_400
  private static let slotCount: Int = 4096
  /// Weeks in which the clocks weren't changed.
  private static let weeks: Monitor<[Week]> = Monitor(Array(repeating: (.min, 0), count: slotCount))

  /// Seconds east of UTC, at a moment in seconds since 1970.
  static func offset(at seconds: Int) -> Int {
    let number: Int = (seconds < 0 ? seconds - weekLength + 1 : seconds) / weekLength
    let slot: Int = number & (slotCount - 1)
    let known: Week = weeks.withLock { $0[slot] }
    if known.number == number { return Int(known.offset) }
    let first: Int = lookUp(number * weekLength)
    guard first == lookUp((number + 1) * weekLength) else { return lookUp(seconds) }
    weeks.withLock { $0[slot] = (Int32(truncatingIfNeeded: number), Int32(first)) }
    return first
  }

  /// Seconds east of UTC while the clocks here showed this, in seconds since they showed 1970.
  static func offset(whenShowing seconds: Int) -> Int { offset(at: seconds - offset(at: seconds)) }

  private static func lookUp(_ seconds: Int) -> Int {
    var (moment, parts): (time_t, tm) = (seconds, tm())
    return localtime_r(&moment, &parts) == nil ? 0 : parts.tm_gmtoff
  }
}
