import CGLib
import Posix

/// Finds the `user:password@` of addresses in text that need not be a sound address.
package enum Logins {
  /// It follows the two slashes, which JSON may escape, and which may begin a string there. It ends
  /// at the last `@` before the path, or where a colon starts no port, at the next `@`.
  nonisolated(unsafe) private static let pattern: OpaquePointer? = g_regex_new(
    #"(?:(?<=[:"]//)|(?<=[:"]\\/\\/))"#
      + #"(?:[^/\\"?#\x00\r\n]*@|[^/\\"?#:\[\s]*+:(?!\d*[/\\"?#])[^"@\s]*+@)"#, G_REGEX_RAW,
    G_REGEX_MATCH_DEFAULT, nil)

  /// Their places, in order.
  package static func ranges(in bytes: [UInt8]) -> [Range<Int>] {
    guard bytes.contains(UInt8(ascii: "@")) else { return [] }
    return bytes.withUnsafeBytes { raw in
      var match: OpaquePointer?
      defer { g_match_info_free(match) }
      var found: [Range<Int>] = []
      g_regex_match_full(
        pattern, raw.baseAddress?.assumingMemoryBound(to: CChar.self), raw.count, 0,
        G_REGEX_MATCH_DEFAULT, &match, nil)
      while g_match_info_matches(match) != 0 {
        var (start, end): (Int32, Int32) = (0, 0)
        g_match_info_fetch_pos(match, 0, &start, &end)
        found.append(Int(start)..<Int(end))
        g_match_info_next(match, nil)
      }
      return found
    }
  }

  package static func removed(from bytes: [UInt8]) -> [UInt8] {
    var (kept, start): ([UInt8], Int) = ([], 0)
    for login in ranges(in: bytes) {
      kept += bytes[start..<login.lowerBound]
      start = login.upperBound
    }
    return kept + bytes[start...]
  }

  /// For a message about one address that is unsound, perhaps because its password holds a slash.
  /// All before the last `@` is left out, and so is all from a share's token on.
  package static func hidden(inFaulty address: String) -> String {
    let parts: [Substring] = withoutLogin(address).split(
      separator: "/", omittingEmptySubsequences: false)
    // The first three are the scheme, nothing and the host.
    let token: Int? = parts.indices.dropFirst(4).first {
      parts[$0 - 1] == "s" || parts[..<$0].suffix(3) == ["public.php", "dav", "files"]
    }
    return (token.map { Array(parts[..<$0]) + ["…"] } ?? parts).joined(separator: "/")
  }

  private static func withoutLogin(_ address: String) -> String {
    guard let scheme = WebAddress.scheme(of: address),
      let end = address.utf8.lastIndex(of: UInt8(ascii: "@"))
    else { return address }
    return scheme + "://" + address[address.utf8.index(after: end)...]
  }
}
