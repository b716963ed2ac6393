import Imaging
import Model

/// Reads a picture's miniature, to stand in for it until there is something better. So a zoom that
/// leaves the wall, where it was seen, doesn't pass through blank cells.
struct MiniatureJob: BackgroundJob {
  let id: AssetID
  let source: any MiniatureSource

  static func == (left: Self, right: Self) -> Bool { left.id == right.id }

  func run() -> Bitmap? {
    var bitmap: Bitmap?
    source.read([id], leastSide: Miniature.side) { _, side, pixels in
      bitmap = Bitmap(size: PixelSize(width: side, height: side), isOpaque: true)
      if let first = pixels.baseAddress { bitmap?.pixels.update(from: first, count: side * side) }
    }
    return bitmap
  }
}
