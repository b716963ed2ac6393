import CDecoding
import Imaging

/// A thumbnail's pixels as the cache keeps them: a JPEG, with alpha as a fourth channel.
package enum PackedThumbnail {
  private static let quality: Int32 = 90
  /// Errors in alpha show more than errors in colour.
  private static let qualityWithAlpha: Int32 = 98

  /// Empty when it would be larger than the pixels, or than a message can take.
  package static func pack(_ bitmap: Bitmap) -> [UInt8] {
    let capacity: Int = min(bitmap.byteCount + 4096, HelperProtocol.messageByteLimit / 2)
    return [UInt8](unsafeUninitializedCapacity: capacity) { buffer, count in
      count = fv_jpeg_encode(
        bitmap.pixels, Int32(bitmap.size.width), Int32(bitmap.size.height), !bitmap.isOpaque,
        bitmap.isOpaque ? quality : qualityWithAlpha, buffer.baseAddress, capacity)
    }
  }

  static func unpack(_ jpeg: [UInt8], to size: PixelSize) throws(PictureError) -> Bitmap {
    var reader = try JPEGReader(jpeg)
    reader.colourSpace = .sRGB
    reader.hasAlpha = reader.header.componentCount == 4
    return try reader.render(PixelRect(size), of: size)
  }
}
