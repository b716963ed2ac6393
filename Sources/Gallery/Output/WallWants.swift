import Layout
import Model

extension Gallery {
  /// The bands of the wall that the next frames will need.
  package var wallWants: WallWants {
    var wants = WallWants()
    wants.held = morph.dissolves.bands
    let levels: Levels = grid.levels
    guard levels.range.upperBound > levels.beforeWall,
      grid.zoom != nil || 2 * grid.layout.columns > levels.beforeWall
    else { return wants }
    func bands(of plane: Plane, margin: Double = 0) -> [WallBand] {
      WallBands(level: plane.level, viewport: viewport, theme: theme)
        .covering(plane.indices(margin: margin))
    }
    wants.visible = grid.planes.flatMap { bands(of: $0) }
    let margin: Double = viewport.size.height / 2
    let near: [WallBand] =
      nextWallPlanes.flatMap { bands(of: $0, margin: margin / 2) }
      + bands(of: grid.plane, margin: margin)
    wants.near += near.filter { !wants.visible.contains($0) && !wants.held.contains($0) }
    return wants
  }

  /// The levels of the wall that a zoom would come to next, nearest first.
  private var nextWallPlanes: [Plane] {
    let columns: Int = grid.layout.columns
    let ladder: [Int] =
      grid.zoom?.ladder ?? grid.levels.stops(with: [], notBetween: columns...columns)
    let place: Int = ladder.firstIndex(of: columns) ?? 0
    let steps: [Int] = grid.zoom == nil ? [-1, 1] : [-1, 1, -2, 2]
    let next: [Int] = steps.map { place + $0 }.filter(ladder.indices.contains).map { ladder[$0] }
      .filter { $0 > grid.levels.beforeWall }
    if let zoom = grid.zoom { return next.map(zoom.preview) }
    // At rest, a zoom may begin anywhere: each level has all that is in view, and fills a window.
    let seen: Range<Int> = grid.indices()
    return next.map {
      let level: Level = grid.levels.level(columns: $0)
      let (top, bottom) = (
        level.frame(of: seen.lowerBound).y, level.frame(of: seen.upperBound).maxY
      )
      let spare: Double = max(0, viewport.size.height - (bottom - top))
      return Plane(
        level: level, origin: Point(x: 0, y: spare - top),
        window: Size(width: viewport.size.width, height: bottom - top + 2 * spare))
    }
  }
}
