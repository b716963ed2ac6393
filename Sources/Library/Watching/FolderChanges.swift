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

  /// After a survey that found others than the last, all the raw files and sidecars.
  var companions: CompanionIndex?

  var isEmpty: Bool { touched.isEmpty && renames.isEmpty && everything == nil && companions == nil }

  mutating func noteWrite(to path: FilePath) {
    touched.insert(path)
    written.insert(path)
  }

  mutating func note(_ rename: Rename) {
    if written.remove(rename.from) != nil { noteWrite(to: rename.to) }
    renames.append(rename)
  }

}
