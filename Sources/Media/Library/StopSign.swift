/// Tells work on another thread that nobody wants its results any more.
final class StopSign: Sendable {
  private let state: Monitor<Bool> = Monitor(false)

  var isRaised: Bool { state.withLock { $0 } }

  func raise() { state.change { $0 = true } }

  /// Returns early when the sign is raised.
  func sleep(seconds: Double) { _ = state.wait(until: Uptime.now + seconds) { $0 ? true : nil } }
}
