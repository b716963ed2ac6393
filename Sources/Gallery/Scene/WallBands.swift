import Layout
import Model

/// How one level of the wall is cut into bands.
///
/// Bands are drawn as if there were no gap before the first cell, and then moved along by it. So a
/// zoom about any point finds the same ones.
struct WallBands {
  /// Points. Taller bands are fewer, and shorter ones arrive sooner.
  private static let height: Double = 128

  let level: Level
  let viewport: Viewport
  let theme: Theme

  /// None for a level that isn't the wall.
  func covering(_ indices: Range<Int>) -> [WallBand] {
    guard level.isWall, let last = indices.last else { return [] }
    let rows: Int = max(1, Int(Self.height / level.grid.rowPitch))
    let allRows: Int = (level.count + level.columns - 1) / level.columns
    let length: Int = rows * level.columns
    return (indices.lowerBound / length...last / length).map {
      WallBand(
        columns: level.columns, rows: $0 * rows..<min(allRows, ($0 + 1) * rows),
        width: Int(pixels(viewport.size.width)), rowPitch: level.grid.rowPitch * viewport.scale,
        gap: Int(pixels(level.grid.spacing)), groundColor: theme.ground.rgb,
        blankColor: theme.surface.rgb, edgeColor: theme.pictureEdge?.rgb)
    }
  }

  /// Each band is drawn again beside itself, a row up or down, as often as the window needs.
  func drawables(on plane: Plane) -> [Drawable] {
    let pitch: Double = level.cellSize.width + level.grid.spacing
    let shift: Double = Double(level.gap?.places ?? 0) * pitch
    let left: Double = plane.content(at: .zero).x - shift
    let first = Int((left / level.wrap.x).rounded(.down))
    let last = Int(
      ((left + (viewport.size.width - 0.5) / plane.scale) / level.wrap.x).rounded(.down))
    var drawables: [Drawable] = []
    for band in covering(plane.indices(margin: 2 * level.grid.rowPitch * plane.scale)) {
      let top: Double = Double(band.top(ofRow: band.rows.lowerBound)) / viewport.scale
      let size = Size(width: Double(band.width), height: Double(band.height)) * (1 / viewport.scale)
      for turn in first...max(first, last) {
        // Whole pixels keep it sharp at rest, and make drawing it a plain copy.
        let corner: Point = snapped(Point(x: shift, y: 0) + level.wrap * Double(turn))
        var frame: Rect = plane.place(
          Rect(origin: corner + Point(x: 0, y: level.frame(of: 0).y + top), size: size))
        if plane.scale == 1 { frame = Rect(origin: snapped(frame.origin), size: size) }
        if frame.intersection(viewport.frame) != nil { drawables.append(.band(band, frame)) }
      }
    }
    return drawables
  }

  private func pixels(_ points: Double) -> Double { (points * viewport.scale + 1e-6).rounded() }

  private func snapped(_ point: Point) -> Point {
    Point(x: pixels(point.x), y: pixels(point.y)) * (1 / viewport.scale)
  }
}
