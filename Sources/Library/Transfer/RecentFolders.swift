import Posix

/// The folders that shots were last sent to, as a file of `file://` addresses, the latest first.
struct RecentFolders: Sendable {
  private static let limit: Int = 6

  let path: FilePath?

  var all: [FilePath] {
    let text: [UInt8] =
      path.flatMap { try? OpenFile(opening: $0) }?.read(at: 0, count: 1 << 16) ?? []
    return LineSplitter.split(text).compactMap(FileURI.decode)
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
