import Glibc
import Posix

/// The pictures that a request names, before they are put in order.
struct Gathering: Sendable {
  /// Nil for a list of files, whose names are absolute and in the order given.
  var folder: FilePath?
  var title: String
  var names: NameList = NameList()
  /// Absolute, and in no order. A recursive scan has none.
  var subfolders: [FilePath] = []
  /// The index of the one file that was named.
  var opening: Int?
  /// The entries of a list that lead nowhere.
  var faulty: Set<FilePath> = []
  /// When the scan began, in seconds since 1970 on the clock that stamps files.
  let time: Double = {
    var now = timespec()
    clock_gettime(CLOCK_REALTIME_COARSE, &now)
    return Double(now.tv_sec) + Double(now.tv_nsec) / 1e9
  }()
}

extension Gathering {
  init(emptyFolder folder: FilePath) { self.init(folder: folder, title: folder.lastComponent.text) }

  init(folder: FilePath, recursive: Bool, willList: (FilePath) -> Void = { _ in })
    throws(CollectionError)
  {
    self.init(emptyFolder: folder)
    let scan = try FolderScan(folder, recursive: recursive, willList: willList)
    names = scan.names
    subfolders = recursive ? [] : scan.subfolderNames.map { folder.appending($0.bytes) }
  }

  /// Opens a file that was asked for by name, whatever it looks like.
  mutating func open(_ name: [UInt8]) {
    opening = (0..<names.count).first { names[$0] == name[...] } ?? names.count
    if opening == names.count { names.append(name) }
  }
}
