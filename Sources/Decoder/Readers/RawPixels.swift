import CCodecs
import Decoding
import Glibc
import Imaging

/// Rows of RGB from LibRaw: a developed picture, or a preview that isn't compressed.
final class RawPixels: RasterReader {
  let orientation: Orientation
  let colourSpace: ColourSpace
  let hasAlpha: Bool = false
  private let picture: fv_raw_picture
  private let size: PixelSize

  /// Takes the bytes over. With `middle`, it is only so much of the picture.
  init(
    _ picture: fv_raw_picture, middle: PixelSize? = nil, orientation: Orientation,
    colourSpace: ColourSpace
  ) {
    self.picture = picture
    self.orientation = orientation
    self.colourSpace = colourSpace
    size = PixelSize(
      width: min(Int(picture.width), middle?.width ?? .max),
      height: min(Int(picture.height), middle?.height ?? .max))
  }

  deinit { free(picture.bytes) }

  var info: PictureInfo { PictureInfo(size: orientation.turn(size)) }

  func feed(_ resampler: Resampler, for stored: PixelSize) {
    let (left, top) = (
      (Int(picture.width) - size.width) / 2, (Int(picture.height) - size.height) / 2
    )
    let bytesPerRow: Int = 3 * Int(picture.width)
    resampler.push(
      all: picture.bytes + top * bytesPerRow + 3 * left, bytesPerRow: bytesPerRow,
      layout: FV_LAYOUT_RGB)
  }
}
