import Imaging
import Posix

/// The small copies that a camera leaves in a JPEG.
package enum EmbeddedPreview {
  private static let byteLimit: Int = 4 << 20
  /// The shorter side of a large preview: as a stand-in for a cell, and for the whole screen.
  private static let cellSide: Int = 256
  private static let screenSide: Int = 1080

  /// The better of the file's previews for the purpose, or nil when it has none that fits.
  package static func read(from file: OpenFile, of picture: JPEGReader, forScreen: Bool) -> Bitmap?
  {
    let places: [Range<Int>] = [picture.header.thumbnail, picture.header.largePreview]
      .compactMap { $0 }
    for place in forScreen ? places.reversed() : places where place.count <= byteLimit {
      let bytes: [UInt8] = file.read(at: place.lowerBound, count: place.count)
      if let bitmap = try? decode(
        bytes, of: picture, side: forScreen ? screenSide : cellSide)
      {
        return bitmap
      }
    }
    return nil
  }

  private static func decode(_ bytes: [UInt8], of picture: JPEGReader, side: Int)
    throws(PictureError) -> Bitmap?
  {
    var preview = try JPEGReader(bytes)
    guard preview.header.size.pixelCount <= Limits.previewPixelCount else { return nil }
    // A preview is stored the same way round as its picture, and in the same colours.
    preview.orientation = picture.orientation
    if preview.colourSpace == .sRGB, picture.header.componentCount == preview.header.componentCount
    {
      preview.colourSpace = picture.colourSpace
    }
    guard let bitmap = try preview.render(.thumbnail(side: side)).bitmap else { return nil }
    return try bitmap.removingBars(toMatch: picture.info.size)
  }
}
