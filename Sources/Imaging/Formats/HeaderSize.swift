extension PictureFormat {
  /// The size that the first bytes give, for formats that keep it at a fixed place and are
  /// seldom turned. Nil for the others.
  package func size(inHead head: [UInt8]) -> PixelSize? {
    guard head.count >= 30 else { return nil }
    func big(_ offset: Int) -> Int { head[offset..<offset + 4].reduce(0) { $0 << 8 | Int($1) } }
    func little(_ offset: Int, _ length: Int) -> Int {
      head[offset..<offset + length].reversed().reduce(0) { $0 << 8 | Int($1) }
    }
    func holds(_ text: String, at offset: Int) -> Bool {
      head.dropFirst(offset).starts(with: text.utf8)
    }
    let sides: (width: Int, height: Int)
    switch self {
    case .png where holds("IHDR", at: 12):
      var chunk = 8
      while chunk + 8 <= head.count, !holds("eXIf", at: chunk + 4) { chunk += big(chunk) + 12 }
      guard chunk + 8 > head.count else { return nil }
      sides = (big(16), big(20))
    case .gif:
      sides = (little(6, 2), little(8, 2))
    case .bmp where head[14] == 12:
      sides = (little(18, 2), little(20, 2))
    case .bmp:
      sides = (little(18, 4), abs(Int(Int32(truncatingIfNeeded: little(22, 4)))))
    case .webp where holds("VP8 ", at: 12):
      sides = (little(26, 2) & 0x3FFF, little(28, 2) & 0x3FFF)
    case .webp where holds("VP8L", at: 12):
      sides = ((little(21, 4) & 0x3FFF) + 1, (little(21, 4) >> 14 & 0x3FFF) + 1)
    case .webp where holds("VP8X", at: 12) && head[20] & 0x08 == 0:  // The flag means EXIF.
      sides = (little(24, 3) + 1, little(27, 3) + 1)
    default:
      return nil
    }
    return sides.width > 0 && sides.height > 0
      ? PixelSize(width: sides.width, height: sides.height) : nil
  }
}
