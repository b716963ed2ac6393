import Layout
import Media

/// The tiles of one picture that have been decoded.
struct TileSet {
  /// How many tiles that are no longer wanted are kept, for panning back and for zooming out.
  private static let spareCount: Int = 32

  /// One part of the picture, and the tile to draw it from.
  struct Piece {
    var area: Rect
    /// With where it lies, which is a pixel more all round than what it shows. Nil where no tile
    /// has arrived.
    var tile: (bitmap: Bitmap, frame: Rect)?
  }

  let pyramid: TilePyramid
  /// A tile that failed has no bitmap, and isn't asked for again.
  private var tiles: [TilePyramid.Tile: (bitmap: Bitmap?, lastWanted: Int)] = [:]

  init(pyramid: TilePyramid) { self.pyramid = pyramid }

  func contains(_ tile: TilePyramid.Tile) -> Bool { tiles[tile] != nil }

  mutating func store(_ bitmap: Bitmap?, as tile: TilePyramid.Tile, round: Int) {
    tiles[tile] = (bitmap, round)
  }

  mutating func markWanted(_ tile: TilePyramid.Tile, round: Int) { tiles[tile]?.lastWanted = round }

  mutating func trim(round: Int) {
    let spare: [TilePyramid.Tile] = tiles.filter { $0.value.lastWanted != round }
      .sorted { $0.value.lastWanted > $1.value.lastWanted }.map(\.key)
    for tile in spare.dropFirst(Self.spareCount) { tiles[tile] = nil }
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
      guard let bitmap = tiles[tile]?.bitmap else { return nil }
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
