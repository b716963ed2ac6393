import Glibc
import Imaging
import Model
import Posix

/// Which pictures are marked. Marks that can't or mustn't be saved last for this run.
final class MarkStore {
  /// A mark going from one name to another.
  struct Move {
    var from: FilePath
    var to: FilePath
    var isFolder: Bool = false
    /// Whether the old name stays marked too.
    var leavesCopy: Bool = false
  }

  /// The file is there, or may be, and can't be used. The user has been told why.
  struct Unavailable: Error {}

  /// In place of a folder, which always starts with a slash.
  private static let builtIn: FilePath = FilePath("builtin")
  /// Up to this many pictures are looked up one by one, instead of by whole folders.
  private static let fewCount: Int = 64

  /// Set when saved marks couldn't be read, so that some keepers may have been shown unmarked.
  var hasMissedMarks: Bool = false
  /// True while there are marks for which another try is worth making.
  private(set) var hasFailedToSave: Bool = false
  private let path: FilePath?
  private let isWritable: Bool
  private let lockSeconds: Double
  private let complain: (String) -> Void
  private var file: MarkFile?
  /// Tells the file that was found damaged from one that another running copy put in its place.
  private var openedInode: ino_t?
  private var isRefused: Bool = false
  private var unsaved: [FileKey: Bool] = [:]
  private var lastComplaint: String?

  /// Touches nothing on disk. `complain` is given one line for the user.
  init(
    path: FilePath?, isWritable: Bool, lockSeconds: Double = Database.usualLockSeconds,
    complain: @escaping (String) -> Void
  ) {
    self.path = path
    self.isWritable = isWritable
    self.lockSeconds = lockSeconds
    self.complain = complain
  }

  func marked<Picture>(among pictures: [Picture], location: (Picture) -> Location) -> [Picture] {
    guard !pictures.isEmpty else { return [] }
    var maker = FileKey.Maker()
    func filter(isSaved: (FileKey) throws(DatabaseError) -> Bool) throws(DatabaseError) -> [Picture]
    {
      var found: [Picture] = []
      for picture in pictures {
        let key: FileKey = Self.key(for: location(picture), &maker)
        if let isMarked = unsaved[key] {
          if isMarked { found.append(picture) }
        } else if try isSaved(key) {
          found.append(picture)
        }
      }
      return found
    }
    let found: [Picture]? = try? read { file throws(DatabaseError) in
      guard pictures.count > Self.fewCount else { return try filter(isSaved: file.contains) }
      var saved: [FilePath: Set<FilePath>] = [:]
      return try filter { key throws(DatabaseError) in
        if saved[key.folder] == nil { saved[key.folder] = try file.names(in: key.folder) }
        return saved[key.folder]?.contains(key.name) == true
      }
    }
    return found ?? (unsaved.isEmpty ? [] : (try? filter { _ in false }) ?? [])
  }

  /// Every marked file on this machine, read afresh, since another running copy may have saved more.
  func allMarkedFiles() throws(Unavailable) -> [FilePath] {
    file = nil
    let saved: [FileKey]? = try read { file throws(DatabaseError) in
      try file.keys(under: FilePath("/"))
    }
    return ((saved ?? []).filter { unsaved[$0] == nil } + unsaved.filter(\.value).keys)
      .filter(\.folder.isAbsolute).map(\.path)
  }

  /// In one commit.
  func set(_ marks: [Location: Bool]) {
    var maker = FileKey.Maker()
    for (location, isMarked) in marks { unsaved[Self.key(for: location, &maker)] = isMarked }
    save()
  }

  /// Takes marks along with renamed files and folders, in one commit. A marked file that is
  /// replaced stays marked.
  func follow(_ moves: [Move]) {
    var maker = FileKey.Maker()
    for move in moves {
      let (old, new) = (maker.key(for: move.from), maker.key(for: move.to))
      let inside: [FileKey] =
        move.isFolder
        ? unsaved.keys
          + ((try? read { file throws(DatabaseError) in try file.keys(under: old.path) }) ?? [])
        : []
      let pairs: [(from: FileKey, to: FileKey)] =
        [(old, new)]
        + inside.compactMap { key in
          key.path.moved(from: old.path, to: new.path).map {
            (key, FileKey(folder: $0.parent, name: key.name))
          }
        }
      for pair in pairs where isMarked(pair.from) {
        unsaved[pair.from] = move.leavesCopy
        unsaved[pair.to] = true
      }
    }
    if !moves.isEmpty { save() }
  }

  private func isMarked(_ key: FileKey) -> Bool {
    unsaved[key] ?? (try? read { file throws(DatabaseError) in try file.contains(key) }) ?? false
  }

  /// What fails is tried again with the next change.
  func save() {
    guard isWritable else { return }
    let changes: [FileKey: Bool] = unsaved.filter { $0.key.folder != Self.builtIn }
    guard !changes.isEmpty else { return }
    do {
      let done: Void? = try use(toSave: changes.values.contains(true)) {
        file throws(DatabaseError) in try file.save(changes)
      }
      hasFailedToSave = false
      guard done != nil else { return }
    } catch {
      hasFailedToSave = !isRefused
      return
    }
    unsaved = unsaved.filter { $0.key.folder == Self.builtIn }
    lastComplaint = nil
  }

  private static func key(for location: Location, _ maker: inout FileKey.Maker) -> FileKey {
    switch location {
    case .file(let path): maker.key(for: path)
    case .remote(let address): FileKey(folder: MarkFile.web, name: FilePath(address))
    case .builtIn(let name): FileKey(folder: builtIn, name: FilePath(name))
    }
  }

  // MARK: The file

  private func read<Value>(_ body: (MarkFile) throws(DatabaseError) -> Value) throws(Unavailable)
    -> Value?
  {
    do {
      return try use(body)
    } catch {
      hasMissedMarks = true
      throw error
    }
  }

  /// Nil when there is no file yet. Only a mark to save makes one.
  private func use<Value>(
    toSave: Bool = false, mayRecover: Bool = true, _ body: (MarkFile) throws(DatabaseError) -> Value
  ) throws(Unavailable) -> Value? {
    guard !isRefused else { throw Unavailable() }
    guard let path, file != nil || toSave || !path.isKnownToBeMissing else { return nil }
    if file == nil { openedInode = path.status?.st_ino }
    do throws(MarkFile.Failure) {
      if file == nil { file = try MarkFile(path, isWritable: isWritable, lockSeconds: lockSeconds) }
      do throws(DatabaseError) { return try file.map(body) } catch { throw .database(error) }
    } catch .database(let error) {
      // The next use opens the file afresh, in case another running copy has replaced it.
      file = nil
      guard error.isDamage, mayRecover else {
        say("Can't \(toSave ? "save" : "read") the marks: \(error.reason)")
        throw Unavailable()
      }
      hasMissedMarks = true
      if openedInode == nil || openedInode == path.status?.st_ino { setAside(path) }
      return try use(toSave: toSave, mayRecover: false, body)
    } catch {
      isRefused = true
      say("The marks were saved by a newer Fluidview, so new ones won't be kept")
      throw Unavailable()
    }
  }

  private func setAside(_ path: FilePath) {
    for number in 1...1000 where isWritable {
      let aside = FilePath(bytes: path.bytes + ".damaged-\(number)".utf8)
      do {
        try SafeRename().move(path, to: aside)
        return say("The marks file was damaged, and is kept as \(aside.text)")
      } catch {
        if error.code != EEXIST { break }
      }
    }
    isRefused = true
    say("The marks file is damaged, so new marks won't be kept")
  }

  private func say(_ text: String) {
    if text != lastComplaint { complain(text) }
    lastComplaint = text
  }
}
