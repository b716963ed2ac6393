import Layout
import Media

/// The tiles of one picture that have been decoded.
struct TileSet {
  /// How many tiles that are no longer wanted are kept, for panning back and for zooming out.
  private static let spareCount: Int = 32

  struct Piece {
    var bitmap: Bitmap
    /// What the tile shows, and where its bitmap lies, which is a pixel larger all round.
    var area: Rect
    var frame: Rect
  }

  struct Pieces {
    var coarsestFirst: [Piece]
    /// True when the right level covers everything.
    var isComplete: Bool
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
    for tile: TilePyramid.Tile in spare.dropFirst(Self.spareCount) { tiles[tile] = nil }
  }

  /// The size of the level that suits a picture drawn this many pixels wide.
  func pixelSize(forWidth width: Double) -> Size { pyramid.size(level: level(forWidth: width)) }

  /// What there is to draw in `visible`, for a picture that lies on `whole`. Where the right level
  /// hasn't arrived, the next finer one and any coarser ones fill in.
  func pieces(of whole: Rect, width: Double, in visible: Rect) -> Pieces {
    let level: Int = level(forWidth: width)
    let placing: Affine = Affine(stretching: pyramid.size, onto: whole)
    guard let toPixels: Affine = placing.inverse else {
      return Pieces(coarsestFirst: [], isComplete: false)
    }
    // The pen's clip overhangs the window a little, and tiles there are never asked for.
    let area: Rect = Polygon(visible.inset(by: 3)).bounds(after: toPixels)
    let right: [TilePyramid.Tile] = pyramid.tiles(level: level, covering: area)
    let isComplete: Bool = !right.isEmpty && right.allSatisfy { tiles[$0]?.bitmap != nil }
    let usable: [TilePyramid.Tile] = tiles.keys
      .filter { isComplete ? $0.level == level : $0.level >= level - 1 }
      .sorted { ($0.level == level ? .min : $0.level) > ($1.level == level ? .min : $1.level) }
    let pieces: [Piece] = usable.compactMap { (tile: TilePyramid.Tile) -> Piece? in
      guard let bitmap: Bitmap = tiles[tile]?.bitmap else { return nil }
      let shown: Rect = Polygon(pyramid.frame(of: tile)).bounds(after: placing)
      let pixels: Size = pyramid.size(level: tile.level)
      let pixel: Point = Point(x: whole.width / pixels.width, y: whole.height / pixels.height)
      let size: Size = Size(
        width: Double(bitmap.size.width) * pixel.x, height: Double(bitmap.size.height) * pixel.y)
      return Piece(
        bitmap: bitmap, area: shown, frame: Rect(origin: shown.origin - pixel, size: size))
    }
    return Pieces(coarsestFirst: pieces, isComplete: isComplete)
  }

  private func level(forWidth width: Double) -> Int {
    pyramid.level(forScale: width / pyramid.size.width)
  }
}
