import Imaging
import Model
import Posix

/// The latest sheets of tiles, from which panning is served without decoding again.
final class SheetStore: Sendable {
  private struct Sheet {
    let source: Location
    let version: FileVersion?
    let block: TileBlock
    /// A failure is kept too, or each tile of a broken picture would repeat the whole attempt.
    let result: Result<Rendering, PictureError>

    var byteCount: Int { (try? result.get())?.bitmap?.byteCount ?? 0 }

    func cut(_ tile: TileBlock) -> Result<Rendering, PictureError>? {
      guard tile.level == block.level else { return nil }
      guard case .success(let sheet) = result else {
        return block.tiles.contains(tile.tiles) ? result : nil
      }
      guard let plan = try? block.sheetPlan(for: sheet.info),
        let bitmap = sheet.bitmap, !tile.area(in: plan.whole).isEmpty
      else { return nil }
      var area: PixelRect = tile.area(in: plan.whole).outset(x: 1, y: 1)
      guard plan.region.contains(area.intersection(PixelRect(plan.whole))) else { return nil }
      area.x -= plan.region.x
      area.y -= plan.region.y
      return Result { () throws(PictureError) in
        Rendering(info: sheet.info, bitmap: try bitmap.cropped(to: area))
      }
    }
  }

  /// Two full sheets, so that two levels that are wanted together don't evict each other.
  private static let byteLimit: Int = 116 << 20
  private static let countLimit: Int = 8

  /// The newest is first.
  private let sheets: Monitor<[Sheet]> = Monitor([])

  /// Nil when no sheet covers the tile.
  func tile(_ tile: TileBlock, of source: Location, version: FileVersion?) -> Result<
    Rendering, PictureError
  >? {
    for sheet in sheets.withLock({ $0 }) where sheet.source == source && sheet.version == version {
      if let found = sheet.cut(tile) { return found }
    }
    return nil
  }

  /// Keeps a sheet, and returns one tile of it.
  func add(
    _ result: Result<Rendering, PictureError>, for block: TileBlock, of source: Location,
    version: FileVersion?, cutting tile: TileBlock
  ) -> Result<Rendering, PictureError> {
    let sheet = Sheet(source: source, version: version, block: block, result: result)
    var dropped: [Sheet] = []  // Freed outside the lock.
    sheets.withLock { sheets in
      sheets.insert(sheet, at: 0)
      while sheets.count > 1,
        sheets.count > Self.countLimit || sheets.reduce(0, { $0 + $1.byteCount }) > Self.byteLimit
      {
        dropped.append(sheets.removeLast())
      }
    }
    return sheet.cut(tile) ?? .failure(.noSuchPart)
  }

  func removeAll() { sheets.withLock { $0 = [] } }
}
