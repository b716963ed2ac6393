import Glibc
import Model
import Posix

/// What a look at the disk found, which is where watching starts from.
struct FileScan: Sendable {
  /// Nil for a list of files, whose names are absolute and in the order given.
  private(set) var folder: FilePath?
  private(set) var isRecursive: Bool = false
  var names: NameList = NameList()
  /// Absolute, and in no order. A recursive scan has none.
  private(set) var subfolders: [FilePath] = []
  private var companionNames: NameList = NameList()
  /// When the scan began, in seconds since 1970 on the clock that stamps files.
  let time: Double = {
    var now = timespec()
    clock_gettime(CLOCK_REALTIME_COARSE, &now)
    return Double(now.tv_sec) + Double(now.tv_nsec) / 1e9
  }()

  /// Nothing has been found yet.
  init(folder: FilePath?, isRecursive: Bool = false) {
    self.folder = folder
    self.isRecursive = isRecursive
  }

  init(listing folder: FilePath, isRecursive: Bool, willList: (FilePath) -> Void = { _ in })
    throws(SourceError)
  {
    self.init(folder: folder, isRecursive: isRecursive)
    let scan = try FolderScan(folder, recursive: isRecursive, willList: willList)
    (names, companionNames) = (scan.names, scan.companionNames)
    subfolders = isRecursive ? [] : scan.subfolderNames.map { folder.appending($0.bytes) }
  }

  /// What `names` are relative to.
  var base: FilePath { folder ?? FilePath("") }
  /// The folders that hold the pictures.
  var parents: Set<FilePath> { Set(names.paths(in: base).lazy.map(\.parent)) }

  /// The raw files and sidecars, relative to `base`. For a list, this reads its files' folders.
  func findCompanions() -> NameList {
    guard folder == nil else { return companionNames }
    var found = NameList()
    for parent in parents.sorted(by: { $0.bytes.lexicographicallyPrecedes($1.bytes) }) {
      for file in parent.files(where: { FileNameHint(name: $0).isCompanion }) {
        found.append(file.bytes)
      }
    }
    return found
  }

  func contents(title: String) -> Contents {
    Contents(title: title, count: names.count) { [base, names] in
      Asset(.file(base.appending(names[$0])))
    }
  }
}

extension FilePath {
  /// The regular files of this folder, and links to such, whose names are wanted.
  func files(where isWanted: (UnsafeBufferPointer<UInt8>) -> Bool) -> [FilePath] {
    var found: [FilePath] = []
    OpenFolder(self)?.forEachEntry { name, kind in
      guard isWanted(name) else { return }
      let path: FilePath = appending(name)
      if kind == .file || (kind == .link && path.status?.isRegularFile == true) {
        found.append(path)
      }
    }
    return found
  }
}
