/// Tells work on another thread that nobody wants its results any more.
package final class Cancellation: Sendable {
  private let state: Monitor<Bool> = Monitor(false)

  package init() {}

  package var isCancelled: Bool { state.withLock { $0 } }

  package func cancel() { state.change { $0 = true } }

  /// Returns early on cancellation.
  package func sleep(seconds: Double) {
    _ = state.wait(until: Uptime.now + seconds) { $0 ? true : nil }
  }
}
