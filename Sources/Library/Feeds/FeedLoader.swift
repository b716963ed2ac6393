import Imaging
import Model
import Posix
import Web

/// Fetches and parses a feed away from the caller's thread.
///
///     let loader: FeedLoader = FeedLoader(address: address, downloader: pool.downloader, wake: rouse)
///     loader.start()
///     if let result: Result<Album, FeedError> = loader.take() { show(result) }
package final class FeedLoader: Sendable {
  private struct State {
    /// Counts the starts, so that an attempt that was superseded can tell.
    var attempt: Int = 0
    var download: Download?
    var result: Result<Album, FeedError>?
  }

  private let address: FeedAddress
  private let downloader: Downloader
  private let state: Monitor<State> = Monitor(State())
  /// Has a lock of its own, so that it is never called once the loader is gone.
  private let wake: Monitor<(@Sendable () -> Void)?>

  /// `wake` is called from another thread when there is a result to take.
  package init(address: FeedAddress, downloader: Downloader, wake: @escaping @Sendable () -> Void) {
    self.address = address
    self.downloader = downloader
    self.wake = Monitor(wake)
  }

  deinit {
    wake.withLock { $0 = nil }
    state.withLock { $0.download }?.finish(.failure(.cancelled))
    downloader.want([], for: ObjectIdentifier(self))
  }

  /// Reads a local feed on the caller's thread.
  package static func load(file path: FilePath) throws(FeedError) -> Album {
    let address: FeedAddress = .file(path)
    do throws(FeedError.Cause) {
      return try FeedParser(origin: .folder(path.absolute.parent), defaultTitle: address.name)
        .album(from: open(path))
    } catch {
      throw FeedError(address: address, cause: error)
    }
  }

  /// Returns at once. Calling it again, to retry, drops the attempt before.
  package func start() {
    let attempt: Int = state.withLock {
      $0.attempt += 1
      $0.result = nil
      return $0.attempt
    }
    let load: @Sendable () throws(FeedError) -> Album = begin(isRetry: attempt > 1)
    let post: @Sendable (Result<Album, FeedError>) -> Void = { [state, wake] result in
      let isCurrent: Bool = state.withLock {
        if $0.attempt == attempt { $0.result = result }
        return $0.attempt == attempt
      }
      if isCurrent { wake.withLock { $0?() } }
    }
    if !BackgroundThread.start({ post(Result(catching: load)) }) {
      post(.failure(FeedError(address: address, cause: .download(.outOfResources))))
    }
  }

  /// The result of the latest start, once. Nil while it is loading.
  package func take() -> Result<Album, FeedError>? {
    state.withLock { state in
      defer { state.result = nil }
      return state.result
    }
  }

  /// Asks for any download, and returns the rest of the work, which blocks.
  private func begin(isRetry: Bool) -> @Sendable () throws(FeedError) -> Album {
    switch address {
    case .file(let path):
      return { () throws(FeedError) in try Self.load(file: path) }
    case .remote(let text):
      let download = Download(text, purpose: .feed, isRetry: isRetry) {}
      state.withLock { state in
        state.download?.finish(.failure(.cancelled))
        state.download = download
      }
      downloader.want([download], for: ObjectIdentifier(self))
      return { [address] () throws(FeedError) in
        do throws(FeedError.Cause) {
          return try Self.album(awaiting: download, name: address.name)
        } catch {
          throw FeedError(address: address, cause: error)
        }
      }
    }
  }

  private static func album(awaiting download: Download, name: String) throws(FeedError.Cause)
    -> Album
  {
    let body: DownloadedFile = try download.wait().mapError(FeedError.Cause.download).get()
    defer { withExtendedLifetime(body) {} }
    let file: OpenFile = try open(body.path)
    if BodyKind(head: file.read(at: 0, count: BodyKind.headLength)) != .json,
      (try? PictureFormat(of: file)) != nil, let address = download.address
    {
      return Album(title: name, items: [Item(image: .remote(address.text))])
    }
    return try FeedParser(origin: .web(body.record.finalAddress), defaultTitle: name)
      .album(from: file)
  }

  private static func open(_ path: FilePath) throws(FeedError.Cause) -> OpenFile {
    do { return try OpenFile(path) } catch { throw .unreadable(reason: error.reason) }
  }
}
