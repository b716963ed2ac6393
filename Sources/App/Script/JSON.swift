/// A JSON value to print. Objects keep the order of their keys.
indirect enum JSON {
  case null
  case flag(Bool)
  case number(Double)
  /// Nil is null.
  case text(String?)
  case list([JSON])
  case members([(key: String, value: JSON)])

  static func object(_ members: KeyValuePairs<String, JSON>) -> JSON { .members(Array(members)) }

  static func numbers(_ values: Double...) -> JSON { .list(values.map(JSON.number)) }

  /// On one line, with numbers rounded to six places.
  var encoded: String {
    switch self {
    case .null, .text(nil): return "null"
    case .flag(let flag): return String(flag)
    case .number(let exact):
      let number: Double = (exact * 1e6).rounded() / 1e6
      return Int(exactly: number).map(String.init) ?? (number.isFinite ? String(number) : "null")
    case .text(let text?): return "\"" + text.unicodeScalars.map(Self.escaped).joined() + "\""
    case .list(let values): return "[" + values.map(\.encoded).joined(separator: ", ") + "]"
    case .members(let members):
      let parts: [String] = members.map { "\(JSON.text($0.key).encoded): \($0.value.encoded)" }
      return "{" + parts.joined(separator: ", ") + "}"
    }
  }

  private static func escaped(_ scalar: Unicode.Scalar) -> String {
    if scalar == "\"" || scalar == "\\" { return "\\\(scalar)" }
    // Some readers take the last three for the end of a line.
    guard scalar.value < 0x20 || [0x85, 0x2028, 0x2029].contains(scalar.value) else {
      return String(scalar)
    }
    return "\\u" + String(0x10000 + scalar.value, radix: 16).dropFirst()
  }
}
