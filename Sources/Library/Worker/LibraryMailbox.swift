import Model
import Posix

/// What the library's thread is asked to do.
enum LibraryMessage: Sendable {
  case start
  case request(Request)
  case listMarked(Monitor<[Location]?>)
  /// A last try for the marks that failed to save.
  case saveMarks
  case saveCatalog
  case delivered(Delivery)
  case lost([StoredMiniatures.Loss])
  /// From a thread that works for one collection, and means nothing after it is cancelled.
  case finding(Finding, Cancellation)

  enum Finding: Sendable {
    case changes(FolderChanges)
    case indexed([Indexer.Job], [Indexer.Outcome], Indexer.Effort)
    /// The batch that begins with this picture is taking long.
    case stalled(batch: AssetID)
    case judged([AssetID: Judgement], reading: Int)
    /// The time for the work that can wait.
    case rested
    case links(ShotLinks)
    /// By folder.
    case covers([Location: Location?])
    case counts([FilePath: Int])
    case listed(Result<Contents, SourceError>, by: any Source)
  }

  /// Whether quitting waits for it.
  fileprivate var mustFinish: Bool {
    switch self {
    case .request(let request): request.changingDeed != nil
    case .listMarked, .saveMarks, .saveCatalog, .delivered: true
    case .finding(.changes(let changes), _): !changes.renames.isEmpty
    case .start, .lost, .finding: false
    }
  }
}

extension Request {
  /// What a read-only gallery would refuse to do.
  var changingDeed: String? {
    switch self {
    case .edit(_, .mark), .clearMarks: "mark"
    case .edit(_, .rate): "rate"
    case .edit(_, .turn): "turn"
    case .transfer(_, let kind, _): kind.verb
    case .restore: "restore"
    case .makeFolder: "make a folder"
    case .launch: "open other programs"
    case .trash: "move to the trash"
    case .undo: "undo"
    case .open: "open other pictures"
    case .run: "run commands"
    case .query, .enter, .goUp, .showLibrary, .index, .refresh, .retry, .reshuffle, .presenting,
      .details, .dates,
      .suggest, .judgements, .list, .cancel:
      nil
    }
  }
}

/// All that the library's threads share with each other and with the caller.
final class LibraryMailbox: Sendable {
  private struct State {
    var messages: ArraySlice<LibraryMessage> = []
    var updates: ArraySlice<Update> = []
    /// Messages not yet handled, and other work that a script should wait for.
    var workCount: Int = 0
    /// Those of the messages that quitting waits for.
    var changeCount: Int = 0
    /// When the library last got further, in `Uptime` seconds.
    var progressTime: Double = 0
    var isFetching: Bool = false
    var hasUnsavedMarks: Bool = false
    var hasUnsavedCatalog: Bool = false
    var isClosed: Bool = false
  }

  private let state: Monitor<State> = Monitor(State())
  /// Has a lock of its own, so that it is never called once the library is gone.
  private let wake: Monitor<(@Sendable () -> Void)?>

  init(wake: @escaping @Sendable () -> Void) { self.wake = Monitor(wake) }

  func isBusy(orFetching: Bool) -> Bool {
    state.withLock { ($0.workCount > 0 || (orFetching && $0.isFetching)) && !$0.isClosed }
  }

  var hasUnsavedMarks: Bool {
    get { state.withLock { $0.hasUnsavedMarks } }
    set { state.withLock { $0.hasUnsavedMarks = newValue } }
  }

  var hasUnsavedCatalog: Bool {
    get { state.withLock { $0.hasUnsavedCatalog } }
    set { state.withLock { $0.hasUnsavedCatalog = newValue } }
  }

  func setFetching(_ isFetching: Bool) { state.withLock { $0.isFetching = isFetching } }

  func send(_ message: LibraryMessage) {
    state.change {
      guard !$0.isClosed else { return }
      $0.messages.append(message)
      $0.workCount += 1
      if message.mustFinish { $0.changeCount += 1 }
    }
  }

  /// Waits for a message, which must be followed by `didHandle`. Nil once closed and empty.
  func nextMessage() -> LibraryMessage? {
    state.wait { $0.messages.isEmpty && !$0.isClosed ? nil : .some($0.messages.dequeue()) } ?? nil
  }

  /// Takes the marks that are next in line, as a part of the edit that is being handled.
  func takeWaitingMarks() -> [([AssetID], Bool)] {
    state.withLock { state in
      var edits: [([AssetID], Bool)] = []
      while case .request(.edit(let ids, .mark(let isMarked)))? = state.messages.first {
        edits.append((ids, isMarked))
        _ = state.messages.dequeue()
      }
      state.workCount -= edits.count
      state.changeCount -= edits.count
      return edits
    }
  }

  var waitingToBeMarked: [AssetID] {
    state.withLock {
      $0.messages.flatMap {
        if case .request(.edit(let ids, .mark(true))) = $0 { ids } else { [AssetID]() }
      }
    }
  }

  /// Long work on the library's own thread looks for this.
  var hasWaitingCancel: Bool {
    state.withLock {
      $0.messages.contains { if case .request(.cancel) = $0 { true } else { false } }
    }
  }

  /// Takes the watcher's reports out of turn.
  func takeWaitingChanges() -> [FolderChanges] {
    state.withLock { state in
      var reports: [FolderChanges] = []
      state.messages.removeAll { message in
        guard case .finding(.changes(let changes), let cancellation) = message,
          !cancellation.isCancelled
        else { return false }
        reports.append(changes)
        return true
      }
      state.workCount -= reports.count
      state.changeCount -= reports.count { !$0.renames.isEmpty }
      return reports
    }
  }

  func didHandle(_ message: LibraryMessage) {
    state.change {
      if message.mustFinish { $0.changeCount -= 1 }
      $0.progressTime = Uptime.now
    }
    endWork()
  }

  /// For long work, so that quitting goes on waiting for it.
  func noteProgress() { state.withLock { $0.progressTime = Uptime.now } }

  func awaitChanges(stallSeconds: Double) -> Bool {
    var deadline: Double = Uptime.now + stallSeconds
    while state.wait(until: deadline, for: { $0.changeCount == 0 ? true : nil }) == nil {
      deadline = state.withLock { $0.progressTime } + stallSeconds
      if deadline <= Uptime.now { return false }
    }
    return true
  }

  /// For work on another thread that quitting waits for. It ends with `endChange`.
  func beginChange() {
    state.withLock { ($0.workCount, $0.changeCount) = ($0.workCount + 1, $0.changeCount + 1) }
  }

  func endChange() {
    state.change { $0.changeCount -= 1 }
    endWork()
  }

  func beginWork() { state.withLock { $0.workCount += 1 } }

  func endWork() {
    let isIdle: Bool = state.withLock {
      $0.workCount -= 1
      return $0.workCount == 0
    }
    if isIdle { wake.withLock { $0?() } }
  }

  func post(_ update: Update) {
    state.withLock { $0.updates.append(update) }
    wake.withLock { $0?() }
  }

  func take(allowingSnapshot: Bool) -> Update? {
    state.withLock {
      if case .snapshot? = $0.updates.first, !allowingSnapshot { return nil }
      return $0.updates.dequeue()
    }
  }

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
