/// An ISO 15924 script, which tells the shaper what rules to apply.
struct WritingSystem: Hashable {
  static let latin: WritingSystem = WritingSystem(tag: "Latn")

  /// Unicode blocks, in order. Scripts that need no shaping rules of their own are left out.
  private static let blocks: [(scalars: ClosedRange<UInt32>, tag: String)] = [
    (0x0370...0x03FF, "Grek"), (0x0400...0x052F, "Cyrl"), (0x0530...0x058F, "Armn"),
    (0x0590...0x05FF, "Hebr"), (0x0600...0x06FF, "Arab"), (0x0700...0x074F, "Syrc"),
    (0x0750...0x077F, "Arab"), (0x0780...0x07BF, "Thaa"), (0x07C0...0x07FF, "Nkoo"),
    (0x0870...0x08FF, "Arab"), (0x0900...0x097F, "Deva"), (0x0980...0x09FF, "Beng"),
    (0x0A00...0x0A7F, "Guru"), (0x0A80...0x0AFF, "Gujr"), (0x0B00...0x0B7F, "Orya"),
    (0x0B80...0x0BFF, "Taml"), (0x0C00...0x0C7F, "Telu"), (0x0C80...0x0CFF, "Knda"),
    (0x0D00...0x0D7F, "Mlym"), (0x0D80...0x0DFF, "Sinh"), (0x0E00...0x0E7F, "Thai"),
    (0x0E80...0x0EFF, "Laoo"), (0x0F00...0x0FFF, "Tibt"), (0x1000...0x109F, "Mymr"),
    (0x10A0...0x10FF, "Geor"), (0x1100...0x11FF, "Hang"), (0x1200...0x139F, "Ethi"),
    (0x1780...0x17FF, "Khmr"), (0x1800...0x18AF, "Mong"), (0x1B00...0x1B7F, "Bali"),
    (0x1F00...0x1FFF, "Grek"), (0x3040...0x30FF, "Kana"), (0x3400...0x9FFF, "Hani"),
    (0xA980...0xA9DF, "Java"), (0xAC00...0xD7FF, "Hang"), (0xFB1D...0xFB4F, "Hebr"),
    (0xFB50...0xFDFF, "Arab"), (0xFE70...0xFEFC, "Arab"), (0x1E900...0x1E95F, "Adlm"),
  ]

  let tag: String

  /// Nil for spaces, digits, punctuation and symbols, which take the script of their neighbour.
  static func of(_ scalar: Unicode.Scalar) -> WritingSystem? {
    let value: UInt32 = scalar.value
    if value >= 0x0370,
      let block = blocks.first(where: {
        $0.scalars.contains(value)
      })
    {
      return WritingSystem(tag: block.tag)
    }
    return scalar.properties.isAlphabetic ? .latin : nil
  }
}
