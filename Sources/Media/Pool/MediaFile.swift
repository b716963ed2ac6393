import Imaging
import Posix
import Web

/// A file to decode: one on this machine, a download, or the beginning of a video on a server.
struct MediaFile: Sendable {
  let path: FilePath
  private var download: (address: String, file: DownloadedFile, downloader: Downloader)?

  init(_ path: FilePath) { self.path = path }

  init(_ file: DownloadedFile, from address: String, downloader: Downloader) {
    (path, download) = (file.path, (address, file, downloader))
  }

  /// A read that waits for the network gives up once `isWanted` turns false.
  func open(isWanted: @escaping () -> Bool) throws(PictureError) -> OpenFile {
    try OpenFile(
      path,
      supplier: download.flatMap {
        PieceReader($0.address, first: $0.file, downloader: $0.downloader, isWanted: isWanted)
      })
  }
}
