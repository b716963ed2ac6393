import CGLib
import Posix

/// Turns names into the letters that they are filed under: `É` and `e` + `´` both become `e`.
/// Looking a character up is slow, and a collection uses few, so each answer is kept.
struct BaseLetters {
  /// The accents of Latin, Greek and Cyrillic, the vowel marks of Hebrew and Arabic, and kana's
  /// voicing. Other scripts' marks are letters.
  private static let accents: [ClosedRange<UInt32>] = [
    0x300...0x36F, 0x5B0...0x5BD, 0x64B...0x655, 0x1AB0...0x1AFF, 0x1DC0...0x1DFF, 0x3099...0x309A,
  ]
  /// Letters that Unicode doesn't take apart. Those of Cyrillic get their place in the alphabet,
  /// after all words with the letter before them.
  private static let spellings: [Unicode.Scalar: String] = [
    "ø": "o", "ł": "l", "đ": "d", "ð": "d", "æ": "ae", "œ": "oe", "ı": "i", "ħ": "h", "ŧ": "t",
    "þ": "th", "ŋ": "n", "ə": "e", "ґ": "г\u{FFFD}", "ђ": "д\u{FFFD}", "є": "е\u{FFFD}",
    "і": "и\u{FFFC}", "ј": "и\u{FFFD}", "љ": "л\u{FFFD}", "њ": "н\u{FFFD}", "ћ": "т\u{FFFD}",
    "џ": "ч\u{FFFD}",
  ]
  /// With this accent, `и` is `й`, a letter of its own.
  private static let breve: Unicode.Scalar = "\u{306}"

  private var known: [Unicode.Scalar: [UInt8]] = [:]

  /// ASCII is left as it is.
  mutating func fold(_ name: ArraySlice<UInt8>) -> [UInt8] {
    var folded: [UInt8] = []
    folded.reserveCapacity(name.count)
    for scalar in String(decoding: name, as: UTF8.self).unicodeScalars {
      if scalar.isASCII {
        folded.append(UInt8(ascii: scalar))
      } else if scalar == Self.breve, folded.suffix(2).elementsEqual("и".utf8) {
        folded += "\u{FFFD}".utf8
      } else {
        folded += letters(of: scalar)
      }
    }
    return folded
  }

  private mutating func letters(of scalar: Unicode.Scalar) -> [UInt8] {
    if let letters = known[scalar] { return letters }
    var parts = [gunichar](repeating: 0, count: Int(G_UNICHAR_MAX_DECOMPOSITION_LENGTH))
    let count: gsize = g_unichar_fully_decompose(scalar.value, 1, &parts, gsize(parts.count))
    var letters: [UInt8] = []
    // By way of the capital, `ß` becomes `ss` and the final sigma an ordinary one.
    let plain = String(decoding: parts.prefix(Int(count)), as: UTF32.self)
    for part in plain.uppercased().lowercased().unicodeScalars {
      if part == Self.breve, letters.elementsEqual("и".utf8) { letters += "\u{FFFD}".utf8 }
      if Self.accents.contains(where: { $0.contains(part.value) }) { continue }
      letters += (Self.spellings[part] ?? String(part)).utf8
    }
    known[scalar] = letters
    return letters
  }
}
