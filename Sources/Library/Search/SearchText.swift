import CGLib
import CLinux
import Posix
import Web

/// Text without case or accents, so that `cafe` finds `Café` however its `é` is encoded.
struct SearchText: Equatable, Sendable {
  /// The accents of Latin, Greek and Cyrillic. Other scripts' marks tell words apart.
  private static let accents: ClosedRange<UInt32> = 0x300...0x36F
  /// Letters that neither case nor accents lead to the way people type them.
  private static let plainLetters: [Unicode.Scalar: String] = [
    "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i",
  ]

  let bytes: [UInt8]

  private init(bytes: [UInt8]) { self.bytes = bytes }

  init(_ text: String) {
    guard text.utf8.contains(where: { $0 >= 0x80 }) else {
      bytes = text.utf8.map(\.asciiLowercased)
      return
    }
    let apart: String = Self.normalized(
      String(taking: g_utf8_casefold(text, -1)) ?? "", G_NORMALIZE_NFD)
    let plain: String = apart.unicodeScalars.filter { !Self.accents.contains($0.value) }
      .map { $0.properties.isWhitespace ? " " : Self.plainLetters[$0] ?? String($0) }.joined()
    // Composing again keeps a kana or a Hangul syllable from matching a part of another.
    bytes = Array(Self.normalized(plain, G_NORMALIZE_NFC).utf8)
  }

  private static func normalized(_ text: String, _ mode: GNormalizeMode) -> String {
    String(taking: g_utf8_normalize(text, -1, mode)) ?? text
  }

  var words: [SearchText] {
    bytes.split { $0 <= UInt8(ascii: " ") }.map { SearchText(bytes: Array($0)) }
  }

  func contains(_ word: SearchText) -> Bool { bytes.withUnsafeBytes(word.isFound) }

  /// In text that has been made plain in the same way.
  func isFound(in text: UnsafeRawBufferPointer) -> Bool {
    bytes.isEmpty
      || (!text.isEmpty && memmem(text.baseAddress, text.count, bytes, bytes.count) != nil)
  }
}
