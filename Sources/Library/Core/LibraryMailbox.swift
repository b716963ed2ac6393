import Model
import Posix

/// What the library's thread is asked to do.
enum LibraryMessage: Sendable {
  case start
  case request(LibraryRequest)
  case listMarked(Monitor<[Item]?>)
  /// From a thread that works for one visit to a place, and means nothing after it.
  case finding(Finding, visit: Int)

  enum Finding: Sendable {
    case changes(FolderChanges)
    case dates(DateIndexer.Report)
    /// By folder.
    case covers([FilePath: FilePath?])
  }
}

/// All that the library's threads share with each other and with the caller.
final class LibraryMailbox: Sendable {
  private struct State {
    var messages: ArraySlice<LibraryMessage> = []
    var updates: ArraySlice<LibraryUpdate> = []
    /// Messages not yet handled, and other work that a script should wait for.
    var workCount: Int = 0
    var isClosed: Bool = false
  }

  private let state: Monitor<State> = Monitor(State())
  /// Has a lock of its own, so that it is never called once the library is gone.
  private let wake: Monitor<(@Sendable () -> Void)?>

  init(wake: @escaping @Sendable () -> Void) { self.wake = Monitor(wake) }

  var isBusy: Bool { state.withLock { $0.workCount > 0 && !$0.isClosed } }

  /// False when nobody will handle it.
  @discardableResult func send(_ message: LibraryMessage) -> Bool {
    state.change { state in
      guard !state.isClosed else { return false }
      // A sweep marks faster than a slow disk commits, so waiting marks share one commit.
      if case .request(.mark(let more, let isMarked)) = message,
        case .request(.mark(var selection, isMarked)) = state.messages.last
      {
        selection.append(more)
        state.messages[state.messages.endIndex - 1] = .request(.mark(selection, isMarked))
      } else {
        state.messages.append(message)
        state.workCount += 1
      }
      return true
    }
  }

  /// Waits for a message, which must be followed by `endWork`. Nil once closed and empty.
  func nextMessage() -> LibraryMessage? {
    state.wait { $0.messages.isEmpty && !$0.isClosed ? nil : .some($0.messages.dequeue()) } ?? nil
  }

  func beginWork() { state.withLock { $0.workCount += 1 } }

  func endWork() {
    let isIdle: Bool = state.withLock {
      $0.workCount -= 1
      return $0.workCount == 0
    }
    if isIdle { wake.withLock { $0?() } }
  }

  func post(_ update: LibraryUpdate) {
    state.withLock { $0.updates.append(update) }
    wake.withLock { $0?() }
  }

  func take() -> LibraryUpdate? { state.withLock { $0.updates.dequeue() } }

  func close() {
    wake.withLock { $0 = nil }
    state.change { $0.isClosed = true }
  }
}

extension ArraySlice {
  /// A slice holds on to what was popped, until it is replaced.
  fileprivate mutating func dequeue() -> Element? {
    defer { if isEmpty { self = [] } }
    return popFirst()
  }
}
