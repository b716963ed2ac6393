package enum DownloadError: Error, Equatable, Sendable {
  case noAddress
  case notWebAddress
  case serverNotFound
  case cannotConnect
  case timedOut
  case untrustedCertificate
  case incomplete
  /// An HTTP status that isn't success.
  case status(Int)
  case tooManyRedirects
  case forbiddenRedirect
  case webPage
  case tooLarge
  /// A piece came from another version of the file than the first.
  case changed
  /// Its server is busy or silent, so it should be asked for again after so many seconds.
  case putOff(reason: String, seconds: Double)
  case notSaved
  case libraryMissing
  /// No memory, thread or file descriptor to be had.
  case outOfResources
  case cancelled
  /// In libcurl's words.
  case other(String)

  /// A few words that fit a cell.
  package var reason: String {
    switch self {
    case .noAddress: "No image address"
    case .notWebAddress: "Not an http or https address"
    case .serverNotFound: "Can't find the server"
    case .cannotConnect: "Can't reach the server"
    case .timedOut: "The server took too long"
    case .untrustedCertificate: "Untrusted certificate"
    case .incomplete: "The download was cut short"
    case .status(let code) where code == 404 || code == 410: "Not found (HTTP \(code))"
    case .status(let code) where code == 401 || code == 403: "Access denied (HTTP \(code))"
    case .status(let code) where code == 429: "The server is busy (HTTP \(code))"
    case .status(let code) where code >= 500: "Server error (HTTP \(code))"
    case .status(let code): "Unexpected answer (HTTP \(code))"
    case .tooManyRedirects: "Too many redirects"
    case .forbiddenRedirect: "Redirected away from the web"
    case .webPage: "A web page, not a picture"
    case .tooLarge: "Too large to download"
    case .changed: "The file has changed on the server"
    case .notSaved: "Not downloaded yet"
    case .libraryMissing: "libcurl is not installed"
    case .outOfResources: "Out of memory"
    case .cancelled: "Cancelled"
    case .other(let words), .putOff(let words, _): words
    }
  }

  /// True when the server wasn't reached, so its other files are unlikely to be either.
  var meansServerIsUnreachable: Bool {
    self == .serverNotFound || self == .cannotConnect || self == .timedOut
  }

  /// False when the server said that the file is gone, or no longer ours to see. A web page
  /// counts as trouble on the way, because that is how a Wi-Fi login answers.
  var allowsSavedCopy: Bool {
    guard case .status(let code) = self else { return true }
    return ![401, 403, 404, 410].contains(code)
  }
}
