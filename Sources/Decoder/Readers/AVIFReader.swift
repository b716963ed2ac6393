import CCodecs
import Decoding
import Imaging
import Posix

/// An AVIF still or sequence.
final class AVIFReader: AnimatedReader {
  let info: PictureInfo
  let orientation: Orientation
  let colourSpace: ColourSpace
  let hasAlpha: Bool
  var frame: Int = 0
  private let handle: OpaquePointer

  init(_ file: OpenFile) throws(PictureError) {
    var header = fv_avif_header()
    var opened: OpaquePointer?
    try Self.check(fv_avif_open(file.descriptor, file.byteCount, &opened, &header))
    guard let handle = opened else { throw .damaged }
    self.handle = handle
    orientation = Orientation(exif: Int(header.orientation))
    hasAlpha = header.has_alpha
    colourSpace =
      header.is_converted
      ? .sRGB
      : ColourSpace(profile: header.profile, length: header.profile_length)
        ?? .coded(primaries: Int(header.primaries), transfer: Int(header.transfer))
    info = PictureInfo(
      size: orientation.turn(PixelSize(width: Int(header.width), height: Int(header.height))),
      statedDelays: (0..<header.frame_count).map { fv_avif_frame_seconds(handle, $0) },
      playCount: nil)
    try Limits.check(info.size, isStreamed: false)
  }

  deinit { fv_avif_close(handle) }

  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    try Self.check(fv_avif_feed(handle, Int32(frame), resampler.handle))
  }

  private static func check(_ status: fv_avif_status) throws(PictureError) {
    if status != FV_AVIF_OK { throw status == FV_AVIF_INCOMPLETE ? .incomplete : .damaged }
  }
}
