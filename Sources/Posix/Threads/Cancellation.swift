/// Tells work on another thread that nobody wants its results any more.
package final class Cancellation: Sendable {
  private let flag: Monitor<Bool> = Monitor(false)

  package init() {}

  package var isCancelled: Bool { flag.withLock { $0 } }

  package func cancel() { flag.change { $0 = true } }

  /// Returns early on cancellation.
  package func sleep(seconds: Double) {
    _ = flag.wait(until: Uptime.now + seconds) { $0 ? true : nil }
  }
}
