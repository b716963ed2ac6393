import Posix

/// When a shot was taken, in one integer. It is a clock's reading with or without its offset from
/// UTC, or else an instant with no clock. This machine's zone stands in for what is missing.
package struct ShotDate: Hashable, Sendable {
  /// The low bits say which of the three it is, or hold the offset in minutes plus `zeroOffset`.
  private static let kindWidth: Int = 12
  private static let clockOnly: Int = 0
  private static let instantOnly: Int = 1
  private static let zeroOffset: Int = 2048
  /// In minutes.
  private static let offsets: ClosedRange<Int> = -18 * 60...18 * 60

  /// For storing: above zero, and the same in every time zone. It doesn't sort; `instant` does.
  package let bits: Int

  /// Nil for 0, and for anything else that `bits` can't have been.
  package init?(bits: Int) {
    self.bits = bits
    guard LocalTime(rank: bits >> Self.kindWidth) != nil,
      offsetMinutes.map(Self.offsets.contains) ?? true
    else { return nil }
  }

  /// An offset that no place has is left out.
  package init(_ local: LocalTime, offsetMinutes: Int? = nil) {
    let kind: Int? = offsetMinutes.flatMap {
      Self.offsets.contains($0) ? $0 + Self.zeroOffset : nil
    }
    bits = local.rank << Self.kindWidth | (kind ?? Self.clockOnly)
  }

  package init?(secondsSince1970 seconds: Int, millisecond: Int = 0) {
    guard seconds.magnitude < 1 << 40, let utc = LocalTime(utc: seconds * 1000 + millisecond)
    else { return nil }
    self.init(utc: utc)
  }

  /// An instant, with no word of where the camera was.
  package init(utc: LocalTime) { bits = utc.rank << Self.kindWidth | Self.instantOnly }

  /// When a file was modified.
  package init?(_ stamp: FileStamp) {
    self.init(secondsSince1970: stamp.seconds, millisecond: stamp.nanoseconds / 1_000_000)
  }

  /// East of UTC, when the file says.
  package var offsetMinutes: Int? { kind > Self.instantOnly ? kind - Self.zeroOffset : nil }

  /// The key to order by: milliseconds since 1970.
  package var instant: Int {
    let shown: Int = reading.asUTC
    if kind == Self.clockOnly {
      return shown - MachineZone.offset(whenShowing: shown / 1000) * 1000
    }
    return shown - (offsetMinutes ?? 0) * 60_000
  }

  /// What to show: the time at the place where it was taken.
  package var local: LocalTime {
    guard kind == Self.instantOnly else { return reading }
    let instant: Int = reading.asUTC
    return LocalTime(utc: instant + MachineZone.offset(at: instant / 1000) * 1000) ?? reading
  }

  private var kind: Int { bits & (1 << Self.kindWidth - 1) }
  private var reading: LocalTime { LocalTime(checkedRank: bits >> Self.kindWidth) }
}
