import Posix

/// The folders that shots were last sent to, as a file of `file://` addresses, the latest first.
struct RecentFolders: Sendable {
  private static let limit: Int = 6

  let path: FilePath?

  var all: [FilePath] {
    LineSplitter.split(path?.contents(upTo: 1 << 16) ?? []).compactMap(FileURI.decode)
  }

  /// A failure costs only a shortcut, and isn't worth a message.
  func add(_ folder: FilePath) {
    let old: [FilePath] = all
    guard old.first != folder else { return }
    let folders: ArraySlice<FilePath> = ([folder] + old.filter { $0 != folder }).prefix(Self.limit)
    path?.parent.makeFolder()
    _ = path?.replaceFile(with: folders.flatMap { Array(FileURI.encode($0).utf8) + "\n".utf8 })
  }
}
