import CImaging

/// A picture's middle square, upright, opaque and in sRGB, small enough to keep for every photo.
package struct Miniature: Equatable, Sendable {
  /// In pixels.
  package static let side: Int = 64
  package static let swatchSide: Int = 8
  package static let swatchByteCount: Int = 2 * swatchSide * swatchSide
  /// The sides at which it can be read.
  package static let sides: [Int] = [8, 16, 32, 64]
  /// The most that a helper unpacks at once.
  package static let batchLimit: Int = 256

  /// About 1 kB, which only a helper reads. It has no Huffman tables.
  package let jpeg: [UInt8]
  /// Rows of little-endian RGB 565.
  package let swatch: [UInt8]

  /// Nil unless they are a JPEG and a swatch of likely lengths.
  package init?(records: [[UInt8]]) {
    guard records.count == 2, (1...4 * Self.side * Self.side).contains(records[0].count),
      records[1].count == Self.swatchByteCount
    else { return nil }
    (jpeg, swatch) = (records[0], records[1])
  }

  package var records: [[UInt8]] { [jpeg, swatch] }

  /// Fills 8 rows of 8 ARGB pixels. False for the wrong number of bytes.
  package static func decode(
    swatch: UnsafeRawBufferPointer, into pixels: UnsafeMutableBufferPointer<UInt32>
  ) -> Bool {
    guard swatch.count == swatchByteCount, pixels.count >= swatchByteCount / 2 else { return false }
    fv_swatch_decode(swatch.baseAddress?.assumingMemoryBound(to: UInt8.self), pixels.baseAddress)
    return true
  }
}
