import Model
import Posix
import Web

/// What the info panel and the viewer's title say of single pictures.
extension LibraryWorker {
  func postDetails(of id: AssetID) {
    guard collection.inventory.asset(id) != nil else { return }
    let asset: Asset = collection.assetMaker(id)
    var copy: DownloadedFile?
    if case .remote(let address) = asset.primary {
      copy = options.downloader?.savedCopy(of: address)
    }
    defer { withExtendedLifetime(copy) {} }
    mailbox.post(.details(PictureDetails(of: asset, savedCopy: copy), of: id))
  }

  /// Each turn of the page asks, so a slow disk mustn't hold up the marks behind it.
  func postDates(of ids: [AssetID]) {
    let paths: [(AssetID, FilePath?)] = ids.map {
      ($0, collection.inventory.asset($0)?.primary.path)
    }
    inBackground { [companions = collection.companions, mailbox] stop, _ in
      for (id, path) in paths where !stop.isCancelled {
        let taken: ShotDate? = path.flatMap { try? OpenFile($0) }.flatMap {
          ShotTags(of: $0, among: companions).taken
        }
        mailbox.post(
          .date(taken?.local ?? path?.status.flatMap { LocalTime(FileStamp($0)) }, of: id))
      }
    }
  }
}
