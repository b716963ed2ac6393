import Imaging
import Layout
import Media

/// Where the tiles go when their picture is drawn.
extension TileSet {
  /// One part of the picture, and the tile to draw it from.
  struct Piece {
    var area: Rect
    /// With where it lies, which is a pixel more all round than what it shows. Nil where no tile
    /// has arrived.
    var tile: (bitmap: Bitmap, frame: Rect)?
  }

  /// The size of the level that suits a picture drawn this many pixels wide.
  func pixelSize(forWidth width: Double) -> Size { pyramid.size(level: level(forWidth: width)) }

  /// `visible` in parts that don't overlap, for a picture that lies on `whole`. Where a tile of the
  /// right level hasn't arrived, the four finer ones or a coarser one fill in.
  func pieces(of whole: Rect, width: Double, in visible: Rect) -> [Piece] {
    let placing = Affine(stretching: pyramid.size, onto: whole)
    guard let toPixels = placing.inverse else { return [] }
    func area(of tile: TilePyramid.Tile) -> Rect {
      Polygon(pyramid.frame(of: tile)).bounds(after: placing)
    }
    func placed(_ tile: TilePyramid.Tile) -> (bitmap: Bitmap, frame: Rect)? {
      guard let bitmap = self.bitmap(of: tile) else { return nil }
      let pixels: Size = pyramid.size(level: tile.level)
      let pixel = Point(x: whole.width / pixels.width, y: whole.height / pixels.height)
      let size = Size(
        width: Double(bitmap.size.width) * pixel.x, height: Double(bitmap.size.height) * pixel.y)
      return (bitmap, Rect(origin: area(of: tile).origin - pixel, size: size))
    }
    let level: Int = level(forWidth: width)
    return pyramid.tiles(level: level, covering: Polygon(visible).bounds(after: toPixels))
      .flatMap { (tile: TilePyramid.Tile) -> [Piece] in
        let own: Rect = area(of: tile)
        if placed(tile) == nil && level > pyramid.finestLevel {
          let finer: [Piece] = pyramid.tiles(level: level - 1, covering: pyramid.frame(of: tile))
            .compactMap { part in
              area(of: part).intersection(own).map { Piece(area: $0, tile: placed(part)) }
            }
          if finer.contains(where: { $0.tile != nil }) { return finer }
        }
        let coarser: [TilePyramid.Tile] = (0...3).map {
          TilePyramid.Tile(level: level + $0, column: tile.column >> $0, row: tile.row >> $0)
        }
        return [Piece(area: own, tile: coarser.lazy.compactMap(placed).first)]
      }
  }

  private func level(forWidth width: Double) -> Int {
    pyramid.level(forScale: width / pyramid.size.width)
  }
}
