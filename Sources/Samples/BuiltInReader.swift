import Imaging

/// One of the program's own drawings.
package struct BuiltInReader: PictureReader {
  package let info: PictureInfo
  private let name: String

  package init(name: String) throws(PictureError) {
    guard let size = BuiltInArt.size(of: name) else {
      throw PictureError("No such built-in picture")
    }
    self.name = name
    info = PictureInfo(size: size, isScalable: true)
  }

  package func render(_ region: PixelRect, of whole: PixelSize) throws(PictureError) -> Bitmap {
    let bitmap: Bitmap = try .allocate(region.size, isOpaque: false)
    BuiltInArt.draw(name, whole: whole, x: region.x, y: region.y, into: bitmap)
    bitmap.settleAlpha()
    return bitmap
  }
}
