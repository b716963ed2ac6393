/// A rectangle of tiles on one level.
///
/// Reaching any part of a JPEG or PNG means decoding all that comes before it. So tiles are cut
/// from a sheet: the block that is wanted and its surroundings, decoded in one pass.
package struct TileBlock: Equatable, Sendable {
  /// Tiles on a sheet, at 1 MB each: a whole 12 MP photo, or a 4K screen at any offset.
  static let sheetTileCount: Int = 56
  /// Beyond these, sizes would no longer fit the decoders' 32-bit coordinates.
  package static let levels: ClosedRange<Int> = -20...20
  static let positions: ClosedRange<Int> = 0...(1 << 21)

  package var level: Int
  /// In tiles, not pixels.
  package var tiles: PixelRect

  package init(level: Int, tiles: PixelRect) {
    self.level = level
    self.tiles = tiles
  }

  /// The one tile of a rendition; nil for other renditions, and for a tile that no picture has.
  package init?(_ rendition: Rendition) {
    guard case .tile(let level, let column, let row) = rendition, Self.levels.contains(level),
      Self.positions.contains(column), Self.positions.contains(row)
    else { return nil }
    self.init(level: level, tiles: PixelRect(x: column, y: row, width: 1, height: 1))
  }

  /// Takes in another block of the same level, if both fit one sheet.
  package mutating func include(_ other: TileBlock) {
    let both: PixelRect = tiles.union(other.tiles)
    if other.level == level, both.size.pixelCount <= Self.sheetTileCount { tiles = both }
  }

  /// The block's pixels, cut off at the picture's edge.
  package func area(in whole: PixelSize) -> PixelRect {
    let side: Int = Rendition.tileSide
    return PixelRect(
      x: tiles.x * side, y: tiles.y * side, width: tiles.width * side, height: tiles.height * side
    ).intersection(PixelRect(whole))
  }

  /// The picture's size on this level, and the part of it that the sheet covers, with a border.
  package func sheetPlan(for info: PictureInfo) throws(PictureError) -> (
    region: PixelRect, whole: PixelSize
  ) {
    guard level >= 0 || info.isScalable else { throw .noSuchPart }
    let whole: PixelSize =
      level >= 0 ? info.size.divided(by: 1 << level) : info.size.scaled(by: Double(1 << -level))
    guard max(whole.width, whole.height) <= 1 << 30, !area(in: whole).isEmpty else {
      throw .noSuchPart
    }
    // Vector art costs the same anywhere, so drawing ahead would gain nothing.
    let sheet: TileBlock = info.isScalable ? self : grown(in: whole.divided(by: Rendition.tileSide))
    return (sheet.area(in: whole).outset(x: 1, y: 1).intersection(PixelRect(whole)), whole)
  }

  /// Grows outwards, a side at a time, for as long as it fits a sheet.
  private func grown(in grid: PixelSize) -> TileBlock {
    let bounds = PixelRect(grid)
    var block = TileBlock(level: level, tiles: tiles.intersection(bounds))
    var before: TileBlock
    repeat {
      before = block
      for (across, down): (Int, Int) in [(1, 0), (-1, 0), (0, 1), (0, -1)] {
        var moved: PixelRect = block.tiles
        moved.x += across
        moved.y += down
        moved = moved.intersection(bounds)
        if !moved.isEmpty { block.include(TileBlock(level: level, tiles: moved)) }
      }
    } while block != before
    return block
  }
}
