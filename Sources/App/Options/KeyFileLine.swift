import CGLib
import Posix

/// One line as GKeyFile reads it.
enum KeyFileLine {
  case blank
  case group(String)
  case pair(key: String, value: [UInt8])

  init(_ bytes: [UInt8]) throws(Failure) {
    guard !bytes.contains(0) else { throw .misuse("this isn't plain text: save it as UTF-8") }
    let file: OpaquePointer? = g_key_file_new()
    defer { g_key_file_free(file) }
    // A key needs some group above it.
    let lead = "the line alone"
    let text: [CChar] = (Array("[\(lead)]\n".utf8) + bytes).map(CChar.init(truncatingIfNeeded:))
    guard
      g_key_file_load_from_data(file, text, gsize(text.count), G_KEY_FILE_KEEP_TRANSLATIONS, nil)
        != 0
    else { throw Self.fault(in: String(decoding: bytes.drop { $0 <= 0x20 }, as: UTF8.self)) }
    if let key = Self.strings(taking: g_key_file_get_keys(file, lead, nil, nil)).first {
      let raw: UnsafeMutablePointer<CChar>? = g_key_file_get_value(file, lead, key, nil)
      defer { g_free(raw) }
      self = .pair(key: key, value: raw.map { FilePath(cString: g_strchomp($0)).bytes } ?? [])
    } else {
      let titles: [String] = Self.strings(taking: g_key_file_get_groups(file, nil))
      self = titles.dropFirst().first.map(Self.group) ?? .blank
    }
  }

  private static func fault(in line: String) -> Failure {
    let key: Substring = line.prefix(1) + line.dropFirst().prefix { $0 != "=" }
    if key.count < line.count, let sign = key.last(where: { !$0.isWhitespace }),
      let alias = KeyChord.aliases.first(where: { $0.value == String(sign) })?.key
    {
      return .misuse("write \(alias) for the key \(sign)")
    }
    let hint: String =
      Option.all.first { $0.name == line }.map {
        " (did you mean \(line)=\($0.valueName ?? "true")?)"
      } ?? ""
    return .misuse("'\(line.prefix(40))' is not NAME=VALUE, a [group] or a # comment\(hint)")
  }

  private static func strings(taking list: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>?)
    -> [String]
  {
    guard let list else { return [] }
    defer { g_strfreev(list) }
    return (0..<Int(g_strv_length(list))).compactMap { list[$0].map { String(cString: $0) } }
  }
}
