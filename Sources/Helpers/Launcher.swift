import Glibc
import Imaging
import Posix

/// Starts helpers on a thread that lasts as long as it does, since a helper ends with the thread
/// that started it.
final class Launcher: Sendable {
  private struct State {
    var tasks: [@Sendable () -> Void] = []
    var isOver: Bool = false
  }

  private let state: Monitor<State> = Monitor(State())

  init() {
    BackgroundThread.start { [state] in
      while let task = state.wait(for: Self.nextTask) ?? nil { task() }
    }
  }

  deinit { state.change { $0.isOver = true } }

  func launch(_ kind: HelperKind, at program: FilePath, niceness: Int32) throws(PictureError)
    -> HelperProcess
  {
    let outcome = Monitor<Result<HelperProcess, PictureError>?>(nil)
    state.change {
      $0.tasks.append {
        let result = Result { () throws(PictureError) in
          try HelperProcess(kind, at: program, niceness: niceness)
        }
        outcome.change { $0 = result }
      }
    }
    return try (outcome.wait { $0.take() } ?? .failure(.abandoned)).get()
  }

  /// The inner nil ends the thread.
  private static func nextTask(in state: inout State) -> (@Sendable () -> Void)?? {
    if state.isOver { return .some(nil) }
    guard !state.tasks.isEmpty else { return nil }
    return state.tasks.removeFirst()
  }
}
