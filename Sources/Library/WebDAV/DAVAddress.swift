import Posix
import Web

/// A folder, or one file, on a WebDAV server.
package struct DAVAddress: Equatable, Sendable {
  private static let schemes: [String: String] = ["dav": "http", "davs": "https"]

  /// With any login.
  let web: WebAddress

  static func isSpelled(_ text: String) -> Bool {
    WebAddress.scheme(of: text).flatMap { schemes[$0] } != nil
  }

  /// From `dav://` or `davs://`. Folders have no query or fragment, so `?` and `#` are part of a name.
  init?(_ text: String) {
    guard let scheme = WebAddress.scheme(of: text), let plain = Self.schemes[scheme] else {
      return nil
    }
    let rest: String = text.unicodeScalars.dropFirst(scheme.utf8.count)
      .map { $0 == "?" ? "%3F" : $0 == "#" ? "%23" : String($0) }.joined()
    guard let web = WebAddress(plain + rest) else { return nil }
    self.web = web
  }

  /// From a link to a Nextcloud share, which may go on to name a folder in it.
  init?(share text: String) {
    guard let link = WebAddress(text) else { return nil }
    let halves: [Substring] = link.text.split(separator: "?", maxSplits: 1)
    // The first two are the scheme and the host.
    var parts: [Substring] = halves[0].split(separator: "/")
    guard parts.count >= 4, let token = parts.popLast(), parts.popLast() == "s",
      token.allSatisfy({ $0.isASCII && ($0.isLetter || $0.isNumber || "-_".contains($0)) })
    else { return nil }
    if parts.last == "index.php" { parts.removeLast() }
    let inside: [Substring] =
      halves.dropFirst().flatMap { $0.split(separator: "&") }
      .first { $0.hasPrefix("dir=") || $0.hasPrefix("path=") }
      .map {
        Self.decoded(
          $0.drop { $0 != "=" }.dropFirst().map { $0 == "+" ? " " : String($0) }.joined())
      }
      .map { Self.escaped($0).split(separator: "/") } ?? []
    let path: [Substring] = parts.dropFirst(2) + ["public.php", "dav", "files", token] + inside
    guard let web = link.onSameServer(path: "/" + path.joined(separator: "/") + "/") else {
      return nil
    }
    self.web = web
  }

  /// The bytes that a path with percent escapes stands for, in either letter case.
  static func decoded(_ path: some StringProtocol) -> [UInt8] {
    FileURI.decode(Array("file:///".utf8) + path.utf8).map { Array($0.bytes.dropFirst()) } ?? []
  }

  /// One spelling for every server, since marks and saved copies go by it.
  static func escaped(_ path: some Sequence<UInt8>) -> String {
    String(FileURI.encode(FilePath(bytes: Array(path))).dropFirst("file://".count))
  }
}
