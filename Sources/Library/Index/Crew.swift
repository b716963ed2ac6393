import Glibc
import Posix

/// Threads of one low priority, which start as work comes and end soon after it stops.
final class Crew: Sendable {
  private struct State {
    var tasks: [@Sendable () -> Void] = []
    var idleCount: Int = 0
  }

  private static let idleSeconds: Double = 1

  private let niceness: Int32
  private let state: Monitor<State> = Monitor(State())

  init(niceness: Int32) { self.niceness = niceness }

  /// Begins at once. The caller decides how many run at a time.
  func run(_ task: @escaping @Sendable () -> Void) {
    let isHandedOver: Bool = state.change {
      guard $0.idleCount > $0.tasks.count else { return false }
      $0.tasks.append(task)
      return true
    }
    guard !isHandedOver else { return }
    let hasStarted: Bool = BackgroundThread.start { [self] in
      // On Linux, niceness is per thread.
      nice(niceness)
      task()
      while let next = nextTask() { next() }
    }
    if !hasStarted { task() }
  }

  private func nextTask() -> (@Sendable () -> Void)? {
    state.withLock { $0.idleCount += 1 }
    func take(_ state: inout State) -> (@Sendable () -> Void)? {
      state.idleCount -= 1
      return state.tasks.popLast()
    }
    return state.wait(until: Uptime.now + Self.idleSeconds) { $0.tasks.isEmpty ? nil : take(&$0) }
      ?? state.withLock(take)
  }
}
