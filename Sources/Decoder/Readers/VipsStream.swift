import CCodecs
import Media

/// One pass of libvips over some of a file's frames.
final class VipsStream {
  private static let isStarted: Bool = fv_vips_start()

  let frames: Range<Int>
  /// The first frame that the stream hasn't gone past.
  private(set) var nextFrame: Int
  private let handle: OpaquePointer
  private let header: fv_vips_header

  init(_ file: OpenFile, loader: String, frames: Range<Int>) throws(PictureError) {
    var header: fv_vips_header = fv_vips_header()
    guard Self.isStarted else { throw .unsupported }
    guard
      let handle: OpaquePointer = fv_vips_open(
        file.descriptor, loader, Int32(frames.lowerBound), Int32(frames.count), &header)
    else { throw Self.lastFailure }
    self.handle = handle
    self.header = header
    self.frames = frames
    nextFrame = frames.lowerBound
  }

  deinit { fv_vips_close(handle) }

  /// Of one frame, as stored.
  var size: PixelSize { PixelSize(width: Int(header.width), height: Int(header.height)) }
  var orientation: Orientation { Orientation(exif: Int(header.orientation)) }
  var hasAlpha: Bool { header.has_alpha }
  var isBuffered: Bool { header.is_buffered }
  var playCount: Int? { header.play_count > 0 ? Int(header.play_count) : nil }

  var delayMilliseconds: [Int] {
    UnsafeBufferPointer(start: header.delays, count: Int(header.delay_count)).map(Int.init)
  }

  /// Of the rows that `feed` gives.
  var colourSpace: ColourSpace { header.is_converted ? .sRGB : embeddedColourSpace }

  var embeddedColourSpace: ColourSpace {
    header.profile == nil
      ? .sRGB
      : .profile(Array(UnsafeBufferPointer(start: header.profile, count: header.profile_length)))
  }

  func feed(_ resampler: Resampler, frame: Int) throws(PictureError) {
    nextFrame = frame + 1
    guard fv_vips_feed(handle, Int32((frame - frames.lowerBound) * size.height), resampler.handle)
    else { throw Self.lastFailure }
  }

  private static var lastFailure: PictureError { fv_vips_ran_out() ? .incomplete : .damaged }
}
