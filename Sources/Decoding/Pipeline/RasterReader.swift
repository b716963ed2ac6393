import Imaging

/// A picture made of pixels. It supplies stored rows, and gets resizing, colour and orientation
/// from the one pipeline, so every format and every rendition agree.
package protocol RasterReader: PictureReader {
  var orientation: Orientation { get }
  var colourSpace: ColourSpace { get }
  var hasAlpha: Bool { get }
  /// Among how many its colours are converted. The JPEG helper can't start any.
  var threadCount: Int { get }

  /// The size at which rows will come, for a decoder that can shrink towards `stored` by itself.
  func sourceSize(for stored: PixelSize) -> PixelSize
  /// How much of the last column and row of those lies past the picture.
  func overhang(for stored: PixelSize) -> SIMD2<Double>
  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError)
}

extension RasterReader {
  package var threadCount: Int { 1 }

  package func sourceSize(for stored: PixelSize) -> PixelSize { orientation.turn(info.size) }

  package func overhang(for stored: PixelSize) -> SIMD2<Double> { .zero }

  package func render(_ region: PixelRect, of whole: PixelSize) throws(PictureError) -> Bitmap {
    let stored: PixelSize = orientation.turn(whole)
    let resampler = try Resampler(
      source: sourceSize(for: stored), overhang: overhang(for: stored), whole: stored,
      region: orientation.stored(region, of: whole))
    try feed(resampler, for: stored)
    if hasAlpha { resampler.output.settleAlpha() }
    colourSpace.convert(resampler.output, threadCount: threadCount)
    return try orientation.makeUpright(resampler.output)
  }
}
