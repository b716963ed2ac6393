import Model
import Posix

/// Bringing the collection into line with the disk. A watcher's report only says where to look:
/// what is there now decides, so a report that is late or repeated does no harm.
extension LibraryWorker {
  /// What one report has altered.
  private struct Edits {
    var isRearranged: Bool = false
    var reloaded: Set<AssetID> = []
    /// The new names.
    var renamed: [FilePath] = []
    /// Paths to look at.
    var doubtful: Set<FilePath>
  }

  func apply(_ changes: FolderChanges) {
    guard let source = collection.files else { return }
    var edits = Edits(doubtful: changes.touched)
    follow(changes.renames.filter { !$0.isInferred || collection.ids(of: [$0.to]).isEmpty }, &edits)
    if let everything = changes.everything {
      let tiles: [FilePath] = collection.inventory.folderIDs.keys.compactMap(\.path)
      edits.doubtful.formUnion(Set(everything.subfolders).symmetricDifference(tiles))
      edits.doubtful.formUnion(
        collection.inventory.differences(from: everything.pictures, in: source.scan.base))
    }
    if !changes.doubtfulFolders.isEmpty {
      let folders = Set(changes.doubtfulFolders)
      func isInside(_ path: FilePath) -> Bool { folders.contains(where: path.isWithin) }
      edits.doubtful.formUnion(pictures(under: changes.doubtfulFolders).filter(isInside))
      edits.doubtful.formUnion(collection.companions.all.filter(isInside))
    }
    if let folders = changes.folders {
      collection.folderStamps = folders
      collection.index.unsavedCount += 1
    }
    followSaves(&edits)
    if loadMarks(of: collection.ids(of: edits.renamed)) { edits.isRearranged = true }
    if let surveyed = changes.companions {
      edits.doubtful.formUnion(
        Set(surveyed.all).symmetricDifference(collection.companions.all).filter {
          FileNameHint($0).isShown
        })
    }
    if checkLinks(around: &edits.doubtful) { edits.isRearranged = true }
    let parts: Set<FilePath> = findParts(of: source, around: &edits.doubtful)
    checkCompanions(after: changes, parts: parts, &edits)
    checkPictures(of: source, written: changes.written, parts: parts, &edits)
    let owners: [FilePath] =
      parts.isEmpty ? [] : edits.doubtful + parts.flatMap(collection.links.partners)
    if loadMarks(of: collection.ids(of: owners)) { edits.isRearranged = true }
    checkFolders(of: source.scan, &edits)
    readDates()
    readJudgements()
    if edits.isRearranged || !edits.reloaded.isEmpty { publish(reloaded: edits.reloaded) }
    let missing: [FilePath] = source.scan.tops.filter { $0.status == nil }
    for top in missing where !missingTops.contains(top) {
      complain("\(top.lastComponent.text) was moved or removed")
    }
    missingTops = missing
  }

  /// A list's pictures come back to their places in it.
  private var keepsPlaces: Bool { collection.source.capabilities.contains(.ownOrder) }

  private func follow(_ renames: [FolderChanges.Rename], _ edits: inout Edits) {
    marks.follow(backups.moves(for: renames))
    for rename in renames {
      edits.doubtful.formUnion([rename.from, rename.to])
      if rename.isFolder {
        moveFolder(rename.from, to: rename.to, &edits)
      } else {
        movePicture(rename.from, to: rename.to, &edits)
      }
    }
  }

  /// Takes a picture's identity and mark back from its backup, once an editor has written it anew.
  private func followSaves(_ edits: inout Edits) {
    let saves: [MarkStore.Move] = backups.takeSaves(among: edits.doubtful)
    marks.follow(saves)
    for save in saves {
      movePicture(save.from, to: save.to, &edits)
      edits.reloaded.formUnion(collection.ids(of: [save.to]))
      edits.doubtful.insert(save.from)
    }
  }

  /// A file that replaces another takes over its identity, since that is how editors save.
  private func movePicture(_ old: FilePath, to new: FilePath, _ edits: inout Edits) {
    let replaced: [AssetID] = collection.ids(of: [new])
    edits.renamed.append(new)
    guard replaced.isEmpty else {
      edits.reloaded.formUnion(replaced)
      for id in replaced { collection.outdate(id) }
      return collection.remove([old], keepingPlaces: keepsPlaces)
    }
    let moved: [AssetID] = collection.inventory.rename(.file(old), to: .file(new))
    for id in moved { collection.outdate(id) }
    if !moved.isEmpty { edits.isRearranged = true }
  }

  private func moveFolder(_ old: FilePath, to new: FilePath, _ edits: inout Edits) {
    let folders: [Location: AssetID] = collection.inventory.folderIDs
    if let id = folders[.file(old)], folders[.file(new)] == nil {
      let cover: FilePath? = collection.inventory.assets[id].thumbnail?.path
      collection.inventory.setFolder(
        id, at: .file(new), cover: cover?.moved(from: old, to: new).map(Location.file))
      collection.outdate(id)
      if cover == nil { findCovers(forNew: [new]) }
      edits.isRearranged = true
    }
    for path in pictures(under: [old]) {
      guard let moved = path.moved(from: old, to: new) else { continue }
      movePicture(path, to: moved, &edits)
      edits.doubtful.insert(moved)
    }
  }

  /// It may give others too.
  private func pictures(under folders: [FilePath]) -> [FilePath] {
    collection.inventory.pictures(beginningWithAny: folders.map { $0.appending("") })
      .compactMap { collection.location($0).path }
  }

  private func checkPictures(
    of source: any FileSource, written: Set<FilePath>, parts: Set<FilePath>, _ edits: inout Edits
  ) {
    func admits(_ path: FilePath) -> Bool {
      collection.inventory.hasDeparted(.file(path)) || source.admits(path)
    }
    var (appeared, vanished): ([FilePath], [FilePath]) = ([], [])
    for path in edits.doubtful {
      mailbox.noteProgress()
      let (ids, status) = (collection.ids(of: [path]), path.status)
      let version: FileVersion? = status.flatMap(FileVersion.init)
      if parts.contains(path) {
        if !ids.isEmpty { vanished.append(path) }
      } else if ids.isEmpty {
        if version != nil, admits(path) { appeared.append(path) }
      } else if let version, source.names(path) || admits(path) {
        for id in ids
        where written.contains(path)
          && collection.versions.updateValue(version, forKey: id) != version
        {
          collection.outdate(id)
          edits.reloaded.insert(id)
        }
      } else {
        // A wrong line in a list keeps its failed cell, as does a pipe or device that was named.
        let wasNeverThere: Bool = source.wasMissing(path) && collection.versions[ids[0]] == nil
        if !source.names(path) || (status == nil && !wasNeverThere) { vanished.append(path) }
      }
    }
    passOnMarks(of: collection.ids(of: vanished), to: appeared)
    collection.remove(vanished, keepingPlaces: keepsPlaces)
    let added: [AssetID] = collection.inventory.add(appeared.map(Location.file))
    for id in added {
      collection.outdate(id)
      collection.versions[id] = collection.location(id).path?.status.flatMap(FileVersion.init)
    }
    loadMarks(of: added)
    // Another file may have taken a departed picture's name, and so its identity.
    edits.reloaded.formUnion(added)
    if !vanished.isEmpty || !added.isEmpty { edits.isRearranged = true }
  }

  private func checkFolders(of scan: FileScan, _ edits: inout Edits) {
    guard let folder = scan.tops.first, !scan.isRecursive else { return }
    let known: [Location: AssetID] = collection.inventory.folderIDs
    var appeared: [FilePath] = []
    var vanished: Set<AssetID> = []
    for path in edits.doubtful {
      let belongs: Bool =
        path.parent == folder && !FolderScan.passesOver(path) && path.status?.isFolder == true
      if let id = known[.file(path)] {
        if !belongs { vanished.insert(id) }
      } else if belongs {
        appeared.append(path)
      }
    }
    guard !appeared.isEmpty || !vanished.isEmpty else { return }
    collection.inventory.changeFolders(adding: appeared.map(Location.file), removing: vanished)
    collection.forget(vanished)
    findCovers(forNew: appeared)
    edits.isRearranged = true
  }

  private func checkCompanions(
    after changes: FolderChanges, parts: Set<FilePath>, _ edits: inout Edits
  ) {
    var doubtsAll: Bool = changes.hasOtherSidecars
    if let surveyed = changes.companions, surveyed != collection.companions {
      (collection.companions, edits.isRearranged, doubtsAll) = (surveyed, true, true)
    }
    let touched: [FilePath] = edits.doubtful.filter {
      FileNameHint($0).isCompanion || parts.contains($0)
        || (CompanionIndex.takes($0) && $0.status == nil)
    }
    collection.recheck(
      doubtsAll
        ? collection.inventory.pictures
        : collection.inventory.pictures(beginningWithAny: touched.flatMap(ShotFinder.sharedStarts)))
    for path in touched {
      if collection.companions.set(path, exists: path.status?.isRegularFile == true) {
        edits.isRearranged = true
      }
    }
  }
}
