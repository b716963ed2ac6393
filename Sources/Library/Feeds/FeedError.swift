import Web

/// Why a feed can't be shown.
struct FeedError: Error, Equatable, Sendable {
  enum Cause: Error, Equatable, Sendable {
    case unreadable(reason: String)
    case download(DownloadError)
    case empty
    case notUTF8
    case badJSON(TextPosition, detail: String)
    case noItemList
    case tooLarge
    case tooManyItems
    case tooManyValues
    case nestedTooDeeply(TextPosition)
  }

  var address: FeedAddress
  var cause: Cause

  /// One line that names the feed and the cause, with nothing in it that a terminal would obey.
  var message: String {
    let subject: String = if case .file(let path) = address { path.text } else { address.name }
    let scalars: [Unicode.Scalar] = "\(subject): \(reason)".unicodeScalars.map {
      $0.properties.generalCategory == .control || Character($0).isNewline ? " " : $0
    }
    return String(String.UnicodeScalarView(scalars))
  }

  private var folderHint: String {
    let isSecure: Bool =
      if case .remote(let text) = address { WebAddress.scheme(of: text) == "https" } else { false }
    return "For a WebDAV folder, write \(isSecure ? "davs" : "dav")://"
  }

  private var reason: String {
    switch cause {
    case .unreadable(let reason): reason
    // Servers answer a plain request for a WebDAV folder in either of these ways.
    case .download(.webPage): "This is a web page, not a feed or a picture. \(folderHint)"
    case .download(.status(405)): "Not a feed (HTTP 405). \(folderHint)"
    case .download(let error): error.reason
    case .empty: "The feed is an empty file"
    case .notUTF8: "The feed is in UTF-16, and must be in UTF-8"
    case .badJSON(let position, let detail): "Bad JSON at \(position): \(detail)"
    case .noItemList: "Not a feed: expected an array, or an object with an \"items\" array"
    case .tooLarge: "The feed is larger than \(FeedParser.byteLimit >> 20) MB"
    case .tooManyItems: "The feed has more than \(FeedParser.itemLimit) items"
    case .tooManyValues: "The feed has more than \(JSONLimits.valueCount) JSON values"
    case .nestedTooDeeply(let position):
      "The feed is nested more than \(JSONLimits.depth) deep at \(position)"
    }
  }
}
