import CGLib
import Posix

/// The logins in a `.netrc`. libcurl 8.14 takes any byte beyond ASCII there for a fault, and then
/// fails every request, so the file isn't left to it.
struct Netrc {
  private struct Entry {
    /// In lower case. Nil for the default.
    let host: String?
    var user: [UInt8]?
    var password: [UInt8]?
  }

  private static let byteLimit: Int = 1 << 20

  private var entries: [Entry] = []

  /// The user's own, as it is now.
  static func read() -> Netrc {
    let home: FilePath =
      FilePath(environment: "HOME") ?? FilePath(String(cString: g_get_home_dir()))
    return Netrc(home.appending(".netrc").contents(upTo: byteLimit))
  }

  init(_ bytes: [UInt8]) {
    // A word that waits for its value, which may be on the next line.
    var keyword: String?
    var isInMacro = false
    for line in bytes.split(separator: UInt8(ascii: "\n"), omittingEmptySubsequences: false) {
      let words: [[UInt8]] = Self.words(in: line)
      isInMacro = isInMacro && !words.isEmpty
      for word in words where !isInMacro {
        let text: String = String(decoding: word, as: UTF8.self).lowercased()
        switch (exchange(&keyword, with: nil), entries.indices.last) {
        case ("machine", _): entries.append(Entry(host: text))
        case ("login", let last?): entries[last].user = word
        case ("password", let last?): entries[last].password = word
        case (_?, _): break
        case (nil, _):
          if ["machine", "login", "password", "account"].contains(text) { keyword = text }
          if text == "default" { entries.append(Entry(host: nil)) }
          isInMacro = text == "macdef"
        }
      }
    }
  }

  /// `user:password`, escaped for an address. `user` is one that an address names, as it spells it.
  func login(at host: String, user: String?) -> String? {
    let wanted: [UInt8]? = user.map {
      Array((String(taking: g_uri_unescape_string($0, nil)) ?? $0).utf8)
    }
    func fits(_ entry: Entry) -> Bool {
      guard entry.host == nil || entry.host == host else { return false }
      guard let name = entry.user else { return entry.password != nil }
      return wanted == nil || name == wanted
    }
    guard let entry = entries.first(where: fits) else { return nil }
    return (user ?? Self.escaped(entry.user ?? [])) + ":" + Self.escaped(entry.password ?? [])
  }

  private static func escaped(_ bytes: [UInt8]) -> String {
    bytes.isEmpty ? "" : String(taking: g_uri_escape_bytes(bytes, gsize(bytes.count), nil)) ?? ""
  }

  /// Up to any comment. Double quotes allow spaces, and escapes with a backslash.
  private static func words(in line: ArraySlice<UInt8>) -> [[UInt8]] {
    let (space, quote): (UInt8, UInt8) = (UInt8(ascii: " "), UInt8(ascii: "\""))
    let controls: [UInt8: UInt8] = [
      UInt8(ascii: "t"): 9, UInt8(ascii: "n"): 10, UInt8(ascii: "r"): 13,
    ]
    var (words, rest): ([[UInt8]], ArraySlice<UInt8>) = ([], line.drop { $0 <= space })
    while let first = rest.first, first != UInt8(ascii: "#") {
      var word: [UInt8] = []
      if first == quote {
        rest.removeFirst()
        while let byte = rest.popFirst(), byte != quote {
          let escaped: UInt8? = byte == UInt8(ascii: "\\") ? rest.popFirst() : nil
          word.append(escaped.map { controls[$0] ?? $0 } ?? byte)
        }
      } else {
        word = Array(rest.prefix { $0 > space })
        rest.removeFirst(word.count)
      }
      words.append(word)
      rest = rest.drop { $0 <= space }
    }
    return words
  }
}
