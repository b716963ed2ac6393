import Posix

/// What happened on the disk since the last report, in absolute paths.
struct FolderChanges: Sendable {
  struct Rename: Equatable, Sendable {
    var from: FilePath
    var to: FilePath
    var isFolder: Bool = false
    /// Worked out by a survey, so an event may have told of it already.
    var isInferred: Bool = false
  }

  /// Paths at which something may have come or gone.
  var touched: Set<FilePath> = []
  /// Those of them whose content may be new.
  var written: Set<FilePath> = []
  /// In the order in which they happened.
  var renames: [Rename] = []
  /// After a survey, all the pictures and subfolders that were there.
  var everything: [FilePath]?

  var isEmpty: Bool { touched.isEmpty && renames.isEmpty && everything == nil }

  mutating func noteWrite(to path: FilePath) {
    touched.insert(path)
    written.insert(path)
  }

  mutating func note(_ rename: Rename) {
    if written.remove(rename.from) != nil { noteWrite(to: rename.to) }
    renames.append(rename)
  }

  /// Some editors save by renaming `a.jpg` to `a.jpg~` and writing a new `a.jpg`. The picture's
  /// identity and mark then belong with the name.
  mutating func forgetBackupRenames() {
    let origins: Set<FilePath> = Set(renames.map(\.from))
    var kept: [Rename] = []
    for rename in renames {
      let hint: FileNameHint = rename.to.bytes.withUnsafeBufferPointer(FileNameHint.init)
      if !rename.isFolder, hint != .picture, !origins.contains(rename.to), rename.from.status != nil
      {
        noteWrite(to: rename.from)
        touched.insert(rename.to)
      } else {
        kept.append(rename)
      }
    }
    renames = kept
  }
}
