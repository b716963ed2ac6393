import Glibc
import Model
import Posix

/// Bringing the place into line with the disk. A watcher's report only says where to look: what
/// is there now decides, so a report that is late or repeated does no harm.
extension LibraryWorker {
  /// What one report has altered.
  private struct Edits {
    var isRearranged: Bool = false
    var changed: Set<Int> = []
    /// The new names.
    var renamed: [Location] = []
    /// Paths to look at.
    var doubtful: Set<FilePath>
  }

  func apply(_ changes: FolderChanges) {
    var edits = Edits(doubtful: changes.touched)
    let renames: [FolderChanges.Rename] = changes.renames.filter {
      !$0.isInferred || place.shelf.identities(of: .file($0.to)).isEmpty
    }
    marks.follow(renames)
    for rename in renames {
      edits.doubtful.formUnion([rename.from, rename.to])
      if rename.isFolder {
        moveFolder(rename.from, to: rename.to, &edits)
      } else {
        movePicture(rename.from, to: rename.to, &edits)
      }
    }
    _ = loadMarks(of: place.identities(of: edits.renamed))
    if let everything = changes.everything {
      let known: [FilePath] = place.shelf.pictures.compactMap { place.source($0).path }
      edits.doubtful.formUnion(
        Set(everything).symmetricDifference(known + place.shelf.folderPaths.keys))
    }
    checkPictures(written: changes.written, &edits)
    checkFolders(&edits)
    if edits.isRearranged || !edits.changed.isEmpty {
      readDates()
      publish(changed: edits.changed)
    }
    let isMissing: Bool = place.folder.map { $0.status == nil } ?? false
    if isMissing, !visit.isFolderMissing { complain("\(place.title) was moved or removed") }
    visit.isFolderMissing = isMissing
  }

  /// A file that replaces another takes over its identity, since that is how editors save.
  private func movePicture(_ old: FilePath, to new: FilePath, _ edits: inout Edits) {
    let replaced: [Int] = place.shelf.identities(of: .file(new))
    edits.renamed.append(.file(new))
    guard replaced.isEmpty else {
      edits.changed.formUnion(replaced)
      for identity in replaced { place.outdate(identity) }
      return place.remove([.file(old)], keepingPlaces: place.folder == nil)
    }
    let moved: [Int] = place.shelf.rename(.file(old), to: .file(new))
    for identity in moved { place.outdate(identity) }
    if !moved.isEmpty { edits.isRearranged = true }
  }

  private func moveFolder(_ old: FilePath, to new: FilePath, _ edits: inout Edits) {
    let folders: [FilePath: Int] = place.shelf.folderPaths
    if let identity = folders[old], folders[new] == nil {
      let cover: FilePath? = place.shelf.items[identity].thumbnail?.path
      place.shelf.setFolder(identity, path: new, cover: cover?.moved(from: old, to: new))
      place.outdate(identity)
      if cover == nil { findCovers(forNew: [new]) }
      edits.isRearranged = true
    }
    for path in place.shelf.pictures.compactMap({ place.source($0).path }) {
      guard let moved = path.moved(from: old, to: new) else { continue }
      movePicture(path, to: moved, &edits)
      edits.doubtful.insert(moved)
    }
  }

  private func checkPictures(written: Set<FilePath>, _ edits: inout Edits) {
    var appeared: [Location] = []
    var vanished: [Location] = []
    for path in edits.doubtful {
      let identities: [Int] = place.shelf.identities(of: .file(path))
      let version: FileVersion? = path.status.flatMap(FileVersion.init)
      if identities.isEmpty {
        if version != nil, admits(path) { appeared.append(.file(path)) }
      } else if let version, keeps(path) {
        for identity in identities
        where written.contains(path)
          && place.versions.updateValue(version, forKey: identity) != version
        {
          place.outdate(identity)
          edits.changed.insert(identity)
        }
      } else if !staysAsFailed(path, identities[0]) {
        vanished.append(.file(path))
      }
    }
    place.remove(vanished, keepingPlaces: place.folder == nil)
    let added: [Int] = place.shelf.add(appeared)
    for identity in added {
      place.versions[identity] = place.source(identity).path?.status.flatMap(FileVersion.init)
    }
    _ = loadMarks(of: added)
    if !vanished.isEmpty || !added.isEmpty { edits.isRearranged = true }
  }

  private func checkFolders(_ edits: inout Edits) {
    guard let folder = place.folder, !isRecursive else { return }
    let known: [FilePath: Int] = place.shelf.folderPaths
    var appeared: [FilePath] = []
    var vanished: Set<Int> = []
    for path in edits.doubtful {
      let belongs: Bool = path.parent == folder && !path.isHidden && path.status?.isFolder == true
      if let identity = known[path] {
        if !belongs { vanished.insert(identity) }
      } else if belongs {
        appeared.append(path)
      }
    }
    guard !appeared.isEmpty || !vanished.isEmpty else { return }
    place.shelf.changeFolders(adding: appeared, removing: vanished)
    place.forget(vanished)
    findCovers(forNew: appeared)
    edits.isRearranged = true
  }

  /// Whether a regular file that isn't on the shelf belongs there.
  private func admits(_ path: FilePath) -> Bool {
    if place.shelf.hasDeparted(.file(path)) { return true }
    guard let folder = place.folder,
      let inside = path.moved(from: folder, to: FilePath(""))
    else { return false }
    let parts: [ArraySlice<UInt8>] = inside.bytes.split(separator: FilePath.separator)
    return (isRecursive || parts.count == 1) && !parts.contains { $0.first == UInt8(ascii: ".") }
      && FolderScan.isPicture(path)
  }

  /// Files that were asked for by name stay, whatever they look like.
  private func keeps(_ path: FilePath) -> Bool {
    place.folder == nil || admits(path)
      || place.opening.map { place.shelf.items.original[$0].image } == .file(path)
  }

  /// A wrong line in a list keeps its failed cell, as does a pipe or device that was named.
  private func staysAsFailed(_ path: FilePath, _ identity: Int) -> Bool {
    guard place.folder == nil || identity == place.opening else { return false }
    return path.status?.isRegularFile == false
      || (place.gathering?.faulty.contains(path) == true && place.versions[identity] == nil)
  }
}
