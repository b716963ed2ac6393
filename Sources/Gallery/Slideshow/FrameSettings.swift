import Model

/// How a slide fills the window.
package enum SlideFit: String, CaseIterable, Sendable {
  /// Whole, over a blurred copy.
  case blur
  case contain, cover
  /// Two portraits share a wide window, and two landscapes a tall one. The rest is as `blur`.
  case pair
}

package enum CaptionPart: String, CaseIterable, Sendable {
  case date, title, name, folder
}

/// The part of each day for which the screen is dark.
package struct NightHours: Equatable, Sendable {
  /// Minutes from midnight. The end is the first that is light.
  private let start: Int
  private let end: Int

  /// From `23:00-07:00`.
  package init?(_ text: String) {
    let minutes: [Int?] = text.split(omittingEmptySubsequences: false) { $0 == "-" || $0 == "–" }
      .map {
        let fields: [Int?] = $0.filter { $0 != " " }.split(
          separator: ":", omittingEmptySubsequences: false
        ).map { Int($0) }
        guard fields.count == 2, let hour = fields[0], let minute = fields[1],
          (0...24).contains(hour),
          (0...(hour == 24 ? 0 : 59)).contains(minute)
        else { return nil }
        return hour % 24 * 60 + minute
      }
    guard minutes.count == 2, let start = minutes[0], let end = minutes[1], start != end else {
      return nil
    }
    (self.start, self.end) = (start, end)
  }

  func contains(_ time: LocalTime) -> Bool {
    start < end
      ? (start..<end).contains(time.minuteOfDay) : !(end..<start).contains(time.minuteOfDay)
  }
}

/// What makes a slideshow a photo frame.
package struct FrameSettings {
  package var fit: SlideFit = .blur
  package var captions: [CaptionPart] = []
  package var showsClock: Bool = false
  package var night: NightHours?

  package init() {}
}
