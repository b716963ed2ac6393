import Imaging
import Model
import Posix

/// Reads files' `Clues`. The index remembers them, so that a large roll costs a look at each file's
/// status, and not at its headers.
struct ClueReader: Sendable {
  /// Keeps these rows apart from the shots' own, in the same table.
  private static let keyEnding: [UInt8] = [0]

  /// Nil reads every file.
  var index: IndexFile?
  var stop: Cancellation = Cancellation()

  /// Blocks.
  func read(_ paths: [FilePath]) -> [Clues] {
    guard !paths.isEmpty else { return [] }
    let keys: [Int] = paths.map { ShotRecord.key(for: FilePath(bytes: $0.bytes + Self.keyEnding)) }
    var stored = [ByteReader?](repeating: nil, count: paths.count)
    index?.read(.shots, keys: keys) { stored[$0] = ByteReader(Array($1)) }
    var changes: [IndexTables.Change] = []
    defer { index?.write(changes) }
    return paths.enumerated().map { place, path in
      guard !stop.isCancelled, let status = path.status else { return Clues() }
      guard status.st_size > 0 else { return Clues(isEmpty: true) }
      let version: Int = ShotRecord.version(of: path, status: status, sideFiles: [])
      if (try? stored[place]?.number()) == version, let identifier = try? stored[place]?.number(),
        let instant = try? stored[place]?.number()
      {
        return Clues(identifier: identifier, instant: instant)
      }
      guard let file = try? OpenFile(opening: path) else { return Clues() }
      let clues: Clues = Self.clues(in: file)
      var row = ByteWriter()
      row.put(version, clues.identifier, clues.instant)
      changes.append(.init(table: .shots, key: keys[place], bytes: row.bytes))
      return clues
    }
  }

  /// Of a video's dates, only Apple's outlives an edit.
  private static func clues(in file: OpenFile) -> Clues {
    let movie: MovieTags? = FileNameHint(file.path) == .video ? MovieTags(file) : nil
    let exif: EXIF? = movie == nil ? EmbeddedTags(file).exif : nil
    let identifier: [UInt8] = movie?.value(of: .contentIdentifier) ?? exif?.contentIdentifier ?? []
    let date: ShotDate? =
      movie?.text(.creationDate).flatMap(ShotDate.init(containerText:))
      ?? exif.flatMap(ShotDate.init)
    return Clues(
      identifier: identifier.isEmpty ? 0 : Digest.of(identifier.map(\.asciiLowercased)[...]),
      instant: date?.instant ?? 0)
  }
}
