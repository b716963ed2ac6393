extension String {
  /// Text as programs really save it: UTF-8 or UTF-16 with or without a byte order mark, or else
  /// Latin-1. It ends at the first NUL.
  package init(guessingEncodingOf bytes: [UInt8]) {
    let isBigEndian: Bool = bytes.starts(with: [0xFE, 0xFF]) || bytes.first == 0
    // Without a mark, UTF-16 shows by the zeros in its first two characters.
    let isLittleEndian: Bool =
      bytes.starts(with: [0xFF, 0xFE])
      || (bytes.count >= 4 && bytes[1] == 0 && bytes[2] != 0 && bytes[3] == 0)
    if isBigEndian || isLittleEndian {
      self.init(utf16: bytes, isBigEndian: isBigEndian)
      return
    }
    let start: Int = bytes.byteOrderMarkLength
    let text: ArraySlice<UInt8> = bytes[start..<(bytes.firstIndex(of: 0) ?? bytes.count)]
    // UTF-8 may have been cut inside its last character, which leaves up to 3 bytes of it.
    let cut: ArraySlice<UInt8> = text[..<(text.suffix(3).lastIndex { $0 >= 0xC2 } ?? text.endIndex)]
    self =
      String(validating: text, as: UTF8.self)
      ?? (cut.contains { $0 >= 0x80 } ? String(validating: cut, as: UTF8.self) : nil)
      ?? String(decoding: text.map(UInt16.init), as: UTF16.self)
  }

  /// Without a byte order mark, and up to the first NUL.
  package init(utf16 bytes: [UInt8], isBigEndian: Bool) {
    let (high, low): (Int, Int) = isBigEndian ? (0, 1) : (1, 0)
    let units: [UInt16] = (0..<bytes.count / 2).map {
      UInt16(bytes[2 * $0 + high]) << 8 | UInt16(bytes[2 * $0 + low])
    }
    self.init(decoding: units.drop { $0 == 0xFEFF }.prefix { $0 != 0 }, as: UTF16.self)
  }
}

extension [UInt8] {
  /// The length of UTF-8's byte order mark if it begins with one, or else 0.
  package var byteOrderMarkLength: Int { starts(with: [0xEF, 0xBB, 0xBF]) ? 3 : 0 }
}

extension BidirectionalCollection<UInt8> {
  /// Without the spaces and control characters at either end.
  @inlinable package var withoutPadding: SubSequence {
    var rest: SubSequence = drop { $0 <= UInt8(ascii: " ") }
    while let last = rest.last, last <= UInt8(ascii: " ") { rest.removeLast() }
    return rest
  }
}
