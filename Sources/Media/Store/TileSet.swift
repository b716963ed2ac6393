import Imaging
import Layout

/// The tiles of one picture that have been decoded.
package struct TileSet {
  /// How many tiles that are no longer wanted are kept, for panning back and for zooming out.
  private static let spareCount: Int = 32

  package let pyramid: TilePyramid
  /// A tile that failed has no bitmap, and isn't asked for again.
  private var tiles: [TilePyramid.Tile: (bitmap: Bitmap?, lastWanted: Int)] = [:]

  package init(pyramid: TilePyramid) { self.pyramid = pyramid }

  package func contains(_ tile: TilePyramid.Tile) -> Bool { tiles[tile] != nil }

  mutating func store(_ bitmap: Bitmap?, as tile: TilePyramid.Tile, round: Int) {
    tiles[tile] = (bitmap, round)
  }

  mutating func markWanted(_ tile: TilePyramid.Tile, round: Int) { tiles[tile]?.lastWanted = round }

  mutating func trim(round: Int) {
    let spare: [TilePyramid.Tile] = tiles.filter { $0.value.lastWanted != round }
      .sorted { $0.value.lastWanted > $1.value.lastWanted }.map(\.key)
    for tile in spare.dropFirst(Self.spareCount) { tiles[tile] = nil }
  }

  package func bitmap(of tile: TilePyramid.Tile) -> Bitmap? { tiles[tile]?.bitmap }
}
