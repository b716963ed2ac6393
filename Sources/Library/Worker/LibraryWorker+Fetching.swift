import Model
import Posix
import Web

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
      mailbox.send(
        .finding(.listed(result, by: (source as? ShareSource)?.settled ?? source), attempt))
    }
    if !BackgroundThread.start(body) { body() }
  }

  func retryFetch() {
    guard collection.source.capabilities.contains(.refresh), shown.totalCount == 0 else { return }
    collection.availability = .loading
    publish()
    fetch()
  }

  /// The first listing opens as a collection. A later one updates it, and a later failure only
  /// makes it stale.
  func apply(fetched result: Result<Contents, SourceError>, by source: any Source) {
    background.fetch = nil
    mailbox.setFetching(false)
    switch (result, collection.availability) {
    case (.success(let contents), .ready): update(to: contents)
    case (.failure(let error), .ready):
      let shortfall: Shortfall = .stale(reason: error.message)
      if exchange(&collection.shortfall, with: shortfall) != shortfall { publish() }
    case (.success(let contents), _):
      var next = OpenCollection(source, contents: contents, number: collectionCount)
      next.shortfall = contents.shortfall
      move(to: next, keepingFilters: true, change: firstChange)
    case (.failure(let error), _):
      collection.availability = .failed(error.message)
      publish()
    }
  }

  private func update(to contents: Contents) {
    let before: AssetStore = collection.inventory.assets
    let firstNew: Int = collection.inventory.nextNumber
    let (gone, changed) = collection.inventory.replace(with: contents)
    collection.forget(gone)
    (collection.title, collection.shortfall) = (contents.title, contents.shortfall)
    let pictures: [AssetID] = collection.inventory.pictures
    // Nothing tells of changes to the files that a feed on this machine names.
    for id in pictures where changed.contains(id) || collection.location(id).path != nil {
      collection.outdate(id)
    }
    let rewritten: [String] = changed.filter {
      $0.number < firstNew && before[$0].listedStamp != collection.inventory.assets[$0].listedStamp
    }.map { collection.location($0).uri }
    let stale: Set<String> = options.downloader?.doubt(Set(rewritten)) ?? []
    let reloaded: [AssetID] = (stale.isEmpty ? [] : pictures).filter {
      let asset: Asset = collection.inventory.assets[$0]
      return stale.contains(asset.primary.uri) || stale.contains(asset.thumbnail?.uri ?? "")
    }
    loadMarks(of: pictures)
    readDates()
    findRemoteCovers()
    publish(reloaded: Set(reloaded))
  }
}
