import Model
import Posix

/// Keeping the dates up to date while the order goes by them.
extension LibraryWorker {
  /// Up to this many files are read on the spot, so that they appear in their right places.
  private static let directReadLimit: Int = 16

  /// Sees to the pictures that lack a date. True when that is done already.
  @discardableResult func readDates() -> Bool {
    guard sorter.query.order == .date else { return false }
    var files: [DateIndexer.File] = []
    for id in collection.inventory.pictures where !collection.dated.contains(id) {
      let asset: Asset = collection.inventory.assets[id]
      if let given = asset.date.flatMap({ LocalTime(text: $0.utf8) }) {
        collection.attributes[id].date = given
      } else if let path = asset.primary.path {
        files.append((id, path))
      }
    }
    // One indexer runs at a time, and what changes meanwhile waits for it to end.
    guard !background.isIndexing else { return false }
    collection.dated.formUnion(files.lazy.map(\.id))
    guard files.count > Self.directReadLimit else {
      for file in files { collection.attributes[file.id].date = DateIndexer.date(of: file.path) }
      return true
    }
    background.isIndexing = true
    let cache: FilePath? = options.cacheFolder?.appending("fluidview")
    inBackground { [files, options] stop, report in
      DateIndexer(cache: DateCache(folder: cache, isWritable: options.writesToDisk), stop: stop)
        .index(files) { report(.dates($0)) }
    }
    return false
  }

  func apply(_ report: DateIndexer.Report) {
    for (id, date) in report.dates where collection.dated.contains(id) {
      collection.attributes[id].date = date
    }
    if report.isLast {
      background.isIndexing = false
      readDates()
    }
    if sorter.query.order == .date, report.isLast || !report.dates.isEmpty { publish() }
    if !report.isLast || background.showsProgress {
      mailbox.post(.indexing(report.isLast ? nil : Double(report.done) / Double(report.total)))
    }
    background.showsProgress = !report.isLast
  }
}
