import Model
import Posix

/// Keeping the dates up to date while the order goes by them.
extension LibraryWorker {
  /// Up to this many files are read on the spot, so that they appear in their right places.
  private static let directReadLimit: Int = 16

  /// Sees to the pictures that lack a date. True when that is done already.
  @discardableResult func readDates() -> Bool {
    guard arrangement.order == .date else { return false }
    var files: [DateIndexer.File] = []
    for identity in place.shelf.pictures where !place.dated.contains(identity) {
      let item: Item = place.shelf.items[identity]
      if let given = item.date.flatMap({ LocalTime(text: $0.utf8) }) {
        place.dates[identity] = given
      } else if let path = item.image.path {
        files.append((identity, path))
      }
    }
    // One indexer runs at a time, and what changes meanwhile waits for it to end.
    guard !visit.isIndexing else { return false }
    place.dated.formUnion(files.lazy.map(\.identity))
    guard files.count > Self.directReadLimit else {
      for file in files {
        place.dates[file.identity] = DateIndexer.date(of: file.path)
      }
      return true
    }
    visit.isIndexing = true
    let cache: FilePath? = options.cacheFolder?.appending("fluidview")
    inBackground { [files, options] stop, report in
      DateIndexer(cache: DateCache(folder: cache, isWritable: options.writesToDisk), stop: stop)
        .index(files) { report(.dates($0)) }
    }
    return false
  }

  func apply(_ report: DateIndexer.Report) {
    for (identity, date) in report.dates where place.dated.contains(identity) {
      place.dates[identity] = date
    }
    if report.isLast {
      visit.isIndexing = false
      readDates()
    }
    if arrangement.order == .date, report.isLast || !report.dates.isEmpty { publish() }
    if !report.isLast || visit.progressTotal != nil {
      mailbox.post(.indexing(done: report.done, total: report.total))
    }
    visit.progressTotal = report.isLast ? nil : report.total
  }
}
