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
  }

  func file(for address: WebAddress) -> DownloadedFile? {
    let paths: (body: FilePath, record: FilePath) = paths(for: address)
    guard let body = try? OpenFile(opening: paths.body),
      let stored = try? OpenFile(opening: paths.record),
      let record = DownloadRecord(
        decoding: stored.read(at: 0, count: Self.recordByteLimit), for: address, body: body.stamp)
    else { return nil }
    // The record's time marks the last use. The file's must stay, as thumbnails are keyed on it.
    if isWritable { futimens(stored.descriptor, nil) }
    return DownloadedFile(path: paths.body, record: record)
  }

  /// Nil when the file can't be kept here.
  mutating func add(_ body: MemoryFile, record: DownloadRecord, for address: WebAddress)
    -> DownloadedFile?
  {
    let cost: Int = body.byteCount + 2 * Self.blockSize
    guard isWritable, cost <= byteLimit / 4 else { return nil }
    folder.makeFolder()
    if cost > room { trim() }
    room -= cost
    let path: FilePath = paths(for: address).body
    guard path.replaceFile(fill: body.copy(to:)), update(record, for: address) else { return nil }
    return DownloadedFile(path: path, record: record)
  }

  @discardableResult func update(_ record: DownloadRecord, for address: WebAddress) -> Bool {
    let paths: (body: FilePath, record: FilePath) = paths(for: address)
    guard isWritable, let status = paths.body.status else { return false }
    let bytes: [UInt8] = record.encoded(for: address, body: FileStamp(status))
    return paths.record.replaceFile(with: bytes)
  }

  func remove(_ address: WebAddress) {
    guard isWritable else { return }
    let paths: (body: FilePath, record: FilePath) = paths(for: address)
    for path in [paths.record, paths.body] { path.unlink() }
  }

  private func paths(for address: WebAddress) -> (body: FilePath, record: FilePath) {
    let text: [UInt8] = Array(address.text.utf8)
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
      guard let status = path.status, status.isRegularFile else { return }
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
