/// Tells work on another thread that nobody wants its results any more.
final class StopSign: Sendable {
  private let state: Monitor<Bool> = Monitor(false)

  var isRaised: Bool { state.withLock { $0 } }

  func raise() { state.withLock { $0 = true } }
}
