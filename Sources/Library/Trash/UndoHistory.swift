import Posix

/// The trash steps that can be undone: those of this run, and on disk those of earlier ones.
final class UndoHistory {
  struct Step {
    /// Random, so that running copies never choose the same.
    var number: Int = .random(in: 1 ... .max)
    var shots: [TrashedShot] = []
  }

  static let formatVersion: Int = 1
  /// Older steps are forgotten. Their files stay in the trash.
  private static let stepLimit: Int = 5000

  private let path: FilePath?
  private var database: Database?
  /// The latest last.
  private var steps: [Step] = []
  /// The numbers of the steps that this run couldn't undo whole.
  private var failed: Set<Int> = []

  /// Touches nothing on disk.
  init(path: FilePath?) { self.path = path }

  /// Call it once the step's files have gone.
  func add(_ step: Step) { if !step.shots.isEmpty { steps.append(step) } }

  /// Saves a file that is about to go, and returns whether that worked. A row whose file never
  /// gets to the trash means nothing.
  func save(_ file: TrashedFile, of shot: FilePath, in step: Step) -> Bool {
    use(making: true) { database throws(DatabaseError) in
      try database.run(
        "INSERT INTO files VALUES (?, ?, ?, ?, ?, ?, ?, ?)", .number(step.number),
        .bytes(shot.bytes),
        .bytes(file.original.bytes), .bytes(file.file.bytes), .bytes(file.info.bytes),
        .number(file.stamp.byteCount), .number(file.stamp.seconds), .number(file.stamp.nanoseconds))
    } != nil
  }

  /// This run's steps come first, then the saved ones, and last those that have failed before.
  func next(fromHere here: (FilePath) -> Bool) -> Step? {
    steps.last ?? latestSaved(fromHere: here, passingOver: failed)
      ?? (failed.isEmpty ? nil : latestSaved(fromHere: here))
  }

  /// The latest step of any run that took a file from `here`, without what has left the trash.
  func latestSaved(fromHere here: (FilePath) -> Bool, passingOver: Set<Int> = []) -> Step? {
    var latest: Int?
    use { database throws(DatabaseError) in
      try database.run("SELECT * FROM files ORDER BY rowid DESC") { row in
        guard latest == nil, !passingOver.contains(row.number(0)),
          here(FilePath(bytes: row.bytes(2))) || here(FilePath(bytes: row.bytes(1))),
          Self.file(in: row).isInTrash
        else { return }
        latest = row.number(0)
      }
    }
    guard var step = latest.map({ Step(number: $0) }) else { return nil }
    use { database throws(DatabaseError) in
      try database.run("SELECT * FROM files WHERE step = ? ORDER BY rowid", .number(step.number)) {
        row in
        let (name, file) = (FilePath(bytes: row.bytes(1)), Self.file(in: row))
        guard file.isInTrash else { return }
        if step.shots.last?.name != name { step.shots.append(TrashedShot(name: name, files: [])) }
        step.shots[step.shots.count - 1].files.append(file)
      }
    }
    return step.shots.isEmpty ? nil : step
  }

  /// One of this run, unless all its shots have been restored.
  func step(_ number: Int) -> Step? { steps.last { $0.number == number } }

  /// Every shot that was taken from `here` and is still in the trash, the latest first.
  func allShots(fromHere here: (FilePath) -> Bool) -> [TrashedShot] {
    var saved: [(step: Int, shot: TrashedShot)] = []
    use { database throws(DatabaseError) in
      try database.run("SELECT * FROM files ORDER BY rowid") { row in
        let (name, file) = (FilePath(bytes: row.bytes(1)), Self.file(in: row))
        guard here(file.original) || here(name), file.isInTrash else { return }
        if saved.last?.step != row.number(0) || saved.last?.shot.name != name {
          saved.append((row.number(0), TrashedShot(name: name, files: [])))
        }
        saved[saved.count - 1].shot.files.append(file)
      }
    }
    let own: [TrashedShot] = steps.flatMap(\.shots).filter {
      here($0.name) && $0.files[0].isInTrash
    }
    var seen: Set<FilePath> = []
    return (saved.map(\.shot) + own).reversed().filter { seen.insert($0.files[0].file).inserted }
  }

  /// For a shot that has been restored by itself. Its saved rows mean nothing once it has left.
  func forget(_ shot: TrashedShot) {
    for place in steps.indices {
      steps[place].shots.removeAll { $0.files[0].file == shot.files[0].file }
    }
    steps.removeAll(where: \.shots.isEmpty)
  }

  /// A step that left something in the trash can be tried again.
  func finish(_ step: Step, isWhole: Bool) {
    steps.removeAll { $0.number == step.number }
    guard isWhole else { return failed.formUnion([step.number]) }
    use { database throws(DatabaseError) in
      try database.run("DELETE FROM files WHERE step = ?", .number(step.number))
    }
  }

  private static func file(in row: Database.Row) -> TrashedFile {
    TrashedFile(
      original: FilePath(bytes: row.bytes(2)), file: FilePath(bytes: row.bytes(3)),
      info: FilePath(bytes: row.bytes(4)),
      stamp: FileStamp(byteCount: row.number(5), seconds: row.number(6), nanoseconds: row.number(7))
    )
  }

  /// Nil on any failure. A damaged file is given up, since the trash's own info files remain.
  @discardableResult
  private func use(making: Bool = false, _ body: (Database) throws(DatabaseError) -> Void) -> Void?
  {
    guard let path, making || path.status != nil else { return nil }
    do throws(DatabaseError) {
      if database == nil { database = try Self.open(path) }
      return try database.map(body)
    } catch {
      database = nil
      if error.isDamage { path.unlink() }
      return nil
    }
  }

  /// Nil for a newer format, which is left alone.
  private static func open(_ path: FilePath) throws(DatabaseError) -> Database? {
    let database = try Database(path, isWritable: true, lockSeconds: 2)
    guard try database.number("PRAGMA user_version") <= formatVersion else { return nil }
    // There is a commit for each file. These survive a kill, and like the trash's own info files
    // don't wait for the disk.
    try database.run("PRAGMA synchronous = OFF")
    try database.run("PRAGMA journal_mode = PERSIST")
    try database.transaction { () throws(DatabaseError) in
      if try database.number("PRAGMA user_version") == 0 {
        try database.run(
          """
          CREATE TABLE files (step INTEGER NOT NULL, shot BLOB NOT NULL, original BLOB NOT NULL,
            file BLOB NOT NULL, info BLOB NOT NULL, size INTEGER NOT NULL,
            seconds INTEGER NOT NULL, nanoseconds INTEGER NOT NULL)
          """)
        try database.run("CREATE INDEX steps ON files (step)")
        try database.run("PRAGMA user_version = \(formatVersion)")
      }
      try database.run(
        """
        DELETE FROM files WHERE step IN
          (SELECT step FROM files GROUP BY step ORDER BY max(rowid) DESC LIMIT -1 OFFSET ?)
        """, .number(stepLimit))
    }
    return database
  }
}
