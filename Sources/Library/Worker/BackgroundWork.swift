import Model
import Posix

/// What other threads are doing for the open collection.
struct BackgroundWork {
  let cancellation: Cancellation = Cancellation()
  var watcher: FolderWatcher?
  /// Set while a feed is being listed.
  var fetch: Cancellation?
  var indexing: IndexingRun = IndexingRun()
  /// True once the first screen has had the machine to itself for a while.
  var hasRested: Bool = false
  /// The pictures whose judgements the gallery last asked for, and how many readings there have been.
  var inView: ArraySlice<AssetID> = []
  var readingCount: Int = 0

  func end() {
    cancellation.cancel()
    fetch?.cancel()
    watcher?.stop()
  }
}
