/// Tells work on another thread that nobody wants its results any more.
package final class Cancellation: Sendable {
  /// What to call on cancellation. Nil once that has happened.
  private let handlers: Monitor<[@Sendable () -> Void]?> = Monitor([])

  package init() {}

  package var isCancelled: Bool { handlers.withLock { $0 == nil } }

  package func cancel() {
    for handler in handlers.change({ $0.take() }) ?? [] { handler() }
  }

  /// For work that blocks. The handler runs at once if it is cancelled already.
  package func onCancel(_ handler: @escaping @Sendable () -> Void) {
    if handlers.withLock({ $0?.append(handler) }) == nil { handler() }
  }

  /// Returns early on cancellation.
  package func sleep(seconds: Double) {
    _ = handlers.wait(until: Uptime.now + seconds) { $0 == nil ? true : nil }
  }
}
