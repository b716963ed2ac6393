import CCurl
import Posix

/// One request, received into memory. Owns the libcurl easy handle: releasing it cancels the request.
final class CurlRequest {
  /// A transfer slower than this, in bytes a second, has stalled. What is sent counts too, so it is
  /// more than the length of `listingQuestion`.
  private static let slowestSpeed: Int = 256

  private static let listingQuestion: String = """
    <?xml version="1.0" encoding="utf-8"?>
    <propfind xmlns="DAV:"><prop><resourcetype/><getcontentlength/><getlastmodified/>\
    <getcontenttype/></prop></propfind>
    """
  /// Nextcloud answers for a public share only with the last of these.
  private static let listingHeaders: [String] = [
    "Depth: 1", "Content-Type: application/xml; charset=utf-8", "X-Requested-With: XMLHttpRequest",
  ]

  let handle: UnsafeMutableRawPointer
  let body: MemoryFile
  private(set) var headers: ResponseHeaders = ResponseHeaders()
  /// The body's first bytes.
  private(set) var head: [UInt8] = []
  private let session: CurlSession
  private let byteLimit: Int
  private var byteCount: Int = 0
  private var headerList: UnsafeMutablePointer<curl_slist>?
  /// Why the body was cut off from this end.
  private var refusal: DownloadError?

  /// Redirects are left to the caller, who checks where each one leads.
  init?(
    _ address: WebAddress, part: Download.Part, access: Keyring.Access, extraHeaders: [String],
    stallSeconds: Int, options: DownloadOptions,
    session: CurlSession
  ) {
    guard let body = MemoryFile(),
      let handle = session.curl.easy_init()
    else { return nil }
    self.body = body
    self.handle = handle
    self.session = session
    byteLimit = part == .listing ? options.listingByteLimit : options.fileByteLimit
    for header in extraHeaders + (part == .listing ? Self.listingHeaders : []) {
      headerList = session.curl.slist_append(headerList, header)
    }
    let saved: String? =
      access.readsNetrc ? Netrc.read().login(at: address.host, user: access.login) : nil
    set(CURLOPT_URL, address.text(with: saved ?? access.login))
    if access.usesDigest { fv_curl_use_digest(session.curl, handle) }
    set(CURLOPT_HTTPHEADER, headerList)
    set(CURLOPT_USERAGENT, "Fluidview")
    ask(for: part)
    // The empty string means no proxy.
    if address.isLoopback { set(CURLOPT_PROXY, "") }
    options.trustedCertificates?.withCString { set(CURLOPT_CAINFO, $0) }
    set(CURLOPT_NOSIGNAL, number: 1)
    set(CURLOPT_CONNECTTIMEOUT, number: stallSeconds)
    set(CURLOPT_LOW_SPEED_TIME, number: stallSeconds)
    set(CURLOPT_LOW_SPEED_LIMIT, number: Self.slowestSpeed)
    set(CURLOPT_TIMEOUT, number: options.totalSeconds)
    set(CURLOPT_MAXFILESIZE, number: byteLimit)
    fv_curl_abandon_lookups(session.curl, handle)
    installReceivers()
    guard session.curl.multi_add_handle(session.handle, handle) == CURLM_OK else { return nil }
  }

  deinit {
    _ = session.curl.multi_remove_handle(session.handle, handle)
    session.curl.easy_cleanup(handle)
    session.curl.slist_free_all(headerList)
  }

  /// In seconds.
  var retryAfter: Int? {
    let seconds: Int = fv_curl_retry_after(session.curl, handle)
    return seconds > 0 ? seconds : nil
  }

  /// The HTTP status, given the code with which the request ended.
  func status(endedWith code: CURLcode) throws(DownloadError) -> Int {
    let status: Int = fv_curl_status(session.curl, handle)
    // A refusal stands, though its page was cut off.
    let cuts: [CURLcode] = [CURLE_HTTP2_STREAM, CURLE_PARTIAL_FILE, CURLE_RECV_ERROR]
    if code == CURLE_OK || (status >= 400 && cuts.contains(code)) { return status }
    switch code {
    case CURLE_URL_MALFORMAT: throw .notWebAddress
    case CURLE_COULDNT_RESOLVE_HOST, CURLE_COULDNT_RESOLVE_PROXY: throw .serverNotFound
    case CURLE_COULDNT_CONNECT: throw .cannotConnect
    case CURLE_OPERATION_TIMEDOUT: throw .timedOut
    case CURLE_PEER_FAILED_VERIFICATION: throw .untrustedCertificate
    case CURLE_PARTIAL_FILE, CURLE_RECV_ERROR, CURLE_GOT_NOTHING: throw .incomplete
    case CURLE_FILESIZE_EXCEEDED: throw .tooLarge
    default: throw refusal ?? .other(String(cString: session.curl.easy_strerror(code)!))
    }
  }

  private func ask(for part: Download.Part) {
    if case .piece(let number, _) = part {
      let start: Int = number * Download.pieceLength
      return set(CURLOPT_RANGE, "\(start)-\(start + Download.pieceLength - 1)")
    }
    // The empty string means every compression that libcurl knows.
    set(CURLOPT_ACCEPT_ENCODING, "")
    guard part == .listing else { return }
    set(CURLOPT_CUSTOMREQUEST, "PROPFIND")
    set(CURLOPT_COPYPOSTFIELDS, Self.listingQuestion)
  }

  private func set(_ option: CURLoption, _ pointer: UnsafeRawPointer?) {
    fv_curl_set_pointer(session.curl, handle, option, pointer)
  }

  private func set(_ option: CURLoption, number: Int) {
    fv_curl_set_number(session.curl, handle, option, number)
  }

  private func installReceivers() {
    set(CURLOPT_HEADERDATA, Unmanaged.passUnretained(self).toOpaque())
    set(CURLOPT_WRITEDATA, Unmanaged.passUnretained(self).toOpaque())
    fv_curl_set_receiver(session.curl, handle, CURLOPT_HEADERFUNCTION) { bytes, _, count, context in
      let request: CurlRequest = Unmanaged.fromOpaque(context!).takeUnretainedValue()
      request.headers.read(line: Array(UnsafeRawBufferPointer(start: bytes, count: count)))
      return count
    }
    fv_curl_set_receiver(session.curl, handle, CURLOPT_WRITEFUNCTION) { bytes, _, count, context in
      let request: CurlRequest = Unmanaged.fromOpaque(context!).takeUnretainedValue()
      request.receive(UnsafeRawBufferPointer(start: bytes, count: count))
      return request.refusal == nil ? count : 0
    }
  }

  private func receive(_ bytes: UnsafeRawBufferPointer) {
    head += bytes.prefix(BodyKind.headLength - head.count)
    byteCount += bytes.count
    if byteCount > byteLimit {
      refusal = .tooLarge
    } else if !body.append(bytes) {
      refusal = .outOfResources
    }
  }
}
