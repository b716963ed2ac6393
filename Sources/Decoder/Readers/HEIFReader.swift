import CCodecs
import Decoding
import Imaging
import Posix

/// A HEIC, decoded whole by libheif. Through libvips, its `nclx` colour would be lost.
final class HEIFReader: RasterReader {
  let info: PictureInfo
  /// libheif applies the container's turns, and the standard says that EXIF's don't count.
  let orientation: Orientation = .upright
  let colourSpace: ColourSpace
  let hasAlpha: Bool
  private let layout: fv_layout
  private let image: OpaquePointer
  private let conversion: DeepConversion?

  /// The file's own thumbnail, which costs a fiftieth of the picture.
  static func preview(of file: OpenFile) throws(PictureError) -> Rendering {
    let item = try HEIFItem(file)
    try Limits.check(item.size, isStreamed: false)
    let reader: HEIFReader? = item.thumbnail.flatMap {
      try? HEIFReader($0, inheriting: item.colourSpace)
    }
    let bitmap: Bitmap? = try? reader?.render(.preview).bitmap?.removingBars(toMatch: item.size)
    return Rendering(info: PictureInfo(size: item.size), bitmap: bitmap)
  }

  convenience init(_ file: OpenFile) throws(PictureError) {
    try self.init(try HEIFItem(file), inheriting: nil)
  }

  private init(_ item: HEIFItem, inheriting inherited: ColourSpace?) throws(PictureError) {
    try Limits.check(item.size, isStreamed: false)
    hasAlpha = item.hasAlpha
    layout =
      !hasAlpha
      ? FV_LAYOUT_RGB : item.isPremultiplied ? FV_LAYOUT_RGBA_PREMULTIPLIED : FV_LAYOUT_RGBA
    let declared: ColourSpace? = item.colourSpace ?? inherited
    conversion =
      item.bitCount > 8 && !item.isPremultiplied ? DeepConversion(from: item.codedColourSpace) : nil
    let chroma: heif_chroma =
      conversion == nil
      ? (hasAlpha ? heif_chroma_interleaved_RGBA : heif_chroma_interleaved_RGB)
      : (hasAlpha ? heif_chroma_interleaved_RRGGBBAA_LE : heif_chroma_interleaved_RRGGBB_LE)
    var decoded: OpaquePointer?
    try heif_decode_image(item.handle, &decoded, heif_colorspace_RGB, chroma, nil).check()
    guard let image = decoded else { throw .damaged }
    self.image = image
    // The container may leave the colour to the video stream inside it.
    var codes: UnsafeMutablePointer<heif_color_profile_nclx>?
    if declared == nil { heif_image_get_nclx_color_profile(image, &codes) }
    colourSpace = conversion != nil ? .sRGB : declared ?? ColourSpace(consuming: codes) ?? .sRGB
    info = PictureInfo(
      size: PixelSize(
        width: Int(heif_image_get_width(image, heif_channel_interleaved)),
        height: Int(heif_image_get_height(image, heif_channel_interleaved))))
    try Limits.check(info.size, isStreamed: false)
  }

  deinit { heif_image_release(image) }

  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError) {
    var stride: Int32 = 0
    guard
      let pixels = heif_image_get_plane_readonly(
        image, heif_channel_interleaved, &stride)
    else { throw .damaged }
    guard let conversion else {
      return resampler.push(all: pixels, bytesPerRow: Int(stride), layout: layout)
    }
    try conversion.feed(
      resampler, from: pixels, bytesPerRow: Int(stride), hasAlpha: hasAlpha,
      bitCount: Int(heif_image_get_bits_per_pixel_range(image, heif_channel_interleaved)))
  }
}
