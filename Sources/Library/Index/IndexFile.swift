import Glibc
import Posix

/// The index, for any thread. What the disk can't or mustn't take is kept in memory, and whatever
/// else goes wrong is only a miss.
final class IndexFile: Sendable {
  private struct State {
    var disk: IndexTables?
    /// Tells the file that was found damaged from one that another running copy put in its place.
    var inode: ino_t?
    var memory: IndexTables?
    var squareBytesInMemory: Int = 0
    var restartCount: Int = 0
    var failure: String?
    var lastTicket: Int = .random(in: 0..<1 << 62)
  }

  /// The format's version is in the name, so that different releases never share a file.
  static let name: String = "index-2.sqlite"
  /// What earlier releases kept in its place.
  private static let earlierNames: [String] = ["dates-1.sqlite", "index-1.sqlite"]
  /// Rows of files that are gone stay, since a drive may come back. Past this the index starts afresh.
  private static let byteLimit: Int = 4 << 30
  /// Past this, a miniature in memory is only its swatch.
  private static let squareBytesLimit: Int = 32 << 20
  /// A file that is found damaged more often than this in one run is given up on.
  private static let restartLimit: Int = 3

  let path: FilePath?
  private let isWritable: Bool
  private let lockSeconds: Double
  private let state: Monitor<State> = Monitor(State())

  /// Touches nothing on disk. Another running copy's lock is waited on for `lockSeconds`.
  init(folder: FilePath?, isWritable: Bool, lockSeconds: Double) {
    self.lockSeconds = lockSeconds
    path = folder?.appending(Self.name)
    self.isWritable = isWritable
  }

  /// Goes up whenever the file was damaged or removed, and all that was in it is lost.
  var restartCount: Int { state.withLock { $0.restartCount } }
  /// Why something could only be kept in memory.
  var failure: String? { state.withLock { $0.failure } }
  var hasDroppedSquares: Bool { state.withLock { $0.squareBytesInMemory > Self.squareBytesLimit } }

  /// A key for a new miniature, which no other run will use. They ascend, so that the miniatures of
  /// neighbouring pictures lie together.
  func newTicket() -> Int {
    state.withLock {
      $0.lastTicket += 1
      return $0.lastTicket
    }
  }

  /// Calls `found`, under a lock, with the position and bytes of each key that has a row. False
  /// when the others may be there after all, and only can't be read just now.
  @discardableResult
  func read(_ table: IndexTables.Table, keys: [Int], found: (Int, UnsafeRawBufferPointer) -> Void)
    -> Bool
  {
    var missing: [Int] = keys.indices.sorted { keys[$0] < keys[$1] }
    func read(from tables: IndexTables) throws(DatabaseError) {
      defer { missing.removeAll { $0 < 0 } }
      try tables.read(table, keys: missing.map { keys[$0] }) {
        found(exchange(&missing[$0], with: -1), $1)
      }
    }
    return state.withLock { state in
      if let memory = state.memory { try? read(from: memory) }
      return missing.isEmpty || useDisk(&state, toWrite: false, read)?.isBusy != true
    }
  }

  /// Returns whether it is on the disk.
  @discardableResult func write(_ changes: [IndexTables.Change], orInMemory: Bool = true) -> Bool {
    guard !changes.isEmpty else { return true }
    return state.withLock { state in
      func attempt() -> DatabaseError? {
        useDisk(&state, toWrite: true) { tables throws(DatabaseError) in try tables.write(changes) }
      }
      var error: DatabaseError? = isWritable ? attempt() : .unavailable
      if isWritable, error?.isPassing == false { error = attempt() }
      guard let error else {
        // What is in memory is read first, so it mustn't outlive its replacement.
        try? state.memory?.write(changes.map { .init(table: $0.table, key: $0.key, bytes: nil) })
        return true
      }
      state.failure = error.reason
      guard orInMemory else { return false }
      if state.memory == nil { state.memory = try? IndexTables(nil, isWritable: true) }
      let kept: [IndexTables.Change] = changes.filter {
        guard $0.table == .squares, let bytes = $0.bytes else { return true }
        state.squareBytesInMemory += bytes.count
        return state.squareBytesInMemory <= Self.squareBytesLimit
      }
      try? state.memory?.write(kept)
      return false
    }
  }

  /// Returns what went wrong. Only writing makes a file.
  private func useDisk(
    _ state: inout State, toWrite: Bool, _ body: (IndexTables) throws(DatabaseError) -> Void
  ) -> DatabaseError? {
    guard let path, state.restartCount <= Self.restartLimit else { return .unavailable }
    do throws(DatabaseError) {
      if state.disk == nil {
        if isWritable { clearWay(to: path) }
        guard path.status?.isRegularFile ?? toWrite else { return .unavailable }
        defer { state.inode = path.status?.st_ino }
        state.disk = try IndexTables(path, isWritable: isWritable, lockSeconds: lockSeconds)
      }
      try state.disk.map(body)
      return nil
    } catch {
      if error.isBusy { return error }
      state.disk = nil
      let isSameFile: Bool = path.status?.st_ino == state.inode
      guard isWritable, !error.isPassing || !isSameFile else { return error }
      if isSameFile { remove(path) }
      state.restartCount += 1
      return error
    }
  }

  /// A folder with something in it isn't ours to remove.
  private func clearWay(to path: FilePath) {
    guard let status = path.status else {
      for name in Self.earlierNames { path.parent.appending(name).unlink() }
      return
    }
    if status.isFolder { _ = path.withCString(rmdir) }
    if !status.isRegularFile || status.st_size > Self.byteLimit { remove(path) }
  }

  private func remove(_ path: FilePath) {
    for ending in ["-journal", "-wal", "-shm", ""] {
      FilePath(bytes: path.bytes + ending.utf8).unlink()
    }
  }
}
