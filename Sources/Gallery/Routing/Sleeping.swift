import Model
import Posix

/// The wall clock, and the hours for which a photo frame is dark.
extension Gallery {
  /// Seconds for which input keeps the screen lit during those hours.
  private static let wakingTime: Double = 60

  package var isAsleep: Bool {
    guard let night = settings.frame.night, let now else { return false }
    return night.contains(now) && !wakefulness.isRunning
  }

  /// Whether it has to be told of each minute as that begins.
  package var watchesClock: Bool {
    settings.frame.night != nil
      || (isPresenting && (settings.frame.showsClock || !settings.frame.captions.isEmpty))
  }

  mutating func setClock(to time: LocalTime) {
    if exchange(&now, with: time)?.isoDayText != time.isoDayText { reportSlide() }
  }

  /// Returns false for input that only wakes the screen, since its user couldn't see what it would do.
  mutating func stayAwake(for input: Input) -> Bool {
    guard settings.frame.night != nil else { return true }
    switch input {
    case .command(.quit), .lostFocus, .resized, .learned, .update, .played, .seek, .clock,
      .appearance,
      .mouseLeft:
      return true
    case .down, .move, .up, .markingClick, .hover, .wheel, .command, .action, .typed, .keyLifted,
      .trackpad, .assist, .menuClick:
      defer { wakefulness.remaining = Self.wakingTime }
      guard isAsleep else { return true }
      // A finger may have rested there since before it fell asleep.
      route(recognizer.cancel())
      return false
    }
  }
}
