import Layout

/// The grid's cells and its focus ring, or what stands in for them.
struct GridScene {
  let cells: CellScene
  let morph: Morph
  /// The cells to draw, back to front.
  let order: [Int]
  let home: (Node) -> Home
  /// Whether a picture that is away leaves its cell empty.
  let leavesHoles: Bool
  /// The cell whose picture is in the viewer.
  let lifted: Int?
  let showsFocus: Bool

  private var grid: Grid { cells.grid }
  private var theme: Theme { cells.theme }

  var drawables: [Drawable] {
    let window = Rect(size: grid.window)
    var drawables: [Drawable] = cells.drawables(of: morph.departures, aloft: false)
    drawables.reserveCapacity(grid.indices().count * 2)
    if let text = cells.snapshot.emptyText { return drawables + emptyDrawables(text) }
    for index in order {
      let isAway: Bool = morph.returning.contains(.cell(index)) || index == lifted
      let home: Home = home(.cell(index))
      let pose: Pose = isAway ? home.pose : morph.drawnPose(at: home)
      guard pose.frame.inset(by: -CellStyle.cardCaptionHeight).intersection(window) != nil
      else { continue }
      if cells.grid.style == .card {
        drawables += cells.cardDrawables(index, offset: pose - home.pose)
      }
      if !isAway || !leavesHoles { cells.add(index, at: pose, to: &drawables) }
    }
    drawables += focusDrawables
    return drawables
  }

  private var focusDrawables: [Drawable] {
    guard showsFocus, grid.indices().contains(grid.focus) else { return [] }
    let node: Node = .cell(grid.focus)
    var cell: Rect = grid.cellFrame(of: grid.focus)
    var radius: Double = grid.style == .card ? CellStyle.cardRadius : grid.style.pictureRadius
    if case .fixed = grid.style { (cell, radius) = (cell.inset(by: -6), CellStyle.cardRadius) }
    var pose = Pose(frame: cell, radius: radius, lift: 0)
    let offset: Pose = morph.drawnPose(at: home(node)) - home(node).pose
    // The ring waits in the cell, and comes in as the picture lands there.
    let isReturning: Bool = morph.returning.contains(node)
    if !isReturning { pose = (pose + offset).limited() }
    let opacity: Double = isReturning ? max(0, 1 - offset.distanceFromZero / 40) : 1
    return [.ring(pose.shape, restingSize: cell.size, theme.accent.opacity(opacity))]
  }

  private func emptyDrawables(_ notice: String) -> [Drawable] {
    let center: Point = Rect(size: grid.window).center
    let isFailure: Bool = if case .failed = cells.snapshot.availability { true } else { false }
    let icon = Rect(center: center - Point(x: 0, y: 66), size: Size(width: 44, height: 44))
    let text = Rect(
      center: center + Point(x: 0, y: 14),
      size: Size(width: min(440, grid.window.width - 48), height: 100))
    return [
      .icon(isFailure ? .warning : .pictures, icon, theme.secondaryText),
      .label(Label(notice, .body, theme.text, in: text, isCentered: true, maximumLines: 4)),
    ]
  }
}
