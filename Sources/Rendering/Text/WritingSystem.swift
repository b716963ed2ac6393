import CGLib

/// An ISO 15924 script, which tells the shaper what rules to apply.
struct WritingSystem: Hashable {
  static let latin: WritingSystem = WritingSystem(tag: "Latn")

  let tag: String

  /// Nil for spaces, digits, punctuation and symbols, which take the script of their neighbour.
  static func of(_ scalar: Unicode.Scalar) -> WritingSystem? {
    let script: GUnicodeScript = g_unichar_get_script(scalar.value)
    guard
      ![G_UNICODE_SCRIPT_COMMON, G_UNICODE_SCRIPT_INHERITED, G_UNICODE_SCRIPT_UNKNOWN].contains(
        script)
    else { return nil }
    let letters: UInt32 = g_unicode_script_to_iso15924(script).bigEndian
    return WritingSystem(tag: withUnsafeBytes(of: letters) { String(decoding: $0, as: UTF8.self) })
  }
}
