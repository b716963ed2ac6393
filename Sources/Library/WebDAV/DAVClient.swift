import Model
import Posix
import Web

/// Lists folders on a WebDAV server, one depth at a time. All of it blocks.
struct DAVClient {
  static let depthLimit: Int = 32
  static let folderLimit: Int = 20_000
  static let fileLimit: Int = 500_000
  /// Folders asked for together. Each answer may hold a descriptor until it is read.
  private static let batchLength: Int = 32

  let downloader: Downloader
  /// A retry waits longer for the server before it falls back on a saved listing.
  let isRetry: Bool
  let cancellation: Cancellation

  /// Addresses end in a slash.
  func folder(at address: String) throws(SourceError) -> DAVFolder {
    try folders(at: [address], purpose: .feed)[0].get()
  }

  func folders(at addresses: [String], purpose: Download.Purpose = .subfolder)
    -> [Result<DAVFolder, SourceError>]
  {
    stride(from: 0, to: addresses.count, by: Self.batchLength).flatMap { start in
      let batch: ArraySlice<String> = addresses[start...].prefix(Self.batchLength)
      let downloads: [Download] = batch.map {
        Download($0, purpose: purpose, part: .listing, isRetry: isRetry)
      }
      return zip(batch, downloader.fetch(downloads, until: cancellation)).map { address, answer in
        Result { () throws(SourceError) in try Self.read(answer, from: address) }
      }
    }
  }

  /// Every shot in and below a folder, with its path from there. A subfolder that can't be listed is
  /// left out, and the shortfall tells of it.
  func shots(under top: DAVFolder, at address: String) throws(SourceError) -> (
    shots: [(name: [UInt8], asset: Asset)], shortfall: Shortfall?
  ) {
    func place(_ path: [UInt8]) -> String { address + DAVAddress.escaped(path) }
    var found: [(name: [UInt8], asset: Asset)] = []
    var level: [(path: [UInt8], folder: DAVFolder)] = [([], top)]
    var folderCount = 0
    var unlisted: [(path: [UInt8], reason: String)] = []
    var staleReason: String?
    for depth in 0...Self.depthLimit where !level.isEmpty && !cancellation.isCancelled {
      for (path, folder) in level {
        found += folder.shots(at: place(path)).map { (path + $0.name, $0.asset) }
        staleReason = staleReason ?? folder.staleReason
      }
      let next: [[UInt8]] =
        depth == Self.depthLimit
        ? []
        : level.flatMap { path, folder in folder.subfolders.map { path + $0 + [FilePath.separator] }
        }
      folderCount += next.count
      guard folderCount <= Self.folderLimit, found.count <= Self.fileLimit else {
        throw Self.error(
          "There are more than \(Self.folderLimit.grouped) folders or \(Self.fileLimit.grouped) pictures",
          at: address)
      }
      level = []
      for (path, answer) in zip(next, folders(at: next.map(place))) {
        switch answer {
        case .success(let folder): level.append((path, folder))
        case .failure(let error): unlisted.append((path, error.message))
        }
      }
    }
    let partial: Shortfall? = unlisted.first.map {
      .partial(
        folderCount: unlisted.count, name: FilePath(bytes: $0.path.dropLast()).text,
        reason: $0.reason)
    }
    return (found, partial ?? staleReason.map(Shortfall.stale))
  }

  private static func read(_ answer: Result<DownloadedFile, DownloadError>, from address: String)
    throws(SourceError) -> DAVFolder
  {
    let body: DownloadedFile = try answer.mapError { error(reason(for: $0), at: address) }.get()
    defer { withExtendedLifetime(body) {} }
    guard let file = try? OpenFile(opening: body.path) else {
      throw error(DownloadError.incomplete.reason, at: address)
    }
    let staleReason: String? = body.failure.map { error(reason(for: $0), at: address).message }
    do {
      var folder = DAVFolder(try DAVParser.entries(in: file), path: body.record.finalAddress.path)
      folder.staleReason = staleReason
      return folder
    } catch {
      throw Self.error(reason(for: error), at: address)
    }
  }

  private static func error(_ reason: String, at address: String) -> SourceError {
    SourceError("\(WebAddress(address)?.server ?? "WebDAV"): \(reason)")
  }

  private static func reason(for error: DownloadError) -> String {
    switch error {
    case .status(401): "Wrong or missing user name or password (HTTP 401)"
    case .status(let code) where [200, 400, 405, 501].contains(code):
      "Not a WebDAV folder (HTTP \(code))"
    case .webPage: "This is a web page, not a WebDAV folder"
    default: error.reason
    }
  }

  private static func reason(for failure: DAVParser.Failure) -> String {
    switch failure {
    case .badXML(let line, let detail): "Bad XML in the listing, on line \(line): \(detail)"
    case .notAListing: "The answer is not a WebDAV listing"
    case .declaresEntities: "The listing has a document type declaration, which isn't allowed"
    case .nestedTooDeeply: "The listing is nested more than \(DAVParser.depthLimit) deep"
    case .tooManyEntries: "The folder has more than \(DAVParser.entryLimit.grouped) entries"
    }
  }
}
