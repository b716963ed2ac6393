import CGLib
import CLinux
import Glibc
import Model
import Web

/// Dates and times as the locale of `LC_TIME` writes them.
final class LocaleWording {
  private let locale: locale_t
  private let dayFormat: String
  private let clockFormat: String

  /// Nil for a locale that isn't installed, and for C, whose dates are made for programs to read.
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
    let hasTwelveHours: Bool = ["%r", "%I", "%l"].contains { (pattern: String) in
      strstr(clock, pattern) != nil
    }
    clockFormat = hasTwelveHours ? "%-I:%M %p" : clock.hasPrefix("%H.") ? "%H.%M" : "%H:%M"
  }

  deinit { freelocale(locale) }

  func dayText(_ time: LocalTime) -> String { text(time, dayFormat) ?? time.dayText }
  func clockText(_ time: LocalTime) -> String { text(time, clockFormat) ?? time.clockText }

  private func text(_ time: LocalTime, _ format: String) -> String? {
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
