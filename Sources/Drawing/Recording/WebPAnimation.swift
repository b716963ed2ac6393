import CWebPMux
import Imaging

/// Owns libwebp's encoder for one looping animation.
final class WebPAnimation {
  static let libraryName: String = "libwebpmux.so.3"
  /// Out of 100.
  private static let quality: Float = 80
  /// Frames from one whole picture to the next. The frames between leave out changes of a few
  /// levels, so without whole ones a slow fade would leave a ghost behind.
  private static let keyFrameDistance: ClosedRange<Int32> = 3...5

  private let webp: fv_webp_mux
  private let encoder: OpaquePointer
  private let settings: WebPConfig

  init(size: PixelSize, libraryName: String) throws(PictureError) {
    let sides: ClosedRange<Int> = 1...Int(WEBP_MAX_DIMENSION)
    guard sides.contains(size.width), sides.contains(size.height) else {
      throw PictureError("A WebP's sides must be from 1 to \(sides.upperBound) pixels")
    }
    var webp = fv_webp_mux()
    var options = WebPAnimEncoderOptions()
    var settings = WebPConfig()
    guard fv_webp_mux_find(&webp, dlopen(libraryName, RTLD_LAZY)),
      webp.AnimEncoderOptionsInitInternal(&options, WEBP_MUX_ABI_VERSION) != 0,
      webp.ConfigInitInternal(
        &settings, WEBP_PRESET_DEFAULT, Self.quality, WEBP_ENCODER_ABI_VERSION) != 0
    else { throw PictureError("Recording needs \(libraryName), which is not installed") }
    options.kmin = Self.keyFrameDistance.lowerBound
    options.kmax = Self.keyFrameDistance.upperBound
    // Keeps colour from bleeding across thin lines and text.
    settings.use_sharp_yuv = 1
    guard
      let encoder = webp.AnimEncoderNewInternal(
        Int32(size.width), Int32(size.height), &options, WEBP_MUX_ABI_VERSION)
    else { throw .outOfMemory }
    self.webp = webp
    self.encoder = encoder
    self.settings = settings
  }

  deinit { webp.AnimEncoderDelete(encoder) }

  /// The frame must be opaque. One that looks like the last only makes that last longer.
  func add(_ frame: Bitmap, atMilliseconds time: Int32) throws(PictureError) {
    var picture = WebPPicture()
    _ = webp.PictureInitInternal(&picture, WEBP_ENCODER_ABI_VERSION)
    // The pixels stay the bitmap's: this frees only what libwebp adds.
    defer { webp.PictureFree(&picture) }
    picture.use_argb = 1
    picture.width = Int32(frame.size.width)
    picture.height = Int32(frame.size.height)
    picture.argb = frame.pixels
    picture.argb_stride = picture.width
    var settings: WebPConfig = settings
    try check(
      withExtendedLifetime(frame) { webp.AnimEncoderAdd(encoder, &picture, time, &settings) })
  }

  /// The whole file.
  func finish(atMilliseconds time: Int32) throws(PictureError) -> [UInt8] {
    try check(webp.AnimEncoderAdd(encoder, nil, time, nil))
    var file = WebPData()
    defer { webp.Free(UnsafeMutableRawPointer(mutating: file.bytes)) }
    try check(webp.AnimEncoderAssemble(encoder, &file))
    return Array(UnsafeBufferPointer(start: file.bytes, count: file.size))
  }

  private func check(_ status: Int32) throws(PictureError) {
    guard status == 0 else { return }
    throw PictureError(
      webp.AnimEncoderGetError(encoder).map(String.init(cString:)) ?? "Not encoded")
  }
}
