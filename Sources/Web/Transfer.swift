import CCurl
import Glibc
import Posix

/// A download on the wire: a request, then one more for each redirect.
struct Transfer {
  enum Progress {
    case redirected
    /// The saved copy is still right, and will be for this many seconds.
    case unchanged(lifetime: Int)
    case received(MemoryFile, DownloadRecord, mayStore: Bool)
  }

  private static let redirectStatuses: Set<Int> = [301, 302, 303, 307, 308]

  let download: Download
  let address: WebAddress
  private(set) var request: CurlRequest
  private let makeRequest: (WebAddress) throws(DownloadError) -> CurlRequest
  private var currentAddress: WebAddress
  private var redirectsLeft: Int

  /// `saved` describes the copy in the cache, if there is one.
  init(
    _ download: Download, from address: WebAddress, saved: DownloadRecord?,
    options: DownloadOptions, session: CurlSession
  ) throws(DownloadError) {
    self.download = download
    self.address = address
    currentAddress = address
    redirectsLeft = options.redirectLimit
    let usable: DownloadRecord? = download.isRetry ? nil : saved
    makeRequest = { (target: WebAddress) throws(DownloadError) in
      // A validator means nothing at any address but the one that gave it.
      let conditions: [String]? = usable?.finalAddress == target ? usable?.conditions : nil
      let seconds: Int = usable == nil ? options.stallSeconds : options.stallSecondsWithSavedCopy
      guard
        let request = CurlRequest(
          target, extraHeaders: conditions ?? [], stallSeconds: seconds, options: options,
          session: session)
      else { throw .outOfResources }
      return request
    }
    request = try makeRequest(address)
  }

  /// Reads the answer to the request that has just ended. After a redirect the transfer goes on.
  mutating func requestEnded(with code: CURLcode) throws(DownloadError) -> Progress {
    let status: Int = try request.status(endedWith: code)
    let headers: ResponseHeaders = request.headers
    if Self.redirectStatuses.contains(status), let location = headers.location {
      guard redirectsLeft > 0 else { throw .tooManyRedirects }
      guard let next = WebAddress(location, relativeTo: currentAddress)
      else { throw .forbiddenRedirect }
      redirectsLeft -= 1
      currentAddress = next
      request = try makeRequest(next)
      return .redirected
    }
    if status == 304 { return .unchanged(lifetime: headers.lifetime) }
    guard status == 200 || status == 203 else { throw .status(status) }
    guard BodyKind(head: request.head, isLabelledHTML: headers.isLabelledHTML) != .webPage
    else { throw .webPage }
    let record = DownloadRecord(
      finalAddress: currentAddress, entityTag: headers.entityTag,
      lastModified: headers.lastModified, expiry: time(nil) + headers.lifetime)
    return .received(request.body, record, mayStore: !headers.forbidsStoring)
  }
}
