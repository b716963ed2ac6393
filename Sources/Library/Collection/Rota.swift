import Model

/// What a slideshow in random order has shown in this round, and what it should show soon.
struct Rota: Sendable {
  /// Nil between a new order and its first slide.
  var current: AssetID?
  var shown: IDSet = IDSet()
  var today: LocalTime?
  /// Pictures from this number on have arrived since the last look.
  var firstNewNumber: Int
  /// Whether the day or a picture's date has changed since the last look.
  var needsAnniversaries: Bool = true

  /// The same day of an earlier year. In a year without 29 February, the 28th stands in.
  func isAnniversary(_ date: LocalTime?) -> Bool {
    guard let today, let date, date.year < today.year, date.month == today.month else {
      return false
    }
    let lacksDay: Bool =
      LocalTime(year: today.year, month: date.month, day: date.day)?.isOnCalendar == false
    return date.day == today.day || (lacksDay && date.day == today.day + 1)
  }
}
