/// An absolute http or https address that is safe to send: no spaces, control characters or
/// fragment, and no `.` or `..` in its path.
struct WebAddress: Hashable, Sendable {
  /// Bytes. Servers refuse longer ones.
  static let lengthLimit: Int = 8192
  private static let schemes: [String] = ["http", "https"]
  private static let hexDigits: [UInt8] = Array("0123456789ABCDEF".utf8)
  private static let unsafePunctuation: [UInt8] = Array("\"<>\\^`{|}".utf8)

  private let scheme: String
  /// The host, with any user and port.
  private let authority: [UInt8]
  private let path: [UInt8]
  /// With its question mark, or empty.
  private let query: [UInt8]

  /// Resolves a reference as RFC 3986 does. Nil unless the result is a web address.
  init?(_ reference: String, relativeTo base: WebAddress? = nil) {
    guard reference.utf8.count <= Self.lengthLimit else { return nil }
    let named: String? = Self.scheme(of: reference)
    guard let scheme = named ?? base?.scheme, Self.schemes.contains(scheme) else {
      return nil
    }
    let whole: ArraySlice<UInt8> = Array(reference.utf8).prefix { $0 != UInt8(ascii: "#") }
    let rest: ArraySlice<UInt8> = whole.dropFirst(named.map { $0.utf8.count + 1 } ?? 0)
    var path: ArraySlice<UInt8> = rest.prefix { $0 != UInt8(ascii: "?") }
    var query: ArraySlice<UInt8> = rest[path.endIndex...]
    if path.starts(with: "//".utf8) {
      authority = Array(path.dropFirst(2).prefix { $0 != FilePath.separator })
      path = path.dropFirst(2 + authority.count)
    } else if let base, named == nil {
      authority = base.authority
      if path.isEmpty {
        path = base.path[...]
        if query.isEmpty { query = base.query[...] }
      } else if path.first != FilePath.separator {
        path = base.path[...(base.path.lastIndex(of: FilePath.separator) ?? 0)] + path
      }
    } else {
      return nil
    }
    self.scheme = scheme
    self.path = Self.escaped(Self.withoutDotSegments(path))
    self.query = Self.escaped(query)
    // Letters beyond ASCII stay in a host's name, for libcurl to turn into Punycode.
    guard !host.isEmpty, authority.allSatisfy({ $0 >= 0x80 || Self.isSafe($0) }),
      text.utf8.count <= Self.lengthLimit
    else { return nil }
  }

  var text: String { scheme + "://" + String(decoding: authority + path + query, as: UTF8.self) }

  /// The host and any port. It leaves out the user and password, so it is fit to show.
  var server: String {
    let start: Int = authority.lastIndex(of: UInt8(ascii: "@")).map { $0 + 1 } ?? 0
    return String(decoding: authority[start...].map(\.asciiLowercased), as: UTF8.self)
  }

  /// Without the brackets of an IPv6 address.
  var host: String {
    let bytes: String.UTF8View = server.utf8
    let name: Substring.UTF8View =
      bytes.first == UInt8(ascii: "[")
      ? bytes.dropFirst().prefix { $0 != UInt8(ascii: "]") }
      : bytes.prefix { $0 != UInt8(ascii: ":") }
    return String(decoding: name, as: UTF8.self)
  }

  var isLoopback: Bool {
    let name: String = host
    return name == "localhost" || name.hasSuffix(".localhost") || name == "::1"
      || name.hasPrefix("127.") && name.split(separator: ".").allSatisfy { UInt8($0) != nil }
  }

  /// In lower case. Nil for a relative reference.
  static func scheme(of reference: String) -> String? {
    func isLetter(_ byte: UInt8) -> Bool { byte.asciiLowercased &- UInt8(ascii: "a") < 26 }
    let name: Substring.UTF8View = reference.utf8.prefix {
      isLetter($0) || $0.isASCIIDigit || "+-.".utf8.contains($0)
    }
    guard let first = name.first, isLetter(first),
      reference.utf8.dropFirst(name.count).first == UInt8(ascii: ":")
    else { return nil }
    return String(decoding: name.map(\.asciiLowercased), as: UTF8.self)
  }

  private static func withoutDotSegments(_ path: ArraySlice<UInt8>) -> [UInt8] {
    var kept: [ArraySlice<UInt8>] = []
    var endsInDots = false
    for segment in path.dropFirst().split(
      separator: FilePath.separator, omittingEmptySubsequences: false)
    {
      let isParent: Bool = segment.elementsEqual("..".utf8)
      endsInDots = isParent || segment.elementsEqual(".".utf8)
      if isParent { _ = kept.popLast() }
      if !endsInDots { kept.append(segment) }
    }
    if endsInDots { kept.append([]) }
    return kept.flatMap { [FilePath.separator] + $0 }
  }

  /// Percent-encodes what can't be sent, and leaves alone what is encoded already.
  private static func escaped<Bytes: Collection<UInt8>>(_ bytes: Bytes) -> [UInt8] {
    let percent = UInt8(ascii: "%")
    var result: [UInt8] = []
    for index in bytes.indices {
      let byte: UInt8 = bytes[index]
      let isStrayPercent: Bool =
        byte == percent
        && bytes[index...].dropFirst().prefix(2)
          .count(where: { Character(Unicode.Scalar($0)).isHexDigit }) < 2
      if isSafe(byte), !isStrayPercent {
        result.append(byte)
      } else {
        result += [percent, hexDigits[Int(byte >> 4)], hexDigits[Int(byte & 15)]]
      }
    }
    return result
  }

  private static func isSafe(_ byte: UInt8) -> Bool {
    byte > UInt8(ascii: " ") && byte < 0x7F && !unsafePunctuation.contains(byte)
  }
}
