import Posix

/// One wish for a file, which gets one result. It runs while it is on a `Downloader`'s list.
package final class Download: Sendable {
  package enum Purpose: Sendable {
    /// Goes before pictures, and is always checked with the server.
    case feed
    /// The same, but its saved copy is used at once while the server is known to be away.
    case subfolder
    case picture
    /// Only the saved copy, however old.
    case savedCopy
  }

  package enum Part: Hashable, Sendable {
    case whole
    /// What WebDAV says of a folder and of what lies directly in it.
    case listing
    /// `Download.pieceLength` bytes. The first tells the version, which the others must have.
    case piece(Int, version: String?)

    package static let firstPiece: Part = .piece(0, version: nil)
  }

  package static let pieceLength: Int = 512 << 10

  /// Nil for an address that is refused, in which case the result is there from the start.
  package let address: WebAddress?
  let purpose: Purpose
  let part: Part
  /// A retry fetches the whole file afresh, in case the saved copy is what is wrong.
  let isRetry: Bool
  private let outcome: Monitor<Result<DownloadedFile, DownloadError>?>
  private let didFinish: @Sendable () -> Void

  package init(
    _ text: String, purpose: Purpose, part: Part = .whole, isRetry: Bool = false,
    didFinish: @escaping @Sendable () -> Void = {}
  ) {
    address = WebAddress(text)
    outcome = Monitor(address == nil ? .failure(text.isEmpty ? .noAddress : .notWebAddress) : nil)
    (self.purpose, self.part) = (purpose, part)
    self.isRetry = isRetry
    self.didFinish = didFinish
  }

  var resource: Resource? { address.map { Resource(address: $0, part: part) } }
  var isList: Bool { purpose == .feed || purpose == .subfolder }

  package var result: Result<DownloadedFile, DownloadError>? { outcome.withLock { $0 } }

  package func wait() -> Result<DownloadedFile, DownloadError> {
    outcome.wait { $0 } ?? .failure(.cancelled)
  }

  /// Nil if `isWanted`, which is asked now and then, turns false first.
  package func wait(while isWanted: () -> Bool) -> Result<DownloadedFile, DownloadError>? {
    repeat {
      if let result = outcome.wait(until: Uptime.now + 0.05, for: { $0 }) { return result }
    } while isWanted()
    return nil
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
  /// What went wrong, if this is the saved copy standing in for an answer.
  package var failure: DownloadError?

  func standingIn(after error: DownloadError) -> DownloadedFile {
    var copy: DownloadedFile = self
    copy.failure = error
    return copy
  }
}
