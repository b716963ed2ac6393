import Imaging
import Posix

extension Miniature {
  private static let thumbnailByteLimit: Int = 1 << 17
  private static let thumbnailPixelLimit: Int = 1 << 20
  /// How many patches along the top edge are compared, and by how many levels of 255 a channel
  /// may differ on average.
  private static let patchCount: Int = 8
  private static let tolerance: Int = 20

  /// From a JPEG's EXIF thumbnail. Nil when it has none, or one that shows something else.
  package init?(embeddedIn file: OpenFile, of picture: JPEGReader) {
    // Until it is small, the thumbnail stays as it is stored, like the picture's own pixels.
    guard let place = picture.header.thumbnail, place.count <= Self.thumbnailByteLimit,
      picture.header.componentCount != 4,
      let reader = try? JPEGReader(file.read(at: place.lowerBound, count: place.count)).asStored,
      reader.header.size.pixelCount <= Self.thumbnailPixelLimit, reader.header.componentCount != 4
    else { return nil }
    let least = PixelSize(width: Self.side * 3 / 2, height: Self.side * 3 / 2)
    let size: PixelSize = reader.sourceSize(for: least)
    guard
      let thumbnail = try? reader.render(PixelRect(size), of: size)
        .removingBars(toMatch: picture.header.size),
      min(thumbnail.size.width, thumbnail.size.height) >= Self.side * 3 / 4,
      !picture.header.looksResaved || Self.topEdge(of: picture, matches: thumbnail),
      let square = try? Self.middleSquare(of: thumbnail)
    else { return nil }
    picture.colourSpace.convert(square)
    try? self.init(of: picture.orientation.makeUpright(square))
  }

  /// Some programs keep the old thumbnail when they turn or retouch a picture. Its first rows take
  /// little decoding, and show most such changes.
  private static func topEdge(of picture: JPEGReader, matches thumbnail: Bitmap) -> Bool {
    let whole: PixelSize = picture.header.size.divided(by: 8)
    let rowCount: Int = max(1, whole.height / thumbnail.size.height)
    let edge = PixelRect(x: 0, y: 0, width: whole.width, height: rowCount)
    guard !picture.header.isBuffered, whole.width >= patchCount,
      let real = try? picture.asStored.render(edge, of: whole)
    else { return false }
    let stated: [Int] = patches(
      of: thumbnail, rowCount: max(1, thumbnail.size.height / whole.height))
    let differences: [Int] = zip(patches(of: real, rowCount: rowCount), stated).map { abs($0 - $1) }
    return differences.reduce(0, +) <= tolerance * differences.count
  }

  /// The mean of each channel in each patch.
  private static func patches(of bitmap: Bitmap, rowCount: Int) -> [Int] {
    let width: Int = bitmap.size.width
    return (0..<patchCount).flatMap { patch in
      let columns: Range<Int> = width * patch / patchCount..<width * (patch + 1) / patchCount
      return [0, 8, 16].map { shift in
        var sum = 0
        for row in 0..<rowCount {
          for column in columns { sum += Int(bitmap.pixels[row * width + column]) >> shift & 0xFF }
        }
        return sum / (rowCount * columns.count)
      }
    }
  }
}

extension JPEGReader {
  /// Neither turned nor converted.
  fileprivate var asStored: JPEGReader {
    var reader: JPEGReader = self
    (reader.orientation, reader.colourSpace) = (.upright, .sRGB)
    return reader
  }
}
