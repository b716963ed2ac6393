import CDevices
import CLinux
import CSDL2
import Posix

/// Lets the loop sleep until an event, a deadline, or news from another thread.
final class Alarm: Sendable {
  private enum Wait {
    case inSDL, onDescriptors
  }

  private struct State {
    var hasRung: Bool = false
    var wait: Wait?
  }

  /// On these, SDL waits by looking for events a thousand times a second.
  private static let pollingDrivers: [String] = ["kmsdrm", "dummy", "offscreen", "evdev"]
  /// Keeps a wait's milliseconds within 32 bits.
  private static let longestSeconds: Double = 3600

  private let state: Monitor<State> = Monitor(State())
  /// Becomes readable to end a wait on descriptors.
  private let bell: Int32 = eventfd(0, Int32(EFD_CLOEXEC | EFD_NONBLOCK))

  deinit { if bell >= 0 { close(bell) } }

  /// May be called from any thread, even before SDL has started.
  func ring() {
    state.change {
      switch exchange(&$0.hasRung, with: true) ? nil : $0.wait {
      case .inSDL:
        var event = SDL_Event(type: SDL_USEREVENT.rawValue)
        SDL_PushEvent(&event)
      case .onDescriptors: eventfd_write(bell, 1)
      case nil: break
      }
    }
  }

  /// Returns true on a ring, or false after `seconds`.
  @discardableResult func sleep(atMost seconds: Double) -> Bool {
    _ = state.wait(until: Uptime.now + seconds) { $0.hasRung ? true : nil }
    return state.withLock { exchange(&$0.hasRung, with: false) }
  }

  /// Returns on a ring, on an event, or after `seconds`.
  func sleepUntilEvent(atMost seconds: Double?, video: VideoSystem) {
    defer { state.withLock { $0 = State() } }
    let seconds: Double? = seconds.map { min($0, Self.longestSeconds) }
    if Self.pollingDrivers.contains(video.driver.lowercased()), waitOnDescriptors(atMost: seconds) {
      return
    }
    guard begin(.inSDL) else { return }
    SDL_WaitEventTimeout(nil, seconds.map { Int32(($0 * 1000).rounded(.up)) } ?? -1)
  }

  /// False when it has rung already.
  private func begin(_ wait: Wait) -> Bool {
    state.withLock {
      $0.wait = wait
      return !$0.hasRung
    }
  }

  /// False where that can't be done.
  private func waitOnDescriptors(atMost seconds: Double?) -> Bool {
    guard bell >= 0 else { return false }
    let deadline: Double = Uptime.now + (seconds ?? Self.longestSeconds)
    var rings: eventfd_t = 0
    eventfd_read(bell, &rings)
    guard begin(.onDescriptors) else { return true }
    // In this order: SDL turns earlier signals into events here, and opens new devices.
    fv_relay_signals(bell)
    defer { fv_stop_relaying_signals() }
    SDL_PumpEvents()
    if SDL_HasEvents(SDL_FIRSTEVENT.rawValue, SDL_LASTEVENT.rawValue) == SDL_TRUE { return true }
    guard let inputs = InputDescriptors.find() else { return false }
    inputs.wait(orFor: bell, until: deadline)
    return true
  }
}
