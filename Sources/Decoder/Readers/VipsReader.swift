import CCodecs
import Decoding
import Imaging
import Posix

/// A PNG, a TIFF, or a GIF that giflib refuses. libvips reads it from top to bottom, afresh for each
/// rendering.
final class VipsReader: RasterReader {
  private static let isStarted: Bool = fv_vips_start()

  let info: PictureInfo
  let orientation: Orientation
  /// Of the file's own samples, where `colourSpace` is that of the rows from libvips.
  let embeddedColourSpace: ColourSpace
  let colourSpace: ColourSpace
  let hasAlpha: Bool
  private let file: OpenFile
  private let loader: String
  private let hints: fv_vips_hints
  /// The stream that gave the header, until the first rendering uses it up.
  private var unread: OpaquePointer?

  init(_ file: OpenFile, loader: String) throws(PictureError) {
    var header = fv_vips_header()
    let tags = EmbeddedTags(file)
    let (extras, codes) = (tags.extraChannels, tags.codePoints)
    hints = fv_vips_hints(
      extra_count: Int32(extras.count), alpha_index: Int32(extras.firstIndex(of: true) ?? -1),
      primaries: Int32(codes?.primaries ?? 0), transfer: Int32(codes?.transfer ?? 0))
    unread = try Self.open(file, loader: loader, hints: hints, header: &header)
    self.file = file
    self.loader = loader
    orientation = Orientation(exif: Int(header.orientation))
    embeddedColourSpace =
      ColourSpace(
        profile: ColourSpace(profile: header.profile, length: header.profile_length), tags: tags)
    // libvips knows nothing of a camera's mark, and leaves such colours as they are.
    colourSpace =
      header.is_converted && embeddedColourSpace != .adobeRGB ? .sRGB : embeddedColourSpace
    hasAlpha = header.has_alpha
    info = PictureInfo(
      size: orientation.turn(PixelSize(width: Int(header.width), height: Int(header.height))))
    try Limits.check(info.size, isStreamed: !header.is_buffered)
  }

  deinit { unread.map(fv_vips_close) }

  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    var header = fv_vips_header()
    let stream: OpaquePointer =
      if let unread = unread.take() { unread } else {
        try Self.open(file, loader: loader, hints: hints, header: &header)
      }
    defer { fv_vips_close(stream) }
    guard fv_vips_feed(stream, resampler.handle) else { throw Self.lastFailure }
  }

  private static func open(
    _ file: OpenFile, loader: String, hints: fv_vips_hints, header: inout fv_vips_header
  )
    throws(PictureError) -> OpaquePointer
  {
    guard isStarted else { throw .unsupported }
    guard let stream = fv_vips_open(file.descriptor, loader, hints, &header) else {
      throw lastFailure
    }
    return stream
  }

  private static var lastFailure: PictureError { fv_vips_ran_out() ? .incomplete : .damaged }
}
