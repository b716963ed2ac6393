import Model
import Posix

/// A whole tree as it was last known, in date order, so that it can be shown before the disk has been
/// looked at. The columns go with `scan.names`, and hold 0 for what isn't known.
struct Catalog {
  var scan: FileScan
  var versions: [Int] = []
  /// `ShotDate.bits`.
  var dates: [Int] = []
  var tickets: [Int] = []
  /// A `Float`'s bits.
  var shapes: [UInt32] = []
  var judgements: [Judgement] = []
  /// False when it was saved in another time zone, which can change the order.
  var isInOrder: Bool = true

  /// Nil unless the whole of it is there and sound.
  init?(of tops: [FilePath], in file: IndexFile) {
    let key: Int = Self.key(for: tops)
    var header: Header?
    file.read(.catalogs, keys: [key]) { _, bytes in
      if bytes.count == MemoryLayout<Header>.size { header = bytes.loadUnaligned(as: Header.self) }
    }
    guard let header, (1..<Self.keyCount).contains(header.partCount) else { return nil }
    var lists = [NameList](repeating: NameList(), count: List.allCases.count)
    scan = FileScan(tops: tops)
    lists[List.pictures.rawValue].reserve(count: header.count, byteCount: header.nameByteCount)
    versions.reserveCapacity(header.count)
    dates.reserveCapacity(header.count)
    tickets.reserveCapacity(header.count)
    shapes.reserveCapacity(header.count)
    isInOrder = header.zone == Self.zone
    var next = 0
    file.read(.catalogs, keys: (1...header.partCount).map { key + $0 }) { part, bytes in
      if part == next, take(bytes, of: header.generation, into: &lists) { next += 1 }
    }
    guard next == header.partCount else { return nil }
    scan = FileScan(
      remembering: tops, names: lists[List.pictures.rawValue],
      companionNames: lists[List.companions.rawValue],
      folders: FolderStamps(names: lists[List.folders.rawValue], digest: header.folderDigest))
  }

  private mutating func take(
    _ part: UnsafeRawBufferPointer, of generation: Int, into lists: inout [NameList]
  ) -> Bool {
    var offset: Int = MemoryLayout<PartHeader>.size
    guard part.count >= offset, case let header = part.loadUnaligned(as: PartHeader.self),
      header.generation == generation, let list = List(rawValue: header.list)
    else { return false }
    var names: NameList = exchange(&lists[list.rawValue], with: NameList())
    defer { lists[list.rawValue] = names }
    while offset + MemoryLayout<Entry>.size <= part.count {
      let entry: Entry = part.loadUnaligned(fromByteOffset: offset, as: Entry.self)
      let start: Int = offset + MemoryLayout<Entry>.size
      offset = start + Int(entry.nameLength)
      guard offset <= part.count else { return false }
      names.append(UnsafeRawBufferPointer(rebasing: part[start..<offset]))
      guard list == .pictures else { continue }
      versions.append(entry.version)
      dates.append(entry.date)
      tickets.append(entry.ticket)
      shapes.append(entry.shape)
      judgements.append(Judgement(rating: Int(entry.rating), turns: Int(entry.turns)))
    }
    return offset == part.count
  }
}

/// How it is stored: a header, and then parts of about a megabyte, each a run of entries with their
/// names. A part of another generation, left by a kill or by another running copy, voids the whole.
extension Catalog {
  enum List: Int, CaseIterable {
    case pictures, companions, folders
  }

  struct Header: BitwiseCopyable {
    var generation: Int = .random(in: 0 ... .max)
    var partCount: Int = 0
    /// Of the pictures.
    var count: Int = 0
    var nameByteCount: Int = 0
    var folderDigest: Int = 0
    var zone: Int = Catalog.zone
  }

  struct PartHeader: BitwiseCopyable {
    let generation: Int
    let list: Int
  }

  struct Entry: BitwiseCopyable {
    var version: Int = 0
    var date: Int = 0
    var ticket: Int = 0
    var shape: UInt32 = 0
    var rating: Int8 = 0
    var turns: Int8 = 0
    var nameLength: UInt16 = 0
  }

  /// The keys that one catalog may use.
  static let keyCount: Int = 1 << 16

  /// Stands for this machine's time zone, by its winters and summers.
  static var zone: Int {
    var digest = Digest()
    for year in stride(from: 1975, through: 2040, by: 5) {
      for month in [1, 7] {
        digest.add(LocalTime(year: year, month: month, day: 1).map { ShotDate($0).instant } ?? 0)
      }
    }
    return digest.value
  }

  static func key(for tops: [FilePath]) -> Int {
    tops.reduce(0) { $0 &+ Digest.of($1.bytes[...]) } & ~(keyCount - 1)
  }
}
