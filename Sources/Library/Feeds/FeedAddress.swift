import Posix
import Web

/// Where a feed is.
package enum FeedAddress: Equatable, Sendable {
  case file(FilePath)
  case remote(String)

  /// Accepts an http(s) URL, or a path or `file://` URI that ends in `.json` and isn't a folder.
  package init?(argument: [UInt8]) {
    let lowercased: [UInt8] = argument.map(\.asciiLowercased)
    if lowercased.starts(with: "http://".utf8) || lowercased.starts(with: "https://".utf8) {
      self = .remote(String(decoding: argument, as: UTF8.self))
      return
    }
    let path: FilePath = FileURI.decode(argument) ?? FilePath(bytes: argument)
    guard path.bytes.suffix(5).map(\.asciiLowercased).elementsEqual(".json".utf8),
      path.status?.isFolder != true
    else { return nil }
    self = .file(path.absolute)
  }

  /// The file's name or the server's: a title while the feed loads, or when it has none.
  package var name: String {
    switch self {
    case .file(let path): path.lastComponent.text
    case .remote(let address): WebAddress(address)?.server ?? Logins.hidden(inFaulty: address)
    }
  }
}
