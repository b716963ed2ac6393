import Posix

/// One wish for a file, which gets one result. It runs while it is on a `Downloader`'s list.
package final class Download: Sendable {
  package enum Purpose {
    /// Goes before pictures, and is always checked with the server.
    case feed
    case picture
  }

  /// Nil for an address that is refused, in which case the result is there from the start.
  package let address: WebAddress?
  let purpose: Purpose
  /// A retry fetches the whole file afresh, in case the saved copy is what is wrong.
  let isRetry: Bool
  private let outcome: Monitor<Result<DownloadedFile, DownloadError>?>
  private let didFinish: @Sendable () -> Void

  package init(
    _ text: String, purpose: Purpose, isRetry: Bool, didFinish: @escaping @Sendable () -> Void
  ) {
    address = WebAddress(text)
    outcome = Monitor(address == nil ? .failure(text.isEmpty ? .noAddress : .notWebAddress) : nil)
    self.purpose = purpose
    self.isRetry = isRetry
    self.didFinish = didFinish
  }

  package var result: Result<DownloadedFile, DownloadError>? { outcome.withLock { $0 } }

  package func wait() -> Result<DownloadedFile, DownloadError> {
    outcome.wait { $0 } ?? .failure(.cancelled)
  }

  /// Only the first call counts.
  package func finish(_ result: Result<DownloadedFile, DownloadError>) {
    let isFirst: Bool = outcome.change { outcome in
      guard outcome == nil else { return false }
      outcome = result
      return true
    }
    if isFirst { didFinish() }
  }
}

/// A download that can be opened like any file, for as long as this value lives.
package struct DownloadedFile: Sendable {
  package var path: FilePath
  package var record: DownloadRecord
  /// What keeps `path` valid, for a file that isn't on disk.
  var memory: MemoryFile?
}
