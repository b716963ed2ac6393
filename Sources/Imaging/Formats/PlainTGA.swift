import Posix

/// Rewrites the kinds of TGA that gdk-pixbuf misreads: 15-bit pixels, palettes of 15 or 16 bits, and
/// palettes that don't start at 0.
package enum PlainTGA {
  private static let headerLength: Int = 18
  private static let firstIndexAt: Int = 3
  private static let entryBitsAt: Int = 7
  private static let pixelBitsAt: Int = 16

  /// Nil for a file that needs no change.
  package static func bytes(from source: some ByteSource) -> [UInt8]? {
    let file = FileWindow(source)
    var header: [UInt8] = file.read(at: 0, count: headerLength)
    guard header.count == headerLength,
      let first = file.number(at: firstIndexAt, length: 2, isBigEndian: false),
      let count = file.number(at: firstIndexAt + 2, length: 2, isBigEndian: false)
    else { return nil }
    let entryLength: Int = header[1] == 1 ? (Int(header[entryBitsAt]) + 7) / 8 : 0
    let hasOddPalette: Bool =
      (2...4).contains(entryLength) && (entryLength == 2 || first > 0) && first + count <= 0xFFFF
    guard hasOddPalette || header[pixelBitsAt] == 15 else { return nil }
    if header[pixelBitsAt] == 15 { header[pixelBitsAt] = 16 }
    guard hasOddPalette else { return header + file.read(at: headerLength, count: file.byteCount) }

    let start: Int = headerLength + Int(header[0])
    let length: Int = max(3, entryLength)
    let entries: [UInt8] = (0..<count).flatMap { (index: Int) -> [UInt8] in
      let offset: Int = start + index * entryLength
      guard entryLength == 2 else { return file.read(at: offset, count: entryLength) }
      let packed: Int = file.number(at: offset, length: 2, isBigEndian: false) ?? 0
      return [0, 5, 10].map { UInt8((packed >> $0 & 31) * 255 / 31) }
    }
    header[0] = 0  // The comment is left out.
    header[firstIndexAt...entryBitsAt] =
      [0, 0, UInt8((first + count) & 0xFF), UInt8((first + count) >> 8), UInt8(8 * length)]
    return header + [UInt8](repeating: 0, count: first * length) + entries
      + file.read(at: start + count * entryLength, count: file.byteCount)
  }
}
