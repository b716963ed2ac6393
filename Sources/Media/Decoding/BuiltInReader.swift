/// One of the program's own drawings.
struct BuiltInReader: PictureReader {
  let info: PictureInfo
  private let name: String

  init(name: String) throws(PictureError) {
    guard let size = BuiltInArt.size(of: name) else {
      throw PictureError("No such built-in picture")
    }
    self.name = name
    info = PictureInfo(size: size, isScalable: true)
  }

  func render(_ region: PixelRect, of whole: PixelSize) throws(PictureError) -> Bitmap {
    let bitmap: Bitmap = try .allocate(region.size, isOpaque: false)
    BuiltInArt.draw(name, whole: whole, x: region.x, y: region.y, into: bitmap)
    bitmap.settleAlpha()
    return bitmap
  }
}
