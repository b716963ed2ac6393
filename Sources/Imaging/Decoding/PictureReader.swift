/// An open picture of any format.
package protocol PictureReader {
  var info: PictureInfo { get }

  /// Upright, premultiplied sRGB pixels for one region of the picture resized to `whole`.
  func render(_ region: PixelRect, of whole: PixelSize) throws(PictureError) -> Bitmap
}

/// A picture made of pixels. It supplies stored rows, and gets resizing, colour and orientation
/// from the one pipeline, so every format and every rendition agree.
package protocol RasterReader: PictureReader {
  var orientation: Orientation { get }
  var colourSpace: ColourSpace { get }
  var hasAlpha: Bool { get }

  /// The size at which rows will come, for a decoder that can shrink towards `stored` by itself.
  func sourceSize(for stored: PixelSize) -> PixelSize
  func feed(_ resampler: Resampler, for stored: PixelSize) throws(PictureError)
}

extension RasterReader {
  package func sourceSize(for stored: PixelSize) -> PixelSize { orientation.turn(info.size) }

  package func render(_ region: PixelRect, of whole: PixelSize) throws(PictureError) -> Bitmap {
    let stored: PixelSize = orientation.turn(whole)
    let resampler = try Resampler(
      source: sourceSize(for: stored), whole: stored, region: orientation.stored(region, of: whole))
    try feed(resampler, for: stored)
    if hasAlpha { resampler.output.settleAlpha() }
    colourSpace.convert(resampler.output)
    return try orientation.makeUpright(resampler.output)
  }
}

/// What a decoder made of an order.
package struct Rendering: Sendable {
  package var info: PictureInfo
  /// Nil only for a preview that the file lacks.
  package var bitmap: Bitmap?

  package init(info: PictureInfo, bitmap: Bitmap?) {
    self.info = info
    self.bitmap = bitmap
  }
}

extension PictureReader {
  package func render(_ order: RenderOrder) throws(PictureError) -> Rendering {
    let plan: (region: PixelRect, whole: PixelSize) = try order.plan(for: info)
    return Rendering(info: info, bitmap: try render(plan.region, of: plan.whole))
  }
}
