import Model
import Posix

/// Listing a source that can't be watched, away from the library's thread.
extension LibraryWorker {
  /// Drops any attempt that is under way.
  func fetch() {
    guard collection.source.capabilities.contains(.refresh) else { return }
    let attempt = Cancellation()
    exchange(&background.fetch, with: attempt)?.cancel()
    mailbox.setFetching(true)
    let body: @Sendable () -> Void = { [mailbox, source = collection.source] in
      var source: any Source = source
      let result = Result { () throws(SourceError) in try source.list(until: attempt) }
      mailbox.send(.finding(.listed(result, by: source), attempt))
    }
    if !BackgroundThread.start(body) { body() }
  }

  func retryFetch() {
    guard collection.source.capabilities.contains(.refresh), shown.totalCount == 0 else { return }
    collection.availability = .loading
    publish()
    fetch()
  }

  /// The first listing opens as a collection. A later one updates it, and a later failure changes
  /// nothing.
  func apply(fetched result: Result<Contents, SourceError>, by source: any Source) {
    background.fetch = nil
    mailbox.setFetching(false)
    switch (result, collection.availability) {
    case (.success(let contents), .ready):
      collection.forget(collection.inventory.replace(with: contents))
      collection.title = contents.title
      for id in collection.inventory.pictures { collection.outdate(id) }
      loadMarks(of: collection.inventory.pictures)
      readDates()
      publish()
    case (.failure, .ready): break
    case (.success(let contents), _):
      move(
        to: OpenCollection(source, contents: contents, number: collectionCount), change: firstChange
      )
    case (.failure(let error), _):
      collection.availability = .failed(error.message)
      publish()
    }
  }
}
