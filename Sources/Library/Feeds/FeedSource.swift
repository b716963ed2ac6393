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
    if case .remote(let text) = address, let web = WebAddress(text) {
      downloader.keyring.admit(web)
    }
  }

  package var name: String { address.name }

  package var capabilities: Capabilities {
    if case .remote = address { [.ownOrder, .refresh, .remote] } else { [.ownOrder, .refresh] }
  }

  package func list(until cancellation: Cancellation) throws(SourceError) -> Contents {
    do throws(FeedError.Cause) {
      switch address {
      case .file(let path):
        return try FeedParser(
          origin: .folder(path.absolute.parent), defaultTitle: name, keyring: downloader.keyring
        ).contents(
          from: Self.open(path))
      case .remote(let text):
        let isRetry: Bool = hasBeenFetched.withLock { exchange(&$0, with: true) }
        let download = Download(text, purpose: .feed, isRetry: isRetry)
        let answer: Result<DownloadedFile, DownloadError> = downloader.fetch(
          [download], until: cancellation)[0]
        let body: DownloadedFile = try answer.mapError(FeedError.Cause.download).get()
        var listed: Contents = try contents(of: body, from: download.address)
        listed.shortfall = body.failure.map {
          .stale(reason: FeedError(address: address, cause: .download($0)).message)
        }
        return listed
      }
    } catch {
      throw SourceError(FeedError(address: address, cause: error).message)
    }
  }

  private func contents(of body: DownloadedFile, from address: WebAddress?) throws(FeedError.Cause)
    -> Contents
  {
    defer { withExtendedLifetime(body) {} }
    let file: OpenFile = try Self.open(body.path)
    if BodyKind(head: file.read(at: 0, count: BodyKind.headLength)) != .json,
      (try? PictureFormat(of: file)) != nil, let address
    {
      return Contents(title: name, assets: [Asset(.remote(address.text))])
    }
    return try FeedParser(
      origin: .web(body.record.finalAddress), defaultTitle: name, keyring: downloader.keyring
    )
    .contents(from: file)
  }

  private static func open(_ path: FilePath) throws(FeedError.Cause) -> OpenFile {
    do { return try OpenFile(path) } catch { throw .unreadable(reason: error.reason) }
  }
}
