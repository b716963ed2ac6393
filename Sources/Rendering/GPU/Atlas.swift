import Imaging
import Layout

/// Large textures that many small bitmaps share, so that one call draws them all.
final class Atlas {
  /// Enough for a tile, or for a thumbnail at scale 3.
  private static let pixelLimit: Int = 600_000
  /// Pixels on the side of the white square in each page's corner.
  private static let whiteSide: Int = 4

  private let renderer: OpaquePointer
  private let side: Int
  private var pages: [(texture: Texture, shelves: Shelves)] = []

  init(renderer: OpaquePointer, side: Int) { (self.renderer, self.side) = (renderer, side) }

  /// Where every page is white, from 0 to 1.
  var whiteSpot: Point { Point(x: 1, y: 1) * (Double(Self.whiteSide) / Double(2 * side)) }

  func suits(_ bitmap: Bitmap) -> Bool {
    bitmap.coding == .rgb && bitmap.size.pixelCount <= Self.pixelLimit
      && max(bitmap.size.width, bitmap.size.height) <= side / 2
  }

  /// Each gets a border that repeats its edge, since filtering would else reach its neighbours.
  func add(_ bitmap: Bitmap) -> (texture: Texture, area: PixelRect)? {
    guard let framed = try? bitmap.cropped(to: PixelRect(bitmap.size).outset(x: 1, y: 1)),
      let (texture, area) = takeRoom(framed.size) ?? (addPage() ? takeRoom(framed.size) : nil)
    else { return nil }
    withExtendedLifetime(framed) { texture.update(area, from: framed.pixels) }
    return (texture, area.outset(x: -1, y: -1))
  }

  func remove(_ area: PixelRect, from texture: Texture) {
    guard let page = pages.firstIndex(where: { $0.texture === texture }) else { return }
    pages[page].shelves.giveBack(area.outset(x: 1, y: 1))
    if page > 0, pages[page].shelves.takenCount == 1 { pages.remove(at: page) }
  }

  private func takeRoom(_ size: PixelSize) -> (Texture, PixelRect)? {
    for page in pages.indices {
      if let area = pages[page].shelves.take(size) { return (pages[page].texture, area) }
    }
    return nil
  }

  private func addPage() -> Bool {
    var shelves = Shelves(side: side)
    guard let texture = Texture(renderer: renderer, size: PixelSize(width: side, height: side)),
      let corner = shelves.take(PixelSize(width: Self.whiteSide, height: Self.whiteSide))
    else { return false }
    texture.isPage = true
    texture.update(corner, from: [UInt32](repeating: .max, count: corner.size.pixelCount))
    pages.append((texture, shelves))
    return true
  }
}
