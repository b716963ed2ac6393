import Posix

/// Tells a rename from an editor's way of saving: `a.jpg` becomes `a.jpg~`, and then, at once or
/// much later, a new `a.jpg` is written. The mark belongs with the name.
///
/// For as long as it isn't certain which of the two has happened, both names have the mark.
struct BackupTracker {
  private static let backupWords: Set<String> = ["bak", "backup", "old", "orig", "original", "tmp"]

  /// By the name that was left, and the other way round.
  private var backups: [FilePath: FilePath] = [:]
  private var leftNames: [FilePath: FilePath] = [:]

  /// What renames do to the marks.
  mutating func moves(for renames: [FolderChanges.Rename]) -> [MarkStore.Move] {
    let origins = Set(renames.map(\.from))
    var moves: [MarkStore.Move] = []
    for rename in renames {
      // A file that moves on was no backup, and takes the only mark along.
      if let name = leftNames[rename.from] {
        forget(name)
        moves.append(MarkStore.Move(from: name, to: rename.from))
      }
      let isBackup: Bool =
        !rename.isFolder && !origins.contains(rename.to) && Self.isPictureName(rename.from)
        && (!Self.isPictureName(rename.to) || Self.hasBackupWord(rename.to, after: rename.from))
      if isBackup {
        forget(rename.from)
        (backups[rename.from], leftNames[rename.to]) = (rename.to, rename.from)
      }
      moves.append(
        MarkStore.Move(
          from: rename.from, to: rename.to, isFolder: rename.isFolder, leavesCopy: isBackup))
    }
    return moves
  }

  /// For those of `paths` that have been written again, the ways back from what is surely their
  /// backup. A person may have meant to keep `a_original.jpg`, or be swapping two names through `t`.
  mutating func takeSaves(among paths: Set<FilePath>) -> [MarkStore.Move] {
    guard !backups.isEmpty else { return [] }
    return paths.compactMap { name in
      guard let backup = backups[name], name.status != nil else { return nil }
      forget(name)
      let isNamedAfterIt: Bool = [
        backup.lastComponent.bytes[...], backup.lastComponent.bytes.dropFirst(),
      ]
      .contains { $0.starts(with: name.stem.lastComponent.bytes) }
      return isNamedAfterIt && !Self.isPictureName(backup)
        ? MarkStore.Move(from: backup, to: name) : nil
    }
  }

  private mutating func forget(_ name: FilePath) {
    if let backup = backups.removeValue(forKey: name) { leftNames[backup] = nil }
  }

  private static func isPictureName(_ path: FilePath) -> Bool {
    FileNameHint(path).isShown && !path.isHidden
  }

  private static func hasBackupWord(_ path: FilePath, after picture: FilePath) -> Bool {
    let (stem, pictureStem) = (path.stem.lastComponent.bytes, picture.stem.lastComponent.bytes)
    guard stem.starts(with: pictureStem) else { return false }
    let rest: String = FilePath(bytes: Array(stem.dropFirst(pictureStem.count))).text.lowercased()
    return rest.contains("~")
      || rest.split { !$0.isLetter }.contains { backupWords.contains(String($0)) }
  }
}
