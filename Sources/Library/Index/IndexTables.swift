import Posix

/// One SQLite database of the index. Each row is a key, some bytes and a checksum of both, since
/// SQLite itself notices damage only to its own structure.
struct IndexTables {
  enum Table: Int, CaseIterable {
    /// `ShotRecord`s, by path.
    case shots
    /// The two sizes of a miniature, by ticket.
    case swatches, squares
    /// The parts of `Catalog`s.
    case catalogs

    fileprivate var name: String { ["shots", "swatches", "squares", "catalogs"][rawValue] }
  }

  struct Change {
    let table: Table
    let key: Int
    /// Nil removes the row.
    let bytes: [UInt8]?
  }

  /// Keys that are at most this far apart are read in one sweep.
  private static let sweepGap: Int = 8

  private let database: Database

  /// With no path, it is in memory.
  init(_ path: FilePath?, isWritable: Bool, lockSeconds: Double = 0) throws(DatabaseError) {
    database = try Database(path, isWritable: isWritable, lockSeconds: lockSeconds)
    guard isWritable else { return }
    try database.run("PRAGMA synchronous = OFF")
    try database.run("PRAGMA page_size = 16384")
    for table in Table.allCases {
      try database.run(
        "CREATE TABLE IF NOT EXISTS \(table.name) (key INTEGER PRIMARY KEY, sum INTEGER, bytes BLOB)"
      )
    }
  }

  /// Gives `found` the position and bytes of each of `keys`, which ascend, that has a sound row.
  func read(_ table: Table, keys: [Int], found: (Int, UnsafeRawBufferPointer) -> Void)
    throws(DatabaseError)
  {
    let query = "SELECT key, sum, bytes FROM \(table.name) WHERE key BETWEEN ? AND ?"
    try database.transaction(isWriting: false) { () throws(DatabaseError) in
      var next = 0
      while next < keys.count {
        var end: Int = next + 1
        while end < keys.count, UInt(bitPattern: keys[end] &- keys[end - 1]) <= Self.sweepGap {
          end += 1
        }
        try database.run(query, .number(keys[next]), .number(keys[end - 1])) { row in
          let key: Int = row.number(0)
          while next < end, keys[next] <= key {
            if keys[next] == key {
              let bytes: UnsafeRawBufferPointer = row.buffer(2)
              if row.number(1) == Self.sum(of: bytes, key: key, in: table) { found(next, bytes) }
            }
            next += 1
          }
        }
        next = end
      }
    }
  }

  /// In one commit.
  func write(_ changes: [Change]) throws(DatabaseError) {
    let queries: [(put: String, remove: String)] = Table.allCases.map {
      ("INSERT OR REPLACE INTO \($0.name) VALUES (?, ?, ?)", "DELETE FROM \($0.name) WHERE key = ?")
    }
    try database.transaction { () throws(DatabaseError) in
      for change in changes {
        let (put, remove) = queries[change.table.rawValue]
        guard let bytes = change.bytes else {
          try database.run(remove, .number(change.key))
          continue
        }
        let sum: Int = bytes.withUnsafeBytes { Self.sum(of: $0, key: change.key, in: change.table) }
        try database.run(put, .number(change.key), .number(sum), .bytes(bytes))
      }
    }
  }

  private static func sum(of bytes: UnsafeRawBufferPointer, key: Int, in table: Table) -> Int {
    Digest.of(bytes, seed: key) &+ table.rawValue
  }
}
