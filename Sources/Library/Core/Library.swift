import Model
import Posix

/// Owns the collection while the program runs, and does all its file work on other threads.
///
///     let opened: Library.Opened = try Library.open(request: request, options: options, wake: rouse)
///     opened.library.send(.mark(Selection(0..<10, in: opened.first), true))
///     while let update: LibraryUpdate = opened.library.take() { show(update) }
///
/// `wake` is called from another thread when there is an update to take, or `isBusy` turns false.
package final class Library: Sendable {
  package typealias Opened = (library: Library, first: Listing, openIndex: Int?)

  private let mailbox: LibraryMailbox

  /// Blocks for the first scan only. Marks, covers and dates follow as updates.
  package static func open(
    request: CollectionRequest, options: LibraryOptions, wake: @escaping @Sendable () -> Void
  ) throws(CollectionError) -> Opened {
    let place = Place(try CollectionLoader.gather(request))
    let arrangement = Arrangement(order: request.order, reversed: request.reversed)
    return start(at: place, arrangement, isRecursive: request.recursive, options, wake)
  }

  /// For a demo or a feed, whose pictures can be marked and filtered but not trashed.
  package static func open(
    album: Album, order: CollectionOrder? = nil, reversed: Bool = false, options: LibraryOptions,
    wake: @escaping @Sendable () -> Void
  ) -> Opened {
    let arrangement = Arrangement(order: order, reversed: reversed)
    return start(at: Place(album), arrangement, isRecursive: false, options, wake)
  }

  private static func start(
    at place: Place, _ arrangement: Arrangement, isRecursive: Bool, _ options: LibraryOptions,
    _ wake: @escaping @Sendable () -> Void
  ) -> Opened {
    let mailbox = LibraryMailbox(wake: wake)
    let worker = LibraryWorker(
      place: place, arrangement: arrangement, isRecursive: isRecursive, options: options,
      mailbox: mailbox)
    let first: Listing = worker.listing { .replaced(openIndex: place.opening.flatMap($0.search)) }
    let openIndex: Int? = place.opening.flatMap(worker.shown.search)
    mailbox.send(.start)
    if !BackgroundThread.start(worker.run) {
      mailbox.post(.notice(LibraryNotice("Out of threads: can only view", isError: true)))
      mailbox.close()
    }
    return (Library(mailbox), first, openIndex)
  }

  private init(_ mailbox: LibraryMailbox) { self.mailbox = mailbox }

  deinit { mailbox.close() }

  /// Returns at once. Requests are carried out in order.
  package func send(_ request: LibraryRequest) { mailbox.send(.request(request)) }

  package func take() -> LibraryUpdate? { mailbox.take() }

  /// True until every request has had its updates posted, and while marks, covers or dates load.
  /// Read it before taking the updates, so that none arrives in between.
  package var isBusy: Bool { mailbox.isBusy }

  /// Blocks until all that was sent is carried out. Returns the marked pictures in order, whatever
  /// the filter: those of each folder that was opened, in the order of first visits.
  package func finish() -> [Item] {
    let answer: Monitor<[Item]?> = Monitor(nil)
    return mailbox.send(.listMarked(answer)) ? answer.wait { $0 } ?? [] : []
  }
}
