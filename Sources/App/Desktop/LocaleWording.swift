import CGLib
import CLinux
import Glibc
import Model
import Web

extension Wording {
  /// As `LC_NUMERIC` and `LC_TIME` ask. The C locale, whose forms are made for programs to read,
  /// and one that isn't installed both leave the defaults.
  static func ofLocale() -> Wording {
    var wording = Wording()
    if let dates = LocaleDates() { wording.date = { dates.text($0, as: $1) } }
    guard let locale = newlocale(1 << LC_NUMERIC, "", nil) else { return wording }
    defer { freelocale(locale) }
    func text(_ item: Int) -> String? {
      let encoding: UnsafeMutablePointer<CChar>? = nl_langinfo_l(
        nl_item(_NL_NUMERIC_CODESET), locale)
      return String(
        taking: g_convert(
          nl_langinfo_l(nl_item(item), locale), -1, "UTF-8", encoding, nil, nil, nil))
    }
    guard let point = text(__DECIMAL_POINT), let separator = text(__THOUSANDS_SEP),
      point != "." || !separator.isEmpty
    else { return wording }
    let sizes: UnsafeMutablePointer<CChar> = nl_langinfo_l(nl_item(__GROUPING), locale)
    (wording.decimalPoint, wording.thousandsSeparator) = (point, separator)
    wording.groupSizes = (0..<strlen(sizes)).map { Int(sizes[$0]) }.prefix { (1...9).contains($0) }
    return wording
  }
}

/// Dates and times as the locale of `LC_TIME` writes them.
private final class LocaleDates: Sendable {
  /// The C library only reads it.
  nonisolated(unsafe) private let locale: locale_t
  private let monthFormat: String
  private let dayFormat: String
  private let clockFormat: String

  init?() {
    guard let locale = newlocale(1 << LC_TIME, "", nil) else { return nil }
    func format(_ item: Int) -> String { String(cString: nl_langinfo_l(nl_item(item), locale)) }
    let (day, clock) = (format(D_FMT), format(T_FMT))
    guard day != "%m/%d/%y" else {
      freelocale(locale)
      return nil
    }
    self.locale = locale
    // The C library has no long form of a date, so one is put together in the order of its short one.
    let letters: String = day.filter { !"-_0OE".contains($0) }
    let hasOrdinalDot: Bool = ["d. %b", "e. %b", "d. %B", "e. %B"].contains { (pattern: String) in
      strstr(format(D_T_FMT) + format(_DATE_FMT), pattern) != nil
    }
    dayFormat =
      letters.hasPrefix("%m")
      ? "%B %-d, %Y"
      : letters.hasPrefix("%d") || letters.hasPrefix("%e")
        ? (hasOrdinalDot ? "%-d. %B %Y" : "%-d %B %Y") : "%x"
    // Chinese, Japanese and Korean have a sign after the year, and one after the month.
    let beforeDay: Substring = day.dropLast("%d日".count)
    monthFormat =
      letters.hasPrefix("%Y") && day.last?.isASCII == false && beforeDay.contains("m")
      ? String(beforeDay.split(separator: " ").joined(separator: " ")) : "%OB %Y"
    let hasTwelveHours: Bool = ["%r", "%I", "%l"].contains { (pattern: String) in
      strstr(clock, pattern) != nil
    }
    clockFormat = hasTwelveHours ? "%-I:%M %p" : clock.hasPrefix("%H.") ? "%H.%M" : "%H:%M"
  }

  deinit { freelocale(locale) }

  func text(_ time: LocalTime, as form: Wording.DateForm) -> String? {
    let format: String =
      switch form {
      case .monthName: "%OB"
      case .month: monthFormat
      case .day: dayFormat
      case .clock: clockFormat
      }
    var parts = tm()
    (parts.tm_year, parts.tm_mon, parts.tm_mday) = (
      Int32(time.year - 1900), Int32(time.month - 1), Int32(time.day)
    )
    (parts.tm_hour, parts.tm_min) = (Int32(time.minuteOfDay / 60), Int32(time.minuteOfDay % 60))
    // This fills in the day of the week.
    timegm(&parts)
    var buffer = [CChar](repeating: 0, count: 256)
    let count: Int = strftime_l(&buffer, buffer.count, format, &parts, locale)
    let encoding: UnsafeMutablePointer<CChar>? = nl_langinfo_l(nl_item(_NL_TIME_CODESET), locale)
    return count == 0
      ? nil : String(taking: g_convert(buffer, count, "UTF-8", encoding, nil, nil, nil))
  }
}
