import Model
import Posix

/// Owns the collection while the program runs, and does all its file work on other threads.
///
///     let library = try Library(source, options: options, wake: rouse)
///     library.send(.edit(Array(library.first.ids.prefix(10)), .mark(true)))
///     while let update = library.take() { show(update) }
///
/// `wake` is called from another thread when there is an update to take, or `isBusy` turns false.
package final class Library: Sendable {
  /// The snapshot that the updates follow on from.
  package let first: Snapshot
  private let mailbox: LibraryMailbox
  private let indexFile: IndexFile
  private let courier: Courier

  /// Blocks for the first listing only: not for a remote one, which waits for `.refresh`, nor for
  /// a tree by date that the index remembers.
  /// Marks, companions, covers and dates follow as updates.
  package init(_ source: any Source, options: LibraryOptions, wake: @escaping @Sendable () -> Void)
    throws(SourceError)
  {
    mailbox = LibraryMailbox(wake: wake)
    let worker = try LibraryWorker(source, options: options, mailbox: mailbox)
    (first, indexFile, courier) = (worker.shown, worker.indexFile, worker.courier)
    mailbox.send(.start)
    if !BackgroundThread.start(worker.run) {
      mailbox.post(.notice(Notice("Out of threads: can only view", isError: true)))
      mailbox.close()
    }
  }

  deinit { mailbox.close() }

  /// Returns at once.
  package func send(_ request: Request) { mailbox.send(.request(request)) }

  /// The next update. While snapshots aren't allowed, one holds back all that follows it.
  package func take(allowingSnapshot: Bool = true) -> Update? {
    mailbox.take(allowingSnapshot: allowingSnapshot)
  }

  /// True until every request has had its updates posted, and while marks, covers or dates load.
  /// Read it before taking the updates, so that none arrives in between.
  package func isBusy(orFetching: Bool = false) -> Bool { mailbox.isBusy(orFetching: orFetching) }

  /// Blocks until the changes and commands that were asked for are carried out. False if the
  /// library gets no further for `stallSeconds`, as on a hung disk.
  package func finishChanges(stallSeconds: Double) -> Bool {
    guard mailbox.awaitChanges(stallSeconds: stallSeconds) else { return false }
    if hasUnsavedMarks { mailbox.send(.saveMarks) }
    return mailbox.awaitChanges(stallSeconds: stallSeconds)
  }

  /// Keeps the collection as it is now for the next launch to begin with. Call it last: it gives up
  /// as `finishChanges` does, which then costs that launch only time.
  package func saveCatalog(stallSeconds: Double) {
    guard mailbox.hasUnsavedCatalog else { return }
    mailbox.send(.saveCatalog)
    _ = mailbox.awaitChanges(stallSeconds: stallSeconds)
  }

  /// Why some of the index is only in memory, if it is.
  package var indexFailure: String? {
    indexFile.failure.map { "\(indexFile.path?.text ?? "no cache folder"): \($0)" }
  }

  /// True while shots are being copied or moved.
  package var isTransferring: Bool { courier.isBusy }

  package var hasUnsavedMarks: Bool { mailbox.hasUnsavedMarks }

  /// The marked pictures in order, whatever the filter: those of each folder that was opened, in
  /// the order of first visits. It blocks, and gives up, as `finishChanges` does.
  package func markedFiles(stallSeconds: Double) -> [Location]? {
    let answer = Monitor<[Location]?>(nil)
    mailbox.send(.listMarked(answer))
    return mailbox.awaitChanges(stallSeconds: stallSeconds) ? answer.withLock { $0 } ?? [] : nil
  }
}
