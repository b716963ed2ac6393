import Model
import Posix

/// Keeps the dates taken from one run to the next. Whatever goes wrong here is only a miss.
final class DateCache {
  struct Entry: Equatable {
    /// Stands for the file's size and modification time.
    let version: Int
    /// Nil for a file that doesn't say when it was taken.
    let taken: LocalTime?
  }

  /// The format's version is in the name, so that different releases never share a file.
  static let fileName: String = "dates-1.sqlite"
  /// Rows of files that are gone are never removed. Past this size the whole cache starts afresh.
  private static let byteLimit: Int = 256 << 20

  private let path: FilePath?
  private let isWritable: Bool
  private var database: Database?

  init(folder: FilePath?, isWritable: Bool) {
    path = folder?.appending(Self.fileName)
    self.isWritable = isWritable
    if isWritable, path?.status?.st_size ?? 0 > Self.byteLimit { path?.unlink() }
  }

  static func version(of stamp: FileStamp) -> Int {
    (stamp.seconds &* 1_000_000_000 &+ stamp.nanoseconds) &* 1_000_003 &+ stamp.byteCount
  }

  /// By name.
  func entries(in folder: FilePath) -> [FilePath: Entry] {
    var entries: [FilePath: Entry] = [:]
    use { database throws(DatabaseError) in
      try database.run(
        "SELECT name, version, taken FROM dates WHERE folder = ?", .bytes(folder.bytes)
      ) {
        entries[FilePath(bytes: $0.bytes(0))] = Entry(
          version: $0.number(1), taken: LocalTime(rank: $0.number(2)))
      }
    }
    return entries
  }

  func save(_ entries: [(key: FileKey, entry: Entry)]) {
    guard isWritable, !entries.isEmpty else { return }
    use { database throws(DatabaseError) in
      try database.transaction { () throws(DatabaseError) in
        for (key, entry) in entries {
          try database.run(
            "INSERT OR REPLACE INTO dates VALUES (?, ?, ?, ?)", .bytes(key.folder.bytes),
            .bytes(key.name.bytes), .number(entry.version), .number(entry.taken?.rank ?? 0))
        }
      }
    }
  }

  private func use(_ body: (Database) throws(DatabaseError) -> Void) {
    guard let path else { return }
    do throws(DatabaseError) {
      if database == nil { database = try open(path) }
      try database.map(body)
    } catch {
      database = nil
      if isWritable, error.isDamage { path.unlink() }
    }
  }

  private func open(_ path: FilePath) throws(DatabaseError) -> Database {
    let database = try Database(path, isWritable: isWritable)
    guard isWritable else { return database }
    try database.run("PRAGMA synchronous = OFF")
    try database.run(
      """
      CREATE TABLE IF NOT EXISTS dates (folder BLOB NOT NULL, name BLOB NOT NULL,
        version INTEGER NOT NULL, taken INTEGER NOT NULL, PRIMARY KEY (folder, name)) WITHOUT ROWID
      """)
    return database
  }
}
