import Posix

/// Tells a rename from an editor's way of saving: `a.jpg` becomes `a.jpg~`, and then, at once or
/// much later, a new `a.jpg` is written. The mark belongs with the name.
///
/// Until it is known which of the two has happened, both names have the mark.
struct BackupTracker {
  private static let backupWords: Set<String> = ["bak", "backup", "old", "orig", "original", "tmp"]

  /// By the name that was left.
  private var backups: [FilePath: FilePath] = [:]

  /// What a rename does to the marks.
  mutating func moves(for rename: FolderChanges.Rename) -> [MarkStore.Move] {
    var move = MarkStore.Move(from: rename.from, to: rename.to, isFolder: rename.isFolder)
    guard !rename.isFolder else { return [move] }
    let isFromPicture: Bool = !Self.isScratch(rename.from, beside: rename.to)
    // The backup moves on, or another picture takes the name: neither is a save.
    let renamed: [FilePath: FilePath] = backups.filter {
      $1 == rename.from || ($0 == rename.to && isFromPicture)
    }
    for name in renamed.keys { backups[name] = nil }
    move.leavesCopy = isFromPicture && Self.isScratch(rename.to, beside: rename.from)
    if move.leavesCopy { backups[rename.from] = rename.to }
    return renamed.map { MarkStore.Move(from: $0, to: $1) } + [move]
  }

  /// The ways back from the backups of those of `paths` that have been written again.
  mutating func takeSaves(among paths: Set<FilePath>) -> [MarkStore.Move] {
    let saved: [FilePath: FilePath] = backups.filter {
      paths.contains($0.key) && $0.key.status != nil
    }
    for name in saved.keys { backups[name] = nil }
    return saved.map { MarkStore.Move(from: $1, to: $0) }
  }

  /// Whether a name is one that a program would give to a backup or a draft of `picture`.
  private static func isScratch(_ path: FilePath, beside picture: FilePath) -> Bool {
    guard FileNameHint(path) == .picture, !path.isHidden else { return true }
    let (stem, pictureStem) = (path.stem.lastComponent.bytes, picture.stem.lastComponent.bytes)
    guard stem.starts(with: pictureStem) else { return false }
    let rest: String = FilePath(bytes: Array(stem.dropFirst(pictureStem.count))).text.lowercased()
    return rest.contains("~")
      || rest.split { !$0.isLetter }.contains { backupWords.contains(String($0)) }
  }
}
