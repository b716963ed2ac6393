import Glibc
import Imaging
import Model
import Posix

/// Which pictures are marked. Marks that can't or mustn't be saved last for this run.
final class MarkStore {
  /// In place of a folder, which always starts with a slash.
  private static let web: FilePath = FilePath("")
  private static let builtIn: FilePath = FilePath("builtin")
  /// Up to this many pictures are looked up one by one, instead of by whole folders.
  private static let fewCount: Int = 64

  private let path: FilePath?
  private let isWritable: Bool
  private let complain: (String) -> Void
  private var file: MarkFile?
  /// Tells the file that was found damaged from one that another running copy put in its place.
  private var openedInode: ino_t?
  private var isRefused: Bool = false
  private var unsaved: [FileKey: Bool] = [:]
  private var lastComplaint: String?

  /// Touches nothing on disk. `complain` is given one line for the user.
  init(path: FilePath?, isWritable: Bool, complain: @escaping (String) -> Void) {
    self.path = path
    self.isWritable = isWritable
    self.complain = complain
  }

  func marked<Picture>(among pictures: [Picture], source: (Picture) -> Location) -> [Picture] {
    guard !pictures.isEmpty, !unsaved.isEmpty || use({ _ in true }) == true else { return [] }
    var maker = FileKey.Maker()
    var saved: [FilePath: Set<FilePath>] = [:]
    return pictures.filter {
      let key: FileKey = Self.key(for: source($0), &maker)
      guard pictures.count > Self.fewCount, unsaved[key] == nil else { return isMarked(key) }
      if saved[key.folder] == nil {
        saved[key.folder] =
          use { file throws(DatabaseError) in try file.names(in: key.folder) } ?? []
      }
      return saved[key.folder]?.contains(key.name) == true
    }
  }

  func set(_ sources: [Location], isMarked: Bool) {
    var maker = FileKey.Maker()
    for source in sources { unsaved[Self.key(for: source, &maker)] = isMarked }
    save()
  }

  /// Takes marks along with renamed files and folders, in one commit. A marked file that is
  /// replaced stays marked.
  func follow(_ renames: [FolderChanges.Rename]) {
    var maker = FileKey.Maker()
    for rename in renames {
      let (old, new): (FileKey, FileKey) = (maker.key(for: rename.from), maker.key(for: rename.to))
      let inside: [FileKey] =
        rename.isFolder
        ? unsaved.keys
          + (use { file throws(DatabaseError) in try file.keys(under: old.path) } ?? []) : []
      let moves: [(from: FileKey, to: FileKey)] =
        [(old, new)]
        + inside.compactMap { key in
          key.path.moved(from: old.path, to: new.path).map {
            (key, FileKey(folder: $0.parent, name: key.name))
          }
        }
      for move in moves where isMarked(move.from) {
        unsaved[move.from] = false
        unsaved[move.to] = true
      }
    }
    if !renames.isEmpty { save() }
  }

  private func isMarked(_ key: FileKey) -> Bool {
    unsaved[key] ?? use { file throws(DatabaseError) in try file.contains(key) } ?? false
  }

  /// What fails is tried again with the next change.
  private func save() {
    guard isWritable else { return }
    let changes: [FileKey: Bool] = unsaved.filter { $0.key.folder != Self.builtIn }
    guard !changes.isEmpty,
      use(
        toSave: changes.values.contains(true),
        { file throws(DatabaseError) in try file.save(changes) }) != nil
    else { return }
    unsaved = unsaved.filter { $0.key.folder == Self.builtIn }
    lastComplaint = nil
  }

  private static func key(for source: Location, _ maker: inout FileKey.Maker) -> FileKey {
    switch source {
    case .file(let path): maker.key(for: path)
    case .remote(let address): FileKey(folder: web, name: FilePath(address))
    case .builtIn(let name): FileKey(folder: builtIn, name: FilePath(name))
    }
  }

  // MARK: The file

  /// Nil when there is no file to use. Only a mark to save makes one.
  private func use<Value>(
    toSave: Bool = false, mayRecover: Bool = true, _ body: (MarkFile) throws(DatabaseError) -> Value
  ) -> Value? {
    guard let path, !isRefused, file != nil || toSave || path.status != nil
    else { return nil }
    if file == nil { openedInode = path.status?.st_ino }
    do throws(MarkFile.Failure) {
      if file == nil { file = try MarkFile(path, isWritable: isWritable) }
      do throws(DatabaseError) { return try file.map(body) } catch { throw .database(error) }
    } catch .database(let error) {
      // The next use opens the file afresh, in case another running copy has replaced it.
      file = nil
      guard error.isDamage, mayRecover else {
        say("Can't \(toSave ? "save" : "read") the marks: \(error.reason)")
        return nil
      }
      if openedInode == nil || openedInode == path.status?.st_ino { setAside(path) }
      return use(toSave: toSave, mayRecover: false, body)
    } catch {
      isRefused = true
      say("The marks were saved by a newer Fluidview, so new ones won't be kept")
      return nil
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
