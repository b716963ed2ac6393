import Posix

/// A reading of a wall clock, with no time zone, which is how cameras record it.
@usableFromInline package struct LocalTime: Hashable, Sendable {
  package static let monthNames: [String] = [
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
  ]
  private static let dayLength: Int = 86_400_000
  private static let years: ClosedRange<Int> = 1...9999
  /// Since 1970, and a little more than those years.
  private static let secondsOfYears: ClosedRange<Int> = -63_000_000_000...254_000_000_000
  /// From 1 March of the year 0.
  private static let daysTo1970: Int = 719_468

  /// Milliseconds on a calendar whose months all have 31 days. It sorts rightly, and takes only
  /// division to read back, but the difference of two is not a duration.
  @usableFromInline package let rank: Int

  @inlinable init(checkedRank rank: Int) { self.rank = rank }

  package init?(rank: Int) {
    self.rank = rank
    guard rank >= 0, Self.years.contains(year) else { return nil }
  }

  package init?(
    year: Int, month: Int, day: Int, hour: Int = 0, minute: Int = 0, second: Int = 0,
    millisecond: Int = 0
  ) {
    guard Self.years.contains(year), (1...12).contains(month), (1...31).contains(day),
      (0...23).contains(hour), (0...59).contains(minute), (0...60).contains(second)
    else { return nil }
    let days: Int = (year * 12 + month - 1) * 31 + day - 1
    let seconds: Int = (hour * 60 + minute) * 60 + min(second, 59)
    rank = days * Self.dayLength + seconds * 1000 + millisecond
  }

  /// In this machine's time zone.
  package init?(secondsSince1970 seconds: Int, millisecond: Int = 0) {
    guard Self.secondsOfYears.contains(seconds) else { return nil }
    self.init(utc: (seconds + MachineZone.offset(at: seconds)) * 1000 + millisecond)
  }

  /// What a clock in UTC shows, so many milliseconds after the start of 1970.
  init?(utc milliseconds: Int) {
    let sinceYearZero: Int = milliseconds + Self.daysTo1970 * Self.dayLength
    guard sinceYearZero >= 0 else { return nil }
    let days: Int = sinceYearZero / Self.dayLength
    var year: Int = days * 400 / Self.days(beforeMarchOf: 400)
    if Self.days(beforeMarchOf: year + 1) <= days { year += 1 }
    let dayOfYear: Int = days - Self.days(beforeMarchOf: year)
    let month: Int = (5 * dayOfYear + 2) / 153
    let day: Int = dayOfYear - Self.days(fromMarch: month)
    self.init(
      rank: ((year * 12 + month + 2) * 31 + day) * Self.dayLength + sinceYearZero % Self.dayLength)
  }

  /// Milliseconds since 1970, if the clock was in UTC.
  var asUTC: Int {
    let months: Int = monthNumber - 2
    let days: Int = Self.days(beforeMarchOf: months / 12) + Self.days(fromMarch: months % 12)
    return (days + day - 1 - Self.daysTo1970) * Self.dayLength + rank % Self.dayLength
  }

  /// False for such as 30 February.
  package var isOnCalendar: Bool { LocalTime(utc: asUTC) == self }

  // Years are counted from March here, which puts the leap day last.
  private static func days(beforeMarchOf year: Int) -> Int {
    year * 365 + year / 4 - year / 100 + year / 400
  }
  private static func days(fromMarch months: Int) -> Int { (153 * months + 2) / 5 }

  /// When a file was modified.
  package init?(_ stamp: FileStamp) {
    self.init(secondsSince1970: stamp.seconds, millisecond: stamp.nanoseconds / 1_000_000)
  }

  /// Reads `2025:11:20 14:05:09` or `2025-11-20T14:05:09`, of which the time may be left out.
  package init?(text: some Collection<UInt8>) {
    func value(_ digits: some Sequence<UInt8>) -> Int {
      digits.reduce(0) { $0 * 10 + Int($1 - UInt8(ascii: "0")) }
    }
    let fields: [ArraySlice<UInt8>] = Array(text.prefix(19)).split { !$0.isASCIIDigit }
    guard fields.count >= 3, fields[0].count == 4, fields.allSatisfy({ $0.count <= 4 })
    else { return nil }
    let numbers: [Int] = fields.map { value($0) } + [0, 0, 0]
    self.init(
      year: numbers[0], month: numbers[1], day: numbers[2], hour: numbers[3], minute: numbers[4],
      second: numbers[5])
  }

  /// The same for every moment of one month.
  package var monthNumber: Int { rank / Self.dayLength / 31 }
  package var year: Int { monthNumber / 12 }
  /// From 1, as the day is.
  package var month: Int { monthNumber % 12 + 1 }
  package var day: Int { rank / Self.dayLength % 31 + 1 }
  private var second: Int { rank % Self.dayLength / 1000 }

  package var minuteOfDay: Int { second / 60 }
  /// When the clocks of this machine show it.
  package var secondsSince1970: Int { ShotDate(self).instant / 1000 }

  package var isMidnight: Bool { rank % Self.dayLength == 0 }

  /// The twelve, in the locale's language.
  package static var localMonthNames: [String] {
    monthNames.enumerated().map { place, name in
      LocalTime(year: 2000, month: place + 1, day: 1).flatMap {
        Wording.current.date($0, .monthName)
      } ?? name
    }
  }

  /// "November 2025". This and the next two are as the locale writes them.
  package var monthText: String {
    Wording.current.date(self, .month) ?? "\(Self.monthNames[month - 1]) \(year)"
  }
  /// "20 November 2025".
  package var dayText: String { Wording.current.date(self, .day) ?? "\(day) \(monthText)" }
  /// "20 November 2025, 14:05".
  package var minuteText: String { "\(dayText), \(clockText)" }
  /// The same, but only the day for a date that came with no time, which is at midnight exactly.
  package var takenText: String { isMidnight ? dayText : minuteText }
  /// "2025-11-20".
  package var isoDayText: String { "\(year)-\(Self.pad(month))-\(Self.pad(day))" }
  /// "2025-11-20T14:05:09".
  package var isoText: String { "\(isoDayText)T\(isoClockText):\(Self.pad(second % 60))" }

  /// "14:05", or as the locale writes it.
  package var clockText: String { Wording.current.date(self, .clock) ?? isoClockText }
  private var isoClockText: String { "\(Self.pad(second / 3600)):\(Self.pad(second / 60 % 60))" }

  private static func pad(_ number: Int) -> String { number < 10 ? "0\(number)" : "\(number)" }
}
