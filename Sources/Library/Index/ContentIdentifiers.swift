import Imaging
import Posix

/// Reads the identifiers that pair a live photo's files. The index remembers them, so that a large
/// roll costs a look at each file's status, and not at its headers.
struct ContentIdentifiers: Sendable {
  /// Keeps these rows apart from the shots' own, in the same table.
  private static let keyEnding: [UInt8] = [0]

  /// Nil reads every file.
  var index: IndexFile?
  var stop: Cancellation = Cancellation()

  /// A `LivePairs.Reader`. It blocks.
  func read(_ paths: [FilePath]) -> [Int] {
    guard !paths.isEmpty else { return [] }
    let keys: [Int] = paths.map { ShotRecord.key(for: FilePath(bytes: $0.bytes + Self.keyEnding)) }
    var stored = [ByteReader?](repeating: nil, count: paths.count)
    index?.read(.shots, keys: keys) { stored[$0] = ByteReader(Array($1)) }
    var changes: [IndexTables.Change] = []
    defer { index?.write(changes) }
    return paths.enumerated().map { place, path in
      guard !stop.isCancelled, let status = path.status else { return 0 }
      let version: Int = ShotRecord.version(of: path, status: status, sideFiles: [])
      if (try? stored[place]?.number()) == version, let known = try? stored[place]?.number() {
        return known
      }
      guard let file = try? OpenFile(opening: path) else { return 0 }
      let identifier: [UInt8]? =
        LivePairs.mayBeClip(path)
        ? MovieTags(file)?.value(of: .contentIdentifier)
        : EmbeddedTags(file).exif?.contentIdentifier
      let digest: Int =
        identifier.flatMap { $0.isEmpty ? nil : Digest.of($0.map(\.asciiLowercased)[...]) } ?? 0
      var row = ByteWriter()
      row.put(version, digest)
      changes.append(.init(table: .shots, key: keys[place], bytes: row.bytes))
      return digest
    }
  }
}
