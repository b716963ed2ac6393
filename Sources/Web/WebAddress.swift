import CGLib

/// An absolute http or https address that is safe to send: no spaces, control characters or
/// fragment, and no `.` or `..` in its path. A user and password are kept apart from the rest.
package struct WebAddress: Hashable, Sendable {
  /// Bytes. Servers refuse longer ones.
  static let lengthLimit: Int = 8192
  private static let schemes: [String] = ["http", "https"]
  /// What gives an address its structure, and what else may be sent as it is.
  private static let punctuation: String = ":/?#[]@!$&'()*+,;="

  /// Without the user and password, so it is fit to show and to store.
  package let text: String
  /// `user:password` or `user`, as it was spelled.
  let login: String?
  /// The scheme, host and port, in one spelling. A login goes no further than this.
  let origin: String
  /// In lower case, and without the brackets of an IPv6 address.
  let host: String
  /// The host and any port.
  package let server: String

  /// Resolves a reference as RFC 3986 does. Nil unless the result is a web address.
  ///
  /// Marks are saved by `text`, so it keeps the spelling that it was given. GUri would normalise
  /// escapes and hosts, and is therefore handed everything under one more layer of escapes.
  package init?(_ reference: String, relativeTo base: WebAddress? = nil) {
    guard reference.utf8.count <= Self.lengthLimit, !reference.utf8.contains(0) else { return nil }
    let baseURI: OpaquePointer? = base.flatMap { Self.parse($0.text, relativeTo: nil) }
    defer { baseURI.map(g_uri_unref) }
    guard let uri = Self.parse(reference, relativeTo: baseURI) else { return nil }
    defer { g_uri_unref(uri) }
    func part(_ get: (OpaquePointer?) -> UnsafePointer<CChar>?) -> String? {
      get(uri).flatMap { String(taking: g_uri_unescape_string($0, nil)) }
    }
    guard let scheme = part(g_uri_get_scheme), Self.schemes.contains(scheme),
      let name = part(g_uri_get_host), !name.isEmpty
    else { return nil }
    let port: Int32 = g_uri_get_port(uri)
    let place: String =
      (name.utf8.contains(UInt8(ascii: ":")) ? "[\(name)]" : name) + (port < 0 ? "" : ":\(port)")
    login = part(g_uri_get_userinfo).map { Self.sendable($0, sparing: ":") }
    origin = "\(scheme)://\(name.lowercased()) \(port >= 0 ? port : scheme == "https" ? 443 : 80)"
    let path: String = part(g_uri_get_path).flatMap { $0.isEmpty ? nil : $0 } ?? "/"
    let query: String = part(g_uri_get_query).map { "?" + $0 } ?? ""
    text = scheme + "://" + place + Self.sendable(path + query)
    (host, server) = (name.lowercased(), place.lowercased())
    // Letters beyond ASCII stay in a host's name, for libcurl to turn into Punycode.
    let ascii = String(decoding: place.utf8.filter { $0 < 0x80 }, as: UTF8.self)
    guard Self.escaped(ascii, sparing: Self.punctuation + "%") == ascii,
      path.utf8.first == UInt8(ascii: "/"),
      text.utf8.count <= Self.lengthLimit
    else {
      return nil
    }
  }

  /// With its escapes, and without any query.
  package var path: String {
    let rest: Substring = text.drop { $0 != "/" }.dropFirst(2)
    return String(rest.drop { $0 != "/" }.prefix { $0 != "?" })
  }

  /// Another address that keeps this one's login.
  package func onSameServer(path: String) -> WebAddress? {
    WebAddress(path, relativeTo: self).flatMap { WebAddress($0.text(with: login)) }
  }

  /// What libcurl is given.
  func text(with login: String?) -> String {
    guard let login, let slash = text.utf8.firstIndex(of: UInt8(ascii: "/")) else { return text }
    let start: String.Index = text.utf8.index(slash, offsetBy: 2)
    return text[..<start] + login + "@" + text[start...]
  }

  var isLoopback: Bool {
    let name: String = host
    return name == "localhost" || name.hasSuffix(".localhost") || name == "::1"
      || name.hasPrefix("127.") && name.split(separator: ".").allSatisfy { UInt8($0) != nil }
  }

  /// In lower case. Nil for a relative reference.
  package static func scheme(of reference: String) -> String? {
    String(taking: g_uri_parse_scheme(reference))?.lowercased()
  }

  private static func parse(_ reference: String, relativeTo base: OpaquePointer?) -> OpaquePointer?
  {
    let flags: [GUriFlags] = [G_URI_FLAGS_ENCODED, G_URI_FLAGS_NON_DNS, G_URI_FLAGS_PARSE_RELAXED]
    return g_uri_parse_relative(
      base, escaped(reference), GUriFlags(flags.reduce(0) { $0 | $1.rawValue }), nil)
  }

  private static func escaped(_ text: String, sparing spared: String = punctuation) -> String {
    String(taking: g_uri_escape_string(text, spared, 0)) ?? ""
  }

  /// Percent-encodes what can't be sent, and leaves alone what is encoded already.
  private static func sendable(_ text: String, sparing spared: String = punctuation) -> String {
    let parts: [Substring] = escaped(text, sparing: spared + "%").split(
      separator: "%", omittingEmptySubsequences: false)
    return parts.dropFirst().reduce(into: String(parts[0])) {
      $0 += ($1.prefix(2).count(where: \.isHexDigit) == 2 ? "%" : "%25") + $1
    }
  }
}

extension String {
  /// Copies and frees a string that GLib has made.
  package init?(taking text: UnsafeMutablePointer<CChar>?) {
    guard let text else { return nil }
    defer { g_free(text) }
    self.init(cString: text)
  }
}
