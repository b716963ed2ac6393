import Model
import Posix

/// What the subfolders' tiles show.
extension LibraryWorker {
  func findCovers(for folders: [FilePath]) {
    guard !folders.isEmpty else { return }
    inBackground { stop, report in
      CoverFinder.find(for: folders, until: stop) { report(.covers($0)) }
    }
  }

  /// The library isn't busy for the later looks, which nobody should wait for.
  func findCovers(forNew folders: [FilePath]) {
    guard !folders.isEmpty else { return }
    findCovers(for: folders)
    BackgroundThread.start { [mailbox, stop = background.cancellation] in
      CoverFinder.keepLooking(in: folders, until: stop) {
        mailbox.send(.finding(.covers($0), stop))
      }
    }
  }

  func apply(covers: [FilePath: FilePath?]) {
    let ids: [Location: AssetID] = collection.inventory.folderIDs
    var changed: Set<AssetID> = []
    for (folder, cover) in covers {
      guard let id = ids[.file(folder)] else { continue }
      history.covers[.file(folder)] = cover
      guard collection.inventory.assets[id].thumbnail?.path != cover else { continue }
      collection.inventory.setFolder(id, at: .file(folder), cover: cover)
      changed.insert(id)
    }
    if !changed.isEmpty { publish(reloaded: changed) }
  }
}
