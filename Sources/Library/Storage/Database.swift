import CSQLite
import Glibc
import Posix

struct DatabaseError: Error, Equatable {
  /// SQLite's primary result code.
  let code: Int32

  static let damaged: DatabaseError = DatabaseError(code: SQLITE_CORRUPT)
  static let unavailable: DatabaseError = DatabaseError(code: SQLITE_CANTOPEN)

  /// Whether another program holds the lock.
  var isBusy: Bool { code == SQLITE_BUSY }
  /// Whether the cause lies outside the file, as with a full disk.
  var isPassing: Bool {
    [SQLITE_BUSY, SQLITE_FULL, SQLITE_IOERR, SQLITE_CANTOPEN, SQLITE_NOMEM].contains(code)
  }
  var isDamage: Bool { code == SQLITE_CORRUPT || code == SQLITE_NOTADB }
  var reason: String { String(cString: sqlite3_errstr(code)) }
}

/// A connection to an SQLite file, for one thread. Values are always bound, never spliced in.
///
/// It keeps SQLite's rollback journal: a write-ahead log would have even readers create files.
final class Database {
  enum Value {
    case number(Int)
    case bytes([UInt8])
  }

  /// Valid only during the call that is given it.
  struct Row {
    fileprivate let statement: OpaquePointer

    func number(_ column: Int32) -> Int { Int(sqlite3_column_int64(statement, column)) }

    func bytes(_ column: Int32) -> [UInt8] { Array(buffer(column)) }

    func buffer(_ column: Int32) -> UnsafeRawBufferPointer {
      let start: UnsafeRawPointer? = sqlite3_column_blob(statement, column)
      return UnsafeRawBufferPointer(
        start: start, count: start == nil ? 0 : Int(sqlite3_column_bytes(statement, column)))
    }
  }

  /// How long to wait for another running copy to finish writing.
  static let usualLockSeconds: Double = 10

  private var connection: OpaquePointer?
  private var statements: [String: OpaquePointer] = [:]

  /// When writable, the file and its folder are made if need be, for this user's eyes only. With no
  /// path, the database is in memory.
  init(_ path: FilePath?, isWritable: Bool, lockSeconds: Double = usualLockSeconds)
    throws(DatabaseError)
  {
    if isWritable, let path {
      path.parent.makeFolder()
      // Not `open`: closing any descriptor of a file drops this process's locks on it.
      _ = path.withCString { mknod($0, S_IFREG | 0o600, 0) }
    }
    let flags: Int32 =
      isWritable ? SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE : SQLITE_OPEN_READONLY
    try check(
      (path ?? FilePath(":memory:")).withCString {
        sqlite3_open_v2($0, &connection, flags | SQLITE_OPEN_NOMUTEX, nil)
      })
    sqlite3_busy_timeout(connection, Int32(lockSeconds * 1000))
  }

  deinit {
    for statement in statements.values { sqlite3_finalize(statement) }
    sqlite3_close(connection)
  }

  func run(_ query: String, _ values: Value..., eachRow: (Row) -> Void = { _ in })
    throws(DatabaseError)
  {
    let statement: OpaquePointer = try prepare(query)
    defer { sqlite3_reset(statement) }
    for (index, value): (Int32, Value) in zip(1..., values) {
      switch value {
      case .number(let number): try check(sqlite3_bind_int64(statement, index, Int64(number)))
      case .bytes(let bytes): try check(fv_sqlite_bind_bytes(statement, index, bytes, bytes.count))
      }
    }
    while true {
      let status: Int32 = sqlite3_step(statement)
      guard status == SQLITE_ROW else { return try check(status) }
      eachRow(Row(statement: statement))
    }
  }

  /// The first column of a query's last row.
  func number(_ query: String) throws(DatabaseError) -> Int {
    var number = 0
    try run(query) { number = $0.number(0) }
    return number
  }

  /// All of `body`'s changes are saved, or none, and all that it reads is of one moment.
  func transaction(isWriting: Bool = true, _ body: () throws(DatabaseError) -> Void)
    throws(DatabaseError)
  {
    try run(isWriting ? "BEGIN IMMEDIATE" : "BEGIN")
    do {
      try body()
      try run("COMMIT")
    } catch {
      try? run("ROLLBACK")
      throw error
    }
  }

  private func prepare(_ query: String) throws(DatabaseError) -> OpaquePointer {
    if let statement = statements[query] { return statement }
    var prepared: OpaquePointer?
    try check(sqlite3_prepare_v2(connection, query, -1, &prepared, nil))
    guard let statement = prepared else { throw DatabaseError(code: SQLITE_MISUSE) }
    statements[query] = statement
    return statement
  }

  private func check(_ status: Int32) throws(DatabaseError) {
    guard status == SQLITE_OK || status == SQLITE_DONE else { throw DatabaseError(code: status) }
  }
}
