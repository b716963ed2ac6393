import Posix

/// The few headers of a response that matter here.
struct ResponseHeaders {
  /// A year, which is the most that a file is trusted without asking again.
  static let longestLifetime: Int = 365 * 24 * 3600

  private(set) var location: String?
  private(set) var entityTag: String?
  private(set) var lastModified: String?
  private(set) var isLabelledHTML: Bool = false
  private(set) var forbidsStoring: Bool = false
  private(set) var offersDigest: Bool = false
  /// Where a partial answer lies in its file, and that file's length.
  private(set) var piece: (start: Int, total: Int)?
  private var demandsRevalidation: Bool = false
  private var maximumAge: Int?
  private var age: Int = 0

  /// Seconds from now during which the file may be used without asking the server.
  var lifetime: Int { demandsRevalidation ? 0 : max((maximumAge ?? 0) - age, 0) }

  var isPerishable: Bool { demandsRevalidation || forbidsStoring || maximumAge != nil }

  /// Takes one line as it came, with its line ending.
  mutating func read(line: [UInt8]) {
    // An interim response, or a proxy's, may come before the real one.
    if line.starts(with: "HTTP/".utf8) { self = ResponseHeaders() }
    guard let colon = line.firstIndex(of: UInt8(ascii: ":")) else { return }
    let bytes: ArraySlice<UInt8> = line[(colon + 1)...].withoutPadding
    let value = String(decoding: bytes, as: UTF8.self)
    switch String(decoding: line[..<colon].map(\.asciiLowercased), as: UTF8.self) {
    case "location": location = value
    case "etag": entityTag = Self.validator(bytes)
    case "last-modified": lastModified = Self.validator(bytes)
    case "content-type": isLabelledHTML = value.lowercased().hasPrefix("text/html")
    case "www-authenticate": if value.lowercased().hasPrefix("digest") { offersDigest = true }
    case "content-range":
      let numbers: [Int] = value.split(whereSeparator: " -/".contains).compactMap { Int($0) }
      piece = numbers.count == 3 ? (numbers[0], numbers[2]) : nil
    case "age": age = Self.seconds(value[...])
    case "cache-control":
      for directive in value.lowercased().split(whereSeparator: ", ".contains) {
        obey(directive)
      }
    default: break
    }
  }

  /// A value that will be sent back in a header. Nil unless it is short, printable ASCII.
  static func validator(_ bytes: some Collection<UInt8>) -> String? {
    guard (1...256).contains(bytes.count), bytes.allSatisfy({ $0 >= 0x20 && $0 < 0x7F })
    else { return nil }
    return String(decoding: bytes, as: UTF8.self)
  }

  private mutating func obey(_ directive: Substring) {
    let agePrefix = "max-age="
    if directive == "no-store" { forbidsStoring = true }
    if directive == "no-cache" { demandsRevalidation = true }
    if directive.hasPrefix(agePrefix) {
      maximumAge = Self.seconds(directive.dropFirst(agePrefix.count))
    }
  }

  private static func seconds(_ text: Substring) -> Int {
    min(max(Int(text) ?? 0, 0), longestLifetime)
  }
}
