import Posix

/// Saves a `Catalog` a part at a time, so that it is never all in memory.
struct CatalogWriter {
  private static let partByteCount: Int = 1 << 20

  private let file: IndexFile
  private let key: Int
  private let didWrite: () -> Void
  private var header: Catalog.Header = Catalog.Header()
  private var part: [UInt8] = []
  private var list: Catalog.List = .pictures
  private var hasFailed: Bool = false

  init(of tops: [FilePath], in file: IndexFile, didWrite: @escaping () -> Void) {
    self.file = file
    self.didWrite = didWrite
    key = Catalog.key(for: tops)
  }

  mutating func add(
    _ name: ArraySlice<UInt8>, to list: Catalog.List, _ entry: Catalog.Entry = Catalog.Entry()
  ) {
    if list != self.list || part.count >= Self.partByteCount { writePart() }
    self.list = list
    if part.isEmpty {
      let start = Catalog.PartHeader(generation: header.generation, list: list.rawValue)
      withUnsafeBytes(of: start) { part += $0 }
    }
    var entry: Catalog.Entry = entry
    entry.nameLength = UInt16(name.count)
    withUnsafeBytes(of: entry) { part += $0 }
    part += name
    guard list == .pictures else { return }
    header.count += 1
    header.nameByteCount += name.count
  }

  mutating func finish(folders: FolderStamps) {
    for index in 0..<folders.names.count { add(folders.names[index], to: .folders) }
    writePart()
    header.folderDigest = folders.digest
    write(withUnsafeBytes(of: header, Array.init), at: 0)
  }

  private mutating func writePart() {
    guard !part.isEmpty else { return }
    header.partCount += 1
    write(part, at: header.partCount)
    part.removeAll(keepingCapacity: true)
  }

  private mutating func write(_ bytes: [UInt8], at place: Int) {
    guard !hasFailed, place < Catalog.keyCount else { return }
    hasFailed = !file.write(
      [.init(table: .catalogs, key: key + place, bytes: bytes)], orInMemory: false)
    didWrite()
  }
}
