import Posix

/// The three kinds of text chunk in a PNG, in which XMP is kept, and by some programs EXIF.
struct PNGText {
  let parts: FileParts
  let inflate: ([UInt8]) -> [UInt8]

  /// The text of the first chunk that has one of these keywords.
  func text(under keywords: [String]) -> [UInt8]? {
    let file: FileWindow = parts.file
    let chunk: Range<Int>? = parts.pngChunk { type in
      ["tEXt", "zTXt", "iTXt"].contains { file.holds($0, at: type) }
        && keywords.contains { file.holds($0 + "\0", at: type + 4) }
    }
    guard let chunk else { return nil }
    let rest: ArraySlice<UInt8> = Self.afterField(
      file.read(at: chunk.lowerBound, count: min(chunk.count, FileParts.byteLimit))[...])
    if file.holds("tEXt", at: chunk.lowerBound - 4) { return Array(rest) }
    if file.holds("zTXt", at: chunk.lowerBound - 4) { return inflate(Array(rest.dropFirst())) }
    // Two bytes on compression come before the language and the translated keyword.
    let text: ArraySlice<UInt8> = Self.afterField(Self.afterField(rest.dropFirst(2)))
    return rest.first == 0 ? Array(text) : inflate(Array(text))
  }

  /// As ImageMagick and GIMP write it: a line with the name, one with the length, and hex digits.
  func rawProfile(named names: [String]) -> [UInt8]? {
    guard let text = text(under: names.map { "Raw profile type \($0)" }) else { return nil }
    let digits: [UInt8] = text.split(separator: UInt8(ascii: "\n")).dropFirst(2).joined().map {
      $0.isASCIIDigit ? $0 & 15 : ($0 &+ 9) & 15
    }
    return (0..<digits.count / 2).map { (place: Int) -> UInt8 in
      let high: UInt8 = digits[2 * place]
      return high << 4 | digits[2 * place + 1]
    }
  }

  private static func afterField(_ bytes: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    bytes.drop { $0 != 0 }.dropFirst()
  }
}
