import Posix

/// Names a file in a database, the same whichever links to folders led to it.
struct FileKey: Hashable {
  /// Makes keys, and follows the links of each folder only once.
  struct Maker {
    private var realFolders: [FilePath: FilePath] = [:]

    mutating func key(for path: FilePath) -> FileKey {
      let folder: FilePath = path.parent
      let start: Int = path.bytes.lastIndex(of: FilePath.separator).map { $0 + 1 } ?? 0
      return FileKey(folder: real(folder), name: FilePath(bytes: Array(path.bytes[start...])))
    }

    /// A folder that is gone is named after the nearest one above it that isn't.
    private mutating func real(_ folder: FilePath) -> FilePath {
      if let known = realFolders[folder] { return known }
      let isTop: Bool = folder.parent == folder
      let found: FilePath =
        folder.resolved
        ?? (isTop ? folder : real(folder.parent).appending(folder.lastComponent.bytes))
      realFolders[folder] = found
      return found
    }
  }

  var folder: FilePath
  var name: FilePath

  var path: FilePath { folder.appending(name.bytes) }
}
