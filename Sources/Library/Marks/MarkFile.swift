import Glibc
import Posix
import Web

/// The marks on disk: one row for each marked picture.
struct MarkFile {
  enum Failure: Error, Equatable {
    case newerFormat
    case database(DatabaseError)
  }

  static let formatVersion: Int = 1
  /// In place of a folder, which always starts with a slash, for a picture on the web.
  static let web: FilePath = FilePath("")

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
    // What is left undone is tried again at the next opening, and until then is read as it is.
    if isWritable { try? removeLogins() }
  }

  /// Web addresses were once saved with their user and password. Those are wiped from the file.
  private func removeLogins() throws(DatabaseError) {
    let old: [[UInt8]] = try addressesWithLogins()
    guard !old.isEmpty else { return }
    try database.run("PRAGMA secure_delete = ON")
    var changes: [FileKey: Bool] = [:]
    for address in old {
      changes[FileKey(folder: Self.web, name: FilePath(bytes: address))] = false
      changes[FileKey(folder: Self.web, name: Self.withoutLogin(address))] = true
    }
    try save(changes)
    // Rows that were deleted long ago may linger in free pages.
    try database.run("VACUUM")
  }

  private func addressesWithLogins() throws(DatabaseError) -> [[UInt8]] {
    var found: [[UInt8]] = []
    try database.run(
      "SELECT name FROM marks WHERE folder = ? AND instr(name, x'40')", .bytes(Self.web.bytes)
    ) {
      if Self.withoutLogin($0.bytes(0)).bytes != $0.bytes(0) { found.append($0.bytes(0)) }
    }
    return found
  }

  private static func withoutLogin(_ address: [UInt8]) -> FilePath {
    let text = String(decoding: address, as: UTF8.self)
    return FilePath(WebAddress(text)?.text ?? Logins.hidden(inFaulty: text))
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
    if folder == Self.web { names.formUnion(try addressesWithLogins().map(Self.withoutLogin)) }
    return names
  }

  func contains(_ key: FileKey) throws(DatabaseError) -> Bool {
    var isFound = false
    try database.run(
      "SELECT 1 FROM marks WHERE folder = ? AND name = ?", .bytes(key.folder.bytes),
      .bytes(key.name.bytes)
    ) { _ in isFound = true }
    guard !isFound, key.folder == Self.web else { return isFound }
    return try addressesWithLogins().contains { Self.withoutLogin($0) == key.name }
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
