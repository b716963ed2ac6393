/// An open picture of any format.
package protocol PictureReader {
  var info: PictureInfo { get }

  /// Upright, premultiplied sRGB pixels for one region of the picture resized to `whole`.
  func render(_ region: PixelRect, of whole: PixelSize) throws(PictureError) -> Bitmap
  func render(_ order: RenderOrder) throws(PictureError) -> Rendering
}

/// What a decoder made of an order.
package struct Rendering: Sendable {
  package var info: PictureInfo
  /// Nil only for a preview that the file lacks.
  package var bitmap: Bitmap?
  /// The same pixels as the thumbnail cache keeps them, where that was asked for.
  package var packed: [UInt8]?

  package init(info: PictureInfo, bitmap: Bitmap?, packed: [UInt8]? = nil) {
    self.packed = packed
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
