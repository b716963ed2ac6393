import CCodecs
import Decoding
import Imaging
import Posix

/// A JPEG XL still or animation.
final class JXLReader: AnimatedReader {
  let info: PictureInfo
  let orientation: Orientation
  let colourSpace: ColourSpace
  let hasAlpha: Bool
  var frame: Int = 0
  private let file: MappedFile
  private let handle: OpaquePointer

  init(_ source: OpenFile) throws(PictureError) {
    let file = try MappedFile(source)
    var header = fv_jxl_header()
    var opened: OpaquePointer?
    try Self.check(fv_jxl_open(file.bytes.baseAddress, file.bytes.count, &opened, &header))
    guard let handle = opened else { throw .damaged }
    (self.file, self.handle) = (file, handle)
    orientation = Orientation(exif: Int(header.orientation))
    hasAlpha = header.has_alpha
    let profile = Array(UnsafeBufferPointer(start: header.profile, count: header.profile_length))
    colourSpace =
      header.is_inks ? .inks(profile: profile) : profile.isEmpty ? .sRGB : .profile(profile)
    info = PictureInfo(
      size: orientation.turn(PixelSize(width: Int(header.width), height: Int(header.height))),
      statedDelays: Array(
        UnsafeBufferPointer(start: header.frame_seconds, count: Int(header.frame_count))),
      playCount: header.play_count > 0 ? Int(header.play_count) : nil)
    try Limits.check(info.size, isStreamed: false)
  }

  deinit { fv_jxl_close(handle) }

  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    try Self.check(fv_jxl_feed(handle, Int32(frame), resampler.handle))
  }

  private static func check(_ status: fv_jxl_status) throws(PictureError) {
    if status != FV_JXL_OK { throw status == FV_JXL_INCOMPLETE ? .incomplete : .damaged }
  }
}
