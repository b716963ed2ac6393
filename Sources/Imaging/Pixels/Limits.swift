/// What is refused from its header alone, before any work is done.
package enum Limits {
  package static let fileByteCount: Int = 4 << 30
  /// For formats that are decoded a few rows at a time: 2 gigapixels.
  package static let streamedPixelCount: Int = 2_000_000_000
  /// For formats whose decoders hold the whole picture: just over 16384 x 16384.
  package static let bufferedPixelCount: Int = 270_000_000
  /// Pixels on either side of a picture.
  package static let side: Int = 1_000_000
  /// The most that one decode may return: more than fills an 8K screen.
  package static let bitmapPixelCount: Int = 64 << 20

  package static let previewPixelCount: Int = 9_000_000
  /// The longest that one frame of an animation shows.
  package static let frameSeconds: Int = 86_400
  /// The longest video: 30 days, in microseconds.
  package static let clipMicroseconds: Int = 30 * 86_400_000_000
  /// What one helper may use, and all of them together, in MB. Their libraries come on top.
  package static let helperMegabytes: Int = 800
  package static let allHelpersMegabytes: Int = 1050

  package static func check(_ size: PixelSize, isStreamed: Bool) throws(PictureError) {
    guard size.width > 0, size.height > 0 else { throw .damaged }
    guard max(size.width, size.height) <= side,
      size.pixelCount <= (isStreamed ? streamedPixelCount : bufferedPixelCount)
    else { throw .tooManyPixels }
  }
}
