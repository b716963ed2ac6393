/// How dates and numbers are written for the user.
package struct Wording: Sendable {
  /// Set once at launch, before any thread starts.
  nonisolated(unsafe) package static var current: Wording = Wording()

  package enum DateForm: Sendable {
    /// A month's name alone, a month of a year, a day, and a time of day.
    case monthName, month, day, clock
  }

  package var decimalPoint: String = "."
  package var thousandsSeparator: String = ","
  /// Digits in each group from the right, of which the last repeats. Empty for no groups.
  package var groupSizes: [Int] = [3]
  /// Nil leaves a date in English, with the day first.
  package var date: @Sendable (LocalTime, DateForm) -> String? = { _, _ in nil }

  package init() {}

  package func grouped(_ number: Int) -> String {
    var (digits, sizes): (Substring, ArraySlice<Int>) = (String(number)[...], groupSizes[...])
    var tail = ""
    while number > 0, let size = sizes.first, digits.count > size {
      tail = thousandsSeparator + digits.suffix(size) + tail
      digits.removeLast(size)
      if sizes.count > 1 { sizes.removeFirst() }
    }
    return digits + tail
  }
}
