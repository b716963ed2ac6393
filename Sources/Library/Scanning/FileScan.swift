import Glibc
import Model
import Posix

/// What a look at the disk found, which is where watching starts from.
struct FileScan: Sendable {
  /// The folders that were asked for. A list of files has none, and its names are absolute and in
  /// the order given. Only a recursive scan has several.
  let tops: [FilePath]
  /// What `names` are relative to: the deepest folder that is or holds each of the tops.
  let base: FilePath
  private(set) var isRecursive: Bool = false
  var names: NameList = NameList()
  /// Absolute, and in no order. A recursive scan has none.
  private(set) var subfolders: [FilePath] = []
  private var companionNames: NameList = NameList()
  private(set) var folders: FolderStamps = FolderStamps()
  private(set) var hasLinkedFolders: Bool = false
  /// Whether it is what an earlier run found.
  private(set) var isRemembered: Bool = false
  /// When the scan began, in seconds since 1970 on the clock that stamps files.
  let time: Double = {
    var now = timespec()
    clock_gettime(CLOCK_REALTIME_COARSE, &now)
    return Double(now.tv_sec) + Double(now.tv_nsec) / 1e9
  }()

  /// Nothing has been found yet.
  init(tops: [FilePath], isRecursive: Bool = false) {
    self.tops = tops
    self.isRecursive = isRecursive
    var base: FilePath = tops.first ?? FilePath("")
    while !tops.allSatisfy({ $0.isWithin(base) }) { base = base.parent }
    self.base = base
  }

  /// One folder has to be readable. Of several, any may be missing.
  init(listing tops: [FilePath], isRecursive: Bool, willList: (FilePath) -> Void = { _ in })
    throws(SourceError)
  {
    self.init(tops: tops, isRecursive: isRecursive)
    let scan: FolderScan =
      tops.count == 1
      ? try FolderScan(base, recursive: isRecursive, willList: willList)
      : FolderScan(base, tops: tops, willList: willList)
    (names, companionNames) = (scan.names, scan.companionNames)
    (folders, hasLinkedFolders) = (scan.folders, scan.hasLinkedFolders)
    subfolders = isRecursive ? [] : scan.subfolderNames.map { base.appending($0.bytes) }
  }

  init(
    remembering tops: [FilePath], names: NameList, companionNames: NameList, folders: FolderStamps
  ) {
    self.init(tops: tops, isRecursive: true)
    (self.names, self.companionNames, self.folders) = (names, companionNames, folders)
    isRemembered = true
  }

  /// Whether checking it against the disk should wait until the first screen has been drawn.
  var isLarge: Bool { names.count > 5000 }
  var isList: Bool { tops.isEmpty }
  /// The folders that hold the pictures.
  var parents: Set<FilePath> { Set(names.paths(in: base).lazy.map(\.parent)) }

  /// Whether a scan would come across this path, to judge by its names.
  func reaches(_ path: FilePath) -> Bool {
    tops.contains { top in
      guard let inside = path.moved(from: top, to: FilePath("")) else { return false }
      let parts: [ArraySlice<UInt8>] = inside.bytes.split(separator: FilePath.separator)
      return (isRecursive || parts.count == 1) && !parts.contains { $0.first == UInt8(ascii: ".") }
        && !parts.dropLast().contains(where: JunkFolder.isNamed)
    }
  }

  /// What a `CompanionIndex` needs, relative to `base`. For a list, this reads its files' folders.
  func findCompanions() -> NameList {
    guard isList else { return companionNames }
    var found = NameList()
    for parent in parents.sorted(by: { $0.bytes.lexicographicallyPrecedes($1.bytes) }) {
      for file in parent.files(where: { CompanionIndex.takes(FilePath(bytes: Array($0))) }) {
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
