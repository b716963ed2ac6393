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
  /// Subfolders in which anything may have gone.
  var doubtfulFolders: [FilePath] = []
  /// After a survey, all that was there. The pictures are relative to the scan's base.
  var everything: (pictures: NameList, subfolders: [FilePath])?
  /// After a survey that found others than the last: all the companions, all the folders,
  /// and whether any sidecar may say something else.
  var companions: CompanionIndex?
  var folders: FolderStamps?
  var hasOtherSidecars: Bool = false

  var isEmpty: Bool {
    touched.isEmpty && renames.isEmpty && everything == nil && companions == nil && folders == nil
      && !hasOtherSidecars
  }

  mutating func noteWrite(to path: FilePath) {
    touched.insert(path)
    written.insert(path)
  }

  mutating func note(_ rename: Rename) {
    if written.remove(rename.from) != nil { noteWrite(to: rename.to) }
    for path in rename.isFolder ? written : [] {
      if let moved = path.moved(from: rename.from, to: rename.to) { noteWrite(to: moved) }
    }
    renames.append(rename)
  }

  /// The files of a folder that was only renamed have the content that they had.
  mutating func noteContents(of folder: FilePath, _ scan: FolderScan) {
    let isRenamed: Bool = renames.contains { $0.to == folder } && !written.contains(folder)
    for names in [scan.names, scan.companionNames] {
      touched.formUnion(names.paths(in: folder))
      if !isRenamed { written.formUnion(names.paths(in: folder)) }
    }
  }
}
