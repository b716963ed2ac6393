import Imaging
import Model
import Posix
import Web

/// The pictures that a JSON file or a web address lists.
package struct FeedSource: Source {
  private let address: FeedAddress
  private let downloader: Downloader
  /// Shared between copies. After the first attempt the saved copy isn't trusted.
  private let hasBeenFetched: Monitor<Bool> = Monitor(false)

  /// The downloader should be the decode pool's, so that they share a cache.
  package init(_ address: FeedAddress, downloader: Downloader) {
    self.address = address
    self.downloader = downloader
  }

  package var name: String { address.name }

  package var capabilities: Capabilities {
    if case .remote = address { [.ownOrder, .refresh, .remote] } else { [.ownOrder, .refresh] }
  }

  package func list(until cancellation: Cancellation) throws(SourceError) -> Contents {
    do throws(FeedError.Cause) {
      switch address {
      case .file(let path):
        return try FeedParser(origin: .folder(path.absolute.parent), defaultTitle: name).contents(
          from: Self.open(path))
      case .remote(let text):
        let isRetry: Bool = hasBeenFetched.withLock { exchange(&$0, with: true) }
        let download = Download(text, purpose: .feed, isRetry: isRetry) {}
        downloader.want([download], for: ObjectIdentifier(download))
        defer { downloader.want([], for: ObjectIdentifier(download)) }
        cancellation.onCancel { download.finish(.failure(.cancelled)) }
        return try Self.contents(awaiting: download, name: name)
      }
    } catch {
      throw SourceError(FeedError(address: address, cause: error).message)
    }
  }

  private static func contents(awaiting download: Download, name: String) throws(FeedError.Cause)
    -> Contents
  {
    let body: DownloadedFile = try download.wait().mapError(FeedError.Cause.download).get()
    defer { withExtendedLifetime(body) {} }
    let file: OpenFile = try open(body.path)
    if BodyKind(head: file.read(at: 0, count: BodyKind.headLength)) != .json,
      (try? PictureFormat(of: file)) != nil, let address = download.address
    {
      return Contents(title: name, assets: [Asset(.remote(address.text))])
    }
    return try FeedParser(origin: .web(body.record.finalAddress), defaultTitle: name)
      .contents(from: file)
  }

  private static func open(_ path: FilePath) throws(FeedError.Cause) -> OpenFile {
    do { return try OpenFile(path) } catch { throw .unreadable(reason: error.reason) }
  }
}
