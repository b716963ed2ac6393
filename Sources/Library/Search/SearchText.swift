import CGLib
import Glibc
import Posix
import Web

/// Text without case or accents, so that `cafe` finds `Café` however its `é` is encoded.
struct SearchText: Hashable, Sendable {
  /// The accents of Latin, Greek and Cyrillic. Other scripts' marks tell words apart.
  private static let accents: ClosedRange<UInt32> = 0x300...0x36F
  /// Letters that neither case nor accents lead to the way people type them.
  private static let plainLetters: [Unicode.Scalar: String] = [
    "ø": "o", "ł": "l", "đ": "d", "æ": "ae", "œ": "oe", "ı": "i",
  ]

  let bytes: [UInt8]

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

  /// A phrase in double quotes is one word, and is without them.
  var words: [SearchText] {
    Self.terms(in: String(decoding: bytes, as: UTF8.self)).map(Self.init(term:))
  }

  /// Of one of the `terms`.
  init(term: String) {
    guard let phrase = Self.phrase(in: term), !phrase.isEmpty else {
      self.init(term)
      return
    }
    let inside: Substring = phrase.dropLast(term.last == "\"" ? 1 : 0)
    self.init(String(term[..<phrase.startIndex].dropLast() + inside))
  }

  /// How a keyword is told from another. It has no quotes, so that a term can name any.
  init(keyword: String) {
    self.init(
      keyword.filter { $0 != "\"" }.split(whereSeparator: \.isWhitespace).joined(separator: " "))
  }

  /// The words and phrases as they were typed. A quote that isn't closed yet runs to the end.
  static func terms(in text: String) -> [String] {
    text.split(whereSeparator: \.isWhitespace).reduce(into: []) { terms, word in
      if let phrase = terms.last.flatMap(phrase), phrase.last != "\"" {
        terms[terms.count - 1] += " " + word
      } else {
        terms.append(String(word))
      }
    }
  }

  /// What follows the quote that opens a term, or its keyword.
  private static func phrase(in term: String) -> Substring? {
    let start: Int = term.lowercased().hasPrefix(Search.keywordTerm) ? Search.keywordTerm.count : 0
    return term.dropFirst(start).first == "\"" ? term.dropFirst(start + 1) : nil
  }

  func contains(_ word: SearchText) -> Bool {
    bytes.withUnsafeBytes { text in word.bytes.withUnsafeBytes(text.holds) }
  }
}

extension UnsafeRawBufferPointer {
  /// For short texts, where `memmem` spends more on its table than on the search. Eight places at a
  /// time are tried for the word's first and last byte.
  func holds(_ word: UnsafeRawBufferPointer) -> Bool {
    guard let first = word.first, let last = word.last, let wanted = word.baseAddress else {
      return true
    }
    guard let text = baseAddress, case let places = count - word.count + 1, places > 0 else {
      return false
    }
    func begins(at place: Int) -> Bool {
      self[place] == first && memcmp(text + place, wanted, word.count) == 0
    }
    guard places >= 8 else { return (0..<places).contains(where: begins) }
    let ones: UInt64 = 0x0101_0101_0101_0101
    for block in 0..<(places + 7) / 8 {
      let start: Int = Swift.min(8 * block, places - 8)
      let heads: UInt64 = text.loadUnaligned(fromByteOffset: start, as: UInt64.self)
      let tails: UInt64 = text.loadUnaligned(
        fromByteOffset: start + word.count - 1, as: UInt64.self)
      let differences: UInt64 = (heads ^ ones &* UInt64(first)) | (tails ^ ones &* UInt64(last))
      let hasZeroByte: Bool = (differences &- ones) & ~differences & ones << 7 != 0
      if hasZeroByte, (start..<start + 8).contains(where: begins) { return true }
    }
    return false
  }
}
