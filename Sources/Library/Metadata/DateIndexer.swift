import Imaging
import Model
import Posix

/// Finds the date of each of many files: when it was taken, or else when it was modified.
struct DateIndexer {
  typealias File = (id: AssetID, path: FilePath)

  struct Report: Sendable {
    /// A file that is still to be read has its modification time for now.
    var dates: [AssetID: LocalTime]
    var done: Int
    var total: Int

    var isLast: Bool { done == total }
  }

  let cache: DateCache
  let stop: Cancellation
  /// Seconds between reports of progress, and between those that carry dates and so move cells.
  var progressInterval: Double = 0.25
  var datesInterval: Double = 2

  /// Reads one file, without the cache.
  static func date(of path: FilePath) -> LocalTime? {
    (try? OpenFile(path)).flatMap { EXIF($0)?.dateTaken }
      ?? path.status.flatMap { LocalTime(FileStamp($0)) }
  }

  /// Blocks. Unless it is stopped, the last report has all files done.
  func index(_ files: [File], report: (Report) -> Void) {
    var dates: [AssetID: LocalTime] = [:]
    let unread: [(file: File, key: FileKey)] = lookUp(files, into: &dates)
    var fresh: [(key: FileKey, entry: DateCache.Entry)] = []
    var progressTime: Double = Uptime.now + progressInterval
    var datesTime: Double = progressTime
    for (count, next) in unread.enumerated() {
      guard !stop.isCancelled else { break }
      if Uptime.now >= progressTime {
        let carriesDates: Bool = Uptime.now >= datesTime
        report(
          Report(
            dates: carriesDates ? dates : [:], done: files.count - unread.count + count,
            total: files.count))
        if carriesDates {
          cache.save(fresh)
          (dates, fresh, datesTime) = ([:], [], Uptime.now + datesInterval)
        }
        progressTime = Uptime.now + progressInterval
      }
      guard let file = try? OpenFile(next.file.path) else { continue }
      let taken: LocalTime? = EXIF(file)?.dateTaken
      if taken != nil { dates[next.file.id] = taken }
      fresh.append(
        (next.key, DateCache.Entry(version: DateCache.version(of: file.stamp), taken: taken)))
    }
    if !stop.isCancelled { report(Report(dates: dates, done: files.count, total: files.count)) }
    cache.save(fresh)
  }

  /// Dates every file from the cache or its modification time, and returns those not cached.
  private func lookUp(_ files: [File], into dates: inout [AssetID: LocalTime]) -> [(
    file: File, key: FileKey
  )] {
    var maker = FileKey.Maker()
    var known: [FilePath: [FilePath: DateCache.Entry]] = [:]
    var unread: [(file: File, key: FileKey)] = []
    for file in files where !stop.isCancelled {
      guard let stamp = file.path.status.map(FileStamp.init) else { continue }
      let key: FileKey = maker.key(for: file.path)
      if known[key.folder] == nil { known[key.folder] = cache.entries(in: key.folder) }
      let entry: DateCache.Entry? = known[key.folder]?[key.name]
      let isCurrent: Bool = entry?.version == DateCache.version(of: stamp)
      dates[file.id] = (isCurrent ? entry?.taken : nil) ?? LocalTime(stamp)
      if !isCurrent { unread.append((file, key)) }
    }
    return unread
  }
}

extension EXIF {
  /// The plain date field is left alone: it tells when a program last saved the file.
  var dateTaken: LocalTime? {
    text(.dateTaken).flatMap {
      LocalTime(text: $0.utf8, fraction: Array((text(.fractionTaken) ?? "").utf8))
    }
      ?? text(.dateDigitized).flatMap { LocalTime(text: $0.utf8) }
  }

}
