import CSDL2
import Posix

/// Lets the loop sleep until an event, a deadline, or news from another thread.
final class Alarm: Sendable {
  private struct State {
    var hasRung: Bool = false
    var sleepsInSDL: Bool = false
  }

  private let state: Monitor<State> = Monitor(State())

  /// May be called from any thread, even before SDL has started.
  func ring() {
    state.change {
      if $0.sleepsInSDL && !$0.hasRung {
        var event = SDL_Event(type: SDL_USEREVENT.rawValue)
        SDL_PushEvent(&event)
      }
      $0.hasRung = true
    }
  }

  /// Returns true on a ring, or false after `seconds`.
  @discardableResult func sleep(atMost seconds: Double) -> Bool {
    _ = state.wait(until: Uptime.now + seconds) { $0.hasRung ? true : nil }
    return state.withLock { exchange(&$0.hasRung, with: false) }
  }

  /// Returns on a ring, on an event, or after `seconds`.
  func sleepUntilEvent(atMost seconds: Double?, video: VideoSystem) {
    // SDL would poll a thousand times a second on a driver that has no events but signals.
    guard video.isVisible else {
      sleep(atMost: min(seconds ?? .infinity, 0.25))
      return
    }
    let hasRung: Bool = state.withLock {
      $0.sleepsInSDL = true
      return $0.hasRung
    }
    if !hasRung {
      SDL_WaitEventTimeout(nil, seconds.map { Int32((min($0, 3600) * 1000).rounded(.up)) } ?? -1)
    }
    state.withLock { $0 = State() }
  }
}
