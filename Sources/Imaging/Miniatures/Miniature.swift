import CImaging

/// A picture's middle square, upright, opaque and in sRGB, small enough to keep for every photo.
package struct Miniature: Equatable, Sendable {
  /// In pixels.
  package static let side: Int = 64
  package static let swatchSide: Int = 8
  package static let swatchByteCount: Int = 2 * swatchSide * swatchSide
  /// The sides at which it can be read.
  package static let sides: [Int] = [8, 16, 32, 64]
  private static let quality: Int32 = 70
  /// What shows through a picture's transparent parts, in each channel.
  private static let groundBrightness: UInt32 = 0x30

  /// About 1 kB. It has no Huffman tables, so not every program can read it.
  package let jpeg: [UInt8]
  /// Rows of little-endian RGB 565.
  package let swatch: [UInt8]

  /// From a whole picture, at any size.
  package init(of picture: Bitmap) throws(PictureError) {
    let square: Bitmap = try Self.middleSquare(of: picture)
    if !square.isOpaque { Self.flatten(square) }
    jpeg = [UInt8](unsafeUninitializedCapacity: square.byteCount) { buffer, count in
      count = fv_miniature_encode(
        square.pixels, Int32(Self.side), Self.quality, buffer.baseAddress, square.byteCount)
    }.map { $0 }  // The copy has no room to spare.
    guard !jpeg.isEmpty else { throw .outOfMemory }
    swatch = Self.swatch(of: square)
  }

  /// Fills `side` rows of `side` ARGB pixels, from the swatch when that is large enough.
  package func decode(side: Int, into pixels: UnsafeMutableBufferPointer<UInt32>) -> Bool {
    side == Self.swatchSide
      ? swatch.withUnsafeBytes { Self.decode(swatch: $0, into: pixels) }
      : jpeg.withUnsafeBytes { Self.decode(jpeg: $0, side: side, into: pixels) }
  }

  /// Fills `side` rows of `side` ARGB pixels, for one of `sides`. False for damaged bytes.
  package static func decode(
    jpeg: UnsafeRawBufferPointer, side: Int, into pixels: UnsafeMutableBufferPointer<UInt32>
  ) -> Bool {
    sides.contains(side) && pixels.count >= side * side
      && fv_miniature_decode(
        jpeg.baseAddress?.assumingMemoryBound(to: UInt8.self), jpeg.count, Int32(Self.side),
        Int32(side), pixels.baseAddress)
  }

  /// Fills 8 rows of 8 ARGB pixels. False for the wrong number of bytes.
  package static func decode(
    swatch: UnsafeRawBufferPointer, into pixels: UnsafeMutableBufferPointer<UInt32>
  ) -> Bool {
    guard swatch.count == swatchByteCount, pixels.count >= swatchByteCount / 2 else { return false }
    fv_swatch_decode(swatch.baseAddress?.assumingMemoryBound(to: UInt8.self), pixels.baseAddress)
    return true
  }

  static func middleSquare(of picture: Bitmap) throws(PictureError) -> Bitmap {
    let size: PixelSize = picture.size
    let short: Int = min(size.width, size.height)
    let middle = PixelRect(
      x: (size.width - short) / 2, y: (size.height - short) / 2, width: short, height: short)
    return try picture.cropped(to: middle).resized(to: PixelSize(width: side, height: side))
  }

  private static func swatch(of square: Bitmap) -> [UInt8] {
    [UInt8](unsafeUninitializedCapacity: swatchByteCount) { buffer, count in
      fv_swatch_encode(square.pixels, Int32(side), buffer.baseAddress)
      count = swatchByteCount
    }
  }

  private static func flatten(_ bitmap: Bitmap) {
    for index in 0..<bitmap.size.pixelCount {
      let pixel: UInt32 = bitmap.pixels[index]
      let ground: UInt32 = (255 - pixel >> 24) * groundBrightness / 255
      bitmap.pixels[index] = (pixel &+ ground * 0x01_0101) | 0xFF00_0000
    }
    bitmap.isOpaque = true
  }
}
