import Posix

/// The background work for one stay in a place.
struct Visit {
  let number: Int
  let stop: Cancellation = Cancellation()
  var watcher: FolderWatcher?
  var isIndexing: Bool = false
  /// The total in the latest report of indexing, while the caller awaits another.
  var progressTotal: Int?
  var isFolderMissing: Bool = false

  func end() {
    stop.cancel()
    watcher?.stop()
  }
}
