import CCodecs
import Decoding
import Imaging
import Posix

/// A WebP still or animation.
final class WebPReader: AnimatedReader {
  let info: PictureInfo
  let orientation: Orientation
  let colourSpace: ColourSpace
  let hasAlpha: Bool = true
  var frame: Int = 0
  private let handle: OpaquePointer
  private let isAnimation: Bool

  init(_ file: OpenFile) throws(PictureError) {
    var header = fv_webp_header()
    guard let handle = fv_webp_open(file.descriptor, file.byteCount, &header) else {
      throw .damaged
    }
    self.handle = handle
    isAnimation = header.is_animation
    orientation = Orientation(
      exifBlock: Array(UnsafeBufferPointer(start: header.exif, count: header.exif_length)))
    colourSpace = ColourSpace(
      profile: ColourSpace(profile: header.profile, length: header.profile_length),
      tags: EmbeddedTags(file))
    var milliseconds = [Int32](repeating: 0, count: Int(header.frame_count))
    fv_webp_delays(handle, &milliseconds, header.frame_count)
    info = PictureInfo(
      size: orientation.turn(PixelSize(width: Int(header.width), height: Int(header.height))),
      statedDelays: milliseconds.map { Double($0) / 1000 },
      playCount: header.play_count > 0 ? Int(header.play_count) : nil)
    try Limits.check(info.size, isStreamed: false)
  }

  deinit { fv_webp_close(handle) }

  func sourceSize(for stored: PixelSize) -> PixelSize {
    orientation.turn(info.size).divided(by: divisor(for: stored))
  }

  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    let isFed: Bool =
      isAnimation
      ? fv_webp_feed_frame(handle, Int32(frame), resampler.handle)
      : fv_webp_feed_still(handle, Int32(divisor(for: stored)), resampler.handle)
    guard isFed else { throw .damaged }
  }

  private func divisor(for stored: PixelSize) -> Int {
    isAnimation
      ? 1 : orientation.turn(info.size).largestDivisor(of: [2, 4, 8, 16], keeping: stored)
  }
}
