import Posix

/// What other threads are doing for the open collection.
struct BackgroundWork {
  let cancellation: Cancellation = Cancellation()
  var watcher: FolderWatcher?
  /// Set while a feed is being listed.
  var fetch: Cancellation?
  var isIndexing: Bool = false
  /// True from a report of indexing until the last.
  var showsProgress: Bool = false

  func end() {
    cancellation.cancel()
    fetch?.cancel()
    watcher?.stop()
  }
}
