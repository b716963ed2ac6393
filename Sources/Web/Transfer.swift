import CCurl
import Glibc
import Posix

/// A download on the wire: a request, then one more for each redirect.
struct Transfer {
  enum Progress {
    case goesOn
    /// The saved copy is still right, and will be for this many seconds.
    case unchanged(lifetime: Int)
    case received(MemoryFile, DownloadRecord, mayStore: Bool)
    /// The server is too busy, and may have said for how many seconds.
    case refused(status: Int, retryAfter: Int?)
  }

  private static let redirectStatuses: Set<Int> = [301, 302, 303, 307, 308]

  let download: Download
  let resource: Resource
  let hasSavedCopy: Bool
  private(set) var request: CurlRequest
  private let keyring: Keyring
  private let makeRequest: (WebAddress, Keyring.Access) throws(DownloadError) -> CurlRequest
  private var currentAddress: WebAddress
  private var access: Keyring.Access
  private var redirectsLeft: Int

  /// `saved` describes the copy in the cache, if there is one. Less time is given where there
  /// is one, or where the server `isSilent`.
  init(
    _ download: Download, of resource: Resource, saved: DownloadRecord?, isSilent: Bool,
    keyring: Keyring,
    options: DownloadOptions, session: CurlSession
  ) throws(DownloadError) {
    (self.download, self.resource, self.keyring) = (download, resource, keyring)
    currentAddress = resource.address
    access = keyring.access(to: resource.address, from: resource.address)
    redirectsLeft = options.redirectLimit
    let usable: DownloadRecord? = download.isRetry ? nil : saved
    let isHurried: Bool = usable != nil || (isSilent && !download.isRetry)
    let seconds: Int = isHurried ? options.stallSecondsWithSavedCopy : options.stallSeconds
    hasSavedCopy = usable != nil
    makeRequest = { (target: WebAddress, access: Keyring.Access) throws(DownloadError) in
      // A validator means nothing at any address but the one that gave it.
      let isConditional: Bool =
        usable?.finalAddress.text == target.text && resource.part != .listing
      guard
        let request = CurlRequest(
          target, part: resource.part, access: access,
          extraHeaders: isConditional ? usable?.conditions ?? [] : [], stallSeconds: seconds,
          options: options, session: session)
      else { throw .outOfResources }
      return request
    }
    request = try makeRequest(currentAddress, access)
  }

  /// Reads the answer to the request that has just ended.
  mutating func requestEnded(with code: CURLcode) throws(DownloadError) -> Progress {
    let status: Int = try request.status(endedWith: code)
    let headers: ResponseHeaders = request.headers
    if Self.redirectStatuses.contains(status), let location = headers.location {
      guard redirectsLeft > 0 else { throw .tooManyRedirects }
      guard let next = WebAddress(location, relativeTo: currentAddress)
      else { throw .forbiddenRedirect }
      redirectsLeft -= 1
      return try ask(next)
    }
    if status == 401, headers.offersDigest, !access.usesDigest {
      keyring.useDigest(at: currentAddress)
      return try ask(currentAddress)
    }
    switch (status, resource.part) {
    case (304, _): return .unchanged(lifetime: headers.lifetime)
    case (429, _), (503, _): return .refused(status: status, retryAfter: request.retryAfter)
    // A server that knows no ranges answers the first with the whole file.
    case (200, _), (203, _), (206, .piece), (207, .listing):
      return .received(
        request.body, try record(status: status),
        mayStore: !headers.forbidsStoring || resource.part == .listing)
    default: throw .status(status)
    }
  }

  private mutating func ask(_ address: WebAddress) throws(DownloadError) -> Progress {
    (currentAddress, access) = (address, keyring.access(to: address, from: resource.address))
    request = try makeRequest(address, access)
    return .goesOn
  }

  /// Throws for a body that isn't what was asked for.
  private func record(status: Int) throws(DownloadError) -> DownloadRecord {
    let headers: ResponseHeaders = request.headers
    var record = DownloadRecord(
      finalAddress: currentAddress, entityTag: headers.entityTag,
      lastModified: headers.lastModified, expiry: time(nil) + headers.lifetime,
      isPerishable: headers.isPerishable)
    if status == 206, case .piece(let number, _) = resource.part {
      guard let (start, total) = headers.piece, start == number * Download.pieceLength,
        request.body.byteCount == min(Download.pieceLength, total - start)
      else { throw .incomplete }
      if total > Download.pieceLength { record.totalByteCount = total }
    } else if BodyKind(head: request.head, isLabelledHTML: headers.isLabelledHTML) == .webPage {
      throw .webPage
    } else if resource.part == .listing, status != 207 {
      throw .status(status)
    }
    if case .piece(_, let version?) = resource.part, version != record.version { throw .changed }
    return record
  }
}
