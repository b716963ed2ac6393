extension PictureFormat {
  /// The size that the first bytes give, for formats that keep it at a fixed place. Nil for the
  /// others, and for a file whose EXIF data may turn it.
  package func size(inHead head: [UInt8]) -> PixelSize? {
    guard let size = storedSize(inHead: head) else { return nil }
    if self == .png {
      var chunk = 8
      while chunk + 8 <= head.count, !head.holds("eXIf", at: chunk + 4) {
        chunk += head.bigNumber(at: chunk) + 12
      }
      return chunk + 8 > head.count ? size : nil
    }
    let hasEXIF: Bool = self == .webp && head.holds("VP8X", at: 12) && head[20] & 0x08 != 0
    return hasEXIF ? nil : size
  }

  /// Before orientation.
  package func storedSize(inHead head: [UInt8]) -> PixelSize? {
    guard head.count >= (self == .qoi ? 12 : 30) else { return nil }
    func little(_ offset: Int, _ length: Int) -> Int {
      head.littleNumber(at: offset, length: length)
    }
    let sides: (width: Int, height: Int)
    switch self {
    case .png where head.holds("IHDR", at: 12):
      sides = (head.bigNumber(at: 16), head.bigNumber(at: 20))
    case .qoi:
      sides = (head.bigNumber(at: 4), head.bigNumber(at: 8))
    case .gif: sides = (little(6, 2), little(8, 2))
    case .bmp where head[14] == 12:
      sides = (little(18, 2), little(20, 2))
    case .bmp:
      sides = (little(18, 4), abs(Int(Int32(truncatingIfNeeded: little(22, 4)))))
    case .webp where head.holds("VP8 ", at: 12):
      sides = (little(26, 2) & 0x3FFF, little(28, 2) & 0x3FFF)
    case .webp where head.holds("VP8L", at: 12):
      sides = ((little(21, 4) & 0x3FFF) + 1, (little(21, 4) >> 14 & 0x3FFF) + 1)
    case .webp where head.holds("VP8X", at: 12):
      sides = (little(24, 3) + 1, little(27, 3) + 1)
    default:
      return nil
    }
    return sides.width > 0 && sides.height > 0
      ? PixelSize(width: sides.width, height: sides.height) : nil
  }
}

extension [UInt8] {
  fileprivate func bigNumber(at offset: Int) -> Int {
    self[offset..<offset + 4].reduce(0) { $0 << 8 | Int($1) }
  }

  fileprivate func holds(_ text: String, at offset: Int) -> Bool {
    dropFirst(offset).starts(with: text.utf8)
  }
}
