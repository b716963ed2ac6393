import CDecoding
import Imaging

extension Miniature {
  private static let quality: Int32 = 70
  /// What shows through a picture's transparent parts, in each channel.
  private static let groundBrightness: UInt32 = 0x30

  /// From a whole picture, at any size.
  package init(of picture: Bitmap) throws(PictureError) {
    let square: Bitmap = try Self.middleSquare(of: picture)
    if !square.isOpaque { Self.flatten(square) }
    let jpeg = [UInt8](unsafeUninitializedCapacity: square.byteCount) { buffer, count in
      count = fv_miniature_encode(
        square.pixels, Int32(Self.side), Self.quality, buffer.baseAddress, square.byteCount)
    }
    let swatch = [UInt8](unsafeUninitializedCapacity: Self.swatchByteCount) { buffer, count in
      fv_swatch_encode(square.pixels, Int32(Self.side), buffer.baseAddress)
      count = Self.swatchByteCount
    }
    guard let made = Miniature(records: [jpeg, swatch]) else { throw .outOfMemory }
    self = made
  }

  /// The squares one above the other, for one of `sides`. A damaged one has a clear first pixel.
  package static func unpack(_ jpegs: [[UInt8]], side: Int) throws(PictureError) -> Bitmap {
    let column: Bitmap = try .allocate(
      PixelSize(width: side, height: side * jpegs.count), isOpaque: true)
    for (index, jpeg) in jpegs.enumerated() {
      let square: UnsafeMutablePointer<UInt32> = column.pixels + index * side * side
      if !fv_miniature_decode(jpeg, jpeg.count, Int32(Self.side), Int32(side), square) {
        square.pointee = 0
      }
    }
    return column
  }

  static func middleSquare(of picture: Bitmap) throws(PictureError) -> Bitmap {
    let size: PixelSize = picture.size
    let short: Int = min(size.width, size.height)
    let middle = PixelRect(
      x: (size.width - short) / 2, y: (size.height - short) / 2, width: short, height: short)
    return try picture.cropped(to: middle).resized(to: PixelSize(width: side, height: side))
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
