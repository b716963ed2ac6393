import Posix

/// Finds one segment, chunk or box of a file by stepping over the others. Each method gives the
/// range of the part's contents.
struct FileParts {
  /// Parts to pass before giving up.
  static let stepLimit: Int = 4096
  /// The most of one part that is read. What matters in XMP comes before its long histories.
  static let byteLimit: Int = 1 << 20

  let file: FileWindow

  /// What follows the label with which a JPEG's segment begins.
  func segment(marker wanted: Int, label: String) -> Range<Int>? {
    var offset = 2
    for _ in 0..<Self.stepLimit {
      guard let marker = file.number(at: offset, length: 2), marker > 0xFF00, marker != 0xFFDA,
        let length = file.number(at: offset + 2, length: 2)
      else { return nil }
      if marker == wanted, file.holds(label, at: offset + 4) {
        return (offset + 2..<offset + 2 + length).dropFirst(2 + label.utf8.count)
      }
      offset += marker == 0xFFFF ? 1 : 2 + length
    }
    return nil
  }

  /// The first chunk of a PNG that is wanted, given the offset of its type.
  func pngChunk(where isWanted: (Int) -> Bool) -> Range<Int>? {
    var (offset, lastLength): (Int, Int) = (8, 0)
    for _ in 0..<Self.stepLimit {
      guard let length = file.number(at: offset, length: 4), !file.holds("IEND", at: offset + 4)
      else { return nil }
      if isWanted(offset + 4) { return offset + 8..<offset + 8 + length }
      // Tags may follow the pixels, which can come in thousands of equal chunks: leap over those.
      var leap: Int = length == lastLength ? (file.byteCount - offset) / (length + 12) : 1
      if leap > 1, !file.holds("IDAT", at: offset + 4) { leap = 1 }
      while leap > 1, !file.holds("IDAT", at: offset + leap * (length + 12) + 4) { leap /= 2 }
      (offset, lastLength) = (offset + max(leap, 1) * (length + 12), length)
    }
    return nil
  }

  func webPChunk(_ type: String) -> Range<Int>? {
    var offset = 12
    for _ in 0..<Self.stepLimit {
      guard let length = file.number(at: offset + 4, length: 4, isBigEndian: false)
      else { return nil }
      if file.holds(type, at: offset) { return offset + 8..<offset + 8 + length }
      offset += 8 + length + length % 2
    }
    return nil
  }

  /// The ISO boxes side by side in a range, or else in the file, each with the offset of its type.
  func boxes(in outer: Range<Int>? = nil) -> some Sequence<(type: Int, contents: Range<Int>)> {
    let range: Range<Int> = outer ?? 0..<file.byteCount
    return sequence(state: range.lowerBound) { [file] offset in
      guard offset + 8 <= range.upperBound, let short = file.number(at: offset, length: 4)
      else { return nil }
      let header: Int = short == 1 ? 16 : 8
      let stated: Int? = short == 1 ? file.number(at: offset + 8, length: 8) : short
      guard let length = short == 0 ? range.upperBound - offset : stated, length >= header
      else { return nil }
      defer { offset += length }
      return (offset + 4, offset + header..<offset + length)
    }
    .prefix(Self.stepLimit)
  }

  func box(_ type: String, in range: Range<Int>? = nil) -> Range<Int>? {
    boxes(in: range).first { file.holds(type, at: $0.type) }?.contents
  }
}
