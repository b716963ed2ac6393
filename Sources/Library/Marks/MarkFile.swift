import Glibc
import Posix

/// The marks on disk: one row for each marked picture.
struct MarkFile {
  enum Failure: Error, Equatable {
    case newerFormat
    case database(DatabaseError)
  }

  static let formatVersion: Int = 1

  private let database: Database

  /// Nil when the file holds no marks yet and isn't to be written.
  init?(_ path: FilePath, isWritable: Bool, lockSeconds: Double) throws(Failure) {
    let version: Int
    do throws(DatabaseError) {
      let database = try Database(path, isWritable: isWritable, lockSeconds: lockSeconds)
      self.database = database
      if isWritable, try database.number("PRAGMA user_version") == 0 {
        try database.transaction { () throws(DatabaseError) in try Self.create(in: database) }
      }
      version = try database.number("PRAGMA user_version")
      if version == Self.formatVersion, try !Self.hasTable(database) { throw .damaged }
    } catch {
      throw .database(error)
    }
    guard version <= Self.formatVersion else { throw .newerFormat }
    guard version >= 0 else { throw .database(.damaged) }
    if version == 0 { return nil }
  }

  private static func create(in database: Database) throws(DatabaseError) {
    // Another running copy may have been quicker.
    guard try database.number("PRAGMA user_version") == 0 else { return }
    guard try database.number("SELECT count(*) FROM sqlite_master") == 0 else { throw .damaged }
    try database.run(
      """
      CREATE TABLE marks (folder BLOB NOT NULL, name BLOB NOT NULL, PRIMARY KEY (folder, name))
      WITHOUT ROWID
      """)
    try database.run("PRAGMA user_version = \(formatVersion)")
  }

  private static func hasTable(_ database: Database) throws(DatabaseError) -> Bool {
    try database.number(
      "SELECT count(*) FROM pragma_table_info('marks') WHERE name IN ('folder', 'name')") == 2
  }

  func names(in folder: FilePath) throws(DatabaseError) -> Set<FilePath> {
    var names: Set<FilePath> = []
    try database.run("SELECT name FROM marks WHERE folder = ?", .bytes(folder.bytes)) {
      names.insert(FilePath(bytes: $0.bytes(0)))
    }
    return names
  }

  func contains(_ key: FileKey) throws(DatabaseError) -> Bool {
    var isFound = false
    try database.run(
      "SELECT 1 FROM marks WHERE folder = ? AND name = ?", .bytes(key.folder.bytes),
      .bytes(key.name.bytes)
    ) { _ in isFound = true }
    return isFound
  }

  /// The marks in a folder and in all below it.
  func keys(under folder: FilePath) throws(DatabaseError) -> [FileKey] {
    var keys: [FileKey] = []
    let inside: [UInt8] = folder.appending("").bytes
    // The byte after a slash is "0", so this range holds just the paths that go on with a slash.
    try database.run(
      "SELECT folder, name FROM marks WHERE folder = ? OR (folder >= ? AND folder < ?)",
      .bytes(folder.bytes), .bytes(inside), .bytes(inside.dropLast() + "0".utf8)
    ) {
      keys.append(FileKey(folder: FilePath(bytes: $0.bytes(0)), name: FilePath(bytes: $0.bytes(1))))
    }
    return keys
  }

  /// Sets and clears marks in one commit.
  func save(_ changes: [FileKey: Bool]) throws(DatabaseError) {
    try database.transaction { () throws(DatabaseError) in
      for (key, isMarked) in changes {
        try database.run(
          isMarked
            ? "INSERT OR IGNORE INTO marks (folder, name) VALUES (?, ?)"
            : "DELETE FROM marks WHERE folder = ? AND name = ?",
          .bytes(key.folder.bytes), .bytes(key.name.bytes))
      }
    }
  }
}
