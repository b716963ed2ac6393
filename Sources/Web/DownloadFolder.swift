import CImaging
import Glibc
import Posix

/// Downloads on disk: for each address, the file itself and a record beside it.
///
/// Both are written under another name and renamed, and the record names the exact file that it
/// describes. So two running copies need no lock, and whatever goes wrong is only a miss.
struct DownloadFolder {
  private static let recordSuffix: String = ".record"
  private static let recordByteLimit: Int = 64 << 10
  /// Is there once the folder holds no record of the first format, which kept passwords.
  private static let formatMark: String = "format-2"
  /// The least room that a file takes on disk.
  private static let blockSize: Int = 4096

  private let folder: FilePath
  private let byteLimit: Int
  private let isWritable: Bool
  /// Bytes that may be added before the folder must be measured again.
  private var room: Int = 0

  init(folder: FilePath, byteLimit: Int, isWritable: Bool) {
    self.folder = folder
    self.byteLimit = byteLimit
    self.isWritable = isWritable
    if isWritable { removeFirstFormat() }
  }

  func file(for resource: Resource) -> DownloadedFile? {
    let paths: (body: FilePath, record: FilePath) = paths(for: resource)
    guard let body = try? OpenFile(opening: paths.body),
      let stored = try? OpenFile(opening: paths.record),
      let record = DownloadRecord(
        decoding: stored.read(at: 0, count: Self.recordByteLimit), for: resource, body: body.stamp)
    else { return nil }
    // The record's time marks the last use. The file's must stay, as thumbnails are keyed on it.
    if isWritable { futimens(stored.descriptor, nil) }
    return DownloadedFile(path: paths.body, record: record)
  }

  /// Nil when the file can't be kept here.
  mutating func add(_ body: MemoryFile, record: DownloadRecord, for resource: Resource)
    -> DownloadedFile?
  {
    let cost: Int = body.byteCount + 2 * Self.blockSize
    guard isWritable, cost <= byteLimit / 4 else { return nil }
    let path: FilePath = paths(for: resource).body
    // A frame fetches its lists every few minutes, for years, often onto a memory card.
    if let saved = file(for: resource), saved.record.version == record.version,
      let old = try? OpenFile(opening: path), old.byteCount == body.byteCount,
      old.read(at: 0, count: old.byteCount) == body.bytes
    {
      var same: DownloadRecord = record
      if !record.isPerishable { same.expiry = saved.record.expiry }
      if same != saved.record { update(record, for: resource) }
      return DownloadedFile(path: path, record: record)
    }
    if folder.appending(Self.formatMark).status == nil {
      folder.makeFolder()
      _ = folder.appending(Self.formatMark).replaceFile(with: [])
    }
    if cost > room { trim() }
    room -= cost
    guard path.replaceFile(fill: body.copy(to:)), update(record, for: resource) else { return nil }
    return DownloadedFile(path: path, record: record)
  }

  @discardableResult func update(_ record: DownloadRecord, for resource: Resource) -> Bool {
    let paths: (body: FilePath, record: FilePath) = paths(for: resource)
    guard isWritable, let status = paths.body.status else { return false }
    let bytes: [UInt8] = record.encoded(for: resource, body: FileStamp(status))
    return paths.record.replaceFile(with: bytes)
  }

  func remove(_ resource: Resource) {
    guard isWritable else { return }
    let paths: (body: FilePath, record: FilePath) = paths(for: resource)
    for path in [paths.record, paths.body] { path.unlink() }
  }

  private func removeFirstFormat() {
    guard folder.appending(Self.formatMark).status == nil else { return }
    OpenFolder(folder)?.forEachEntry { [folder] name, _ in folder.appending(name).unlink() }
  }

  private func paths(for resource: Resource) -> (body: FilePath, record: FilePath) {
    let text: [UInt8] = Array(resource.name.utf8)
    let name = String(fv_hash(text, text.count), radix: 16)
    return (folder.appending(name), folder.appending(name + Self.recordSuffix))
  }

  /// Frees a quarter of the limit, from what was used longest ago. That in time includes the
  /// drafts of a writer that was killed, which are grouped with their entry by name.
  private mutating func trim() {
    typealias Entry = (paths: [FilePath], byteCount: Int, lastUse: Double)
    var entries: [[UInt8]: Entry] = [:]
    OpenFolder(folder)?.forEachEntry { [folder] name, _ in
      let path: FilePath = folder.appending(name)
      guard let status = path.status, status.isRegularFile,
        !name.elementsEqual(Self.formatMark.utf8)
      else { return }
      let stem: [UInt8] = Array(name.prefix { $0 != UInt8(ascii: ".") })
      let time: Double = Double(status.st_mtim.tv_sec) + Double(status.st_mtim.tv_nsec) / 1e9
      let known: Entry = entries[stem] ?? ([], 0, 0)
      let size: Int = max(status.st_size, Self.blockSize)
      entries[stem] = (known.paths + [path], known.byteCount + size, max(known.lastUse, time))
    }
    room = byteLimit / 4
    var total = 0
    for entry in entries.values.sorted(by: { $0.lastUse > $1.lastUse }) {
      total += entry.byteCount
      guard total > byteLimit - room else { continue }
      for path in entry.paths { path.unlink() }
    }
  }
}
