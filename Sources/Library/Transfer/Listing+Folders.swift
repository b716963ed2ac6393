import Glibc
import Model
import Posix

/// What the folder chooser shows. All of it may wait for a disk.
extension Listing {
  init(folder: FilePath) {
    guard let open = OpenFolder(folder) else {
      self.init(
        .folder(folder), failure: "Can't open this folder: \(SystemError(code: errno).reason)")
      return
    }
    var names = NameList()
    open.forEachEntry { name, kind in
      let isFolder: Bool =
        kind == .folder || (kind == .link && folder.appending(name).status?.isFolder == true)
      if isFolder, !FolderScan.passesOver(folder.appending(name)) { names.append(name) }
    }
    let folders: [FilePath] = NaturalOrder.sort(names).map { folder.appending(names[$0]) }
    self.init(.folder(folder), rows: folders.map { Row($0.lastComponent.text, .folder($0)) })
  }

  /// `open` are the folders of the collection.
  init(placesWithRecent recent: [FilePath], open: [FilePath]) {
    let home: FilePath? = FilePath(environment: "HOME")
    let drives: [FilePath] = TrashCan.mountPoints().filter {
      MountWatcher.driveFolders.contains(where: $0.isWithin)
    }
    .sorted { $0.bytes.lexicographicallyPrecedes($1.bytes) }
    let groups: [(label: String, folders: [FilePath?])] = [
      ("Recent", recent), ("Open now", open), ("Pictures", [PicturesFolder.find()]),
      ("Home", [home]), ("Drive", drives),
    ]
    var seen: Set<FilePath> = []
    let rows: [Row] = groups.flatMap { label, folders in
      folders.compactMap { $0 }.filter { $0.status?.isFolder == true && seen.insert($0).inserted }
        .map { folder in
          let short: FilePath? = home.flatMap { folder.moved(from: $0, to: FilePath("~")) }
          return Row(
            folder.lastComponent.text, detail: "\(label) · \((short ?? folder).text)",
            .folder(folder))
        }
    }
    self.init(.places, rows: rows)
  }
}
