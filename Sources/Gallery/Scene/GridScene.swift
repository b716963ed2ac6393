import Layout

/// The grid's cells and its focus ring, or what stands in for them.
struct GridScene {
  /// More marks than this on the wall are plain from their tint, and ticks would cost the frame.
  private static let mostTicks: Int = 400

  let cells: CellScene
  let morph: Morph
  /// The cells to draw one by one.
  let order: [Int]
  let home: (Node) -> Home
  /// Whether a picture that is away leaves its cell empty.
  let leavesHoles: Bool
  /// The cells whose pictures are in the viewer, or being compared.
  let lifted: [Int]
  let showsFocus: Bool
  /// What to say in place of the grid.
  let emptyText: String?

  private var grid: Grid { cells.grid }
  private var theme: Theme { cells.theme }

  var drawables: [Drawable] {
    var drawables: [Drawable] = cells.drawables(of: morph.departures, aloft: false)
    if let text = emptyText { return drawables + emptyDrawables(text) }
    guard !grid.layout.isWall else { return drawables + wallDrawables + focusDrawables }
    drawables.reserveCapacity(order.count * 2)
    for index in order {
      let (home, isAway) = (home(.cell(index)), isAway(index))
      let pose: Pose = isAway ? home.pose : morph.drawnPose(at: home)
      add(index, at: pose, home: home.pose, isAway: isAway, to: &drawables)
      guard morph.wrapsRows, pose != home.pose else { continue }
      for side in [-1.0, 1.0] {
        let wrapped: Pose = pose + Pose(center: grid.layout.wrap * (side * grid.plane.scale))
        add(index, at: wrapped, home: home.pose, isAway: isAway, to: &drawables)
      }
    }
    for (index, place) in grid.lens == nil ? [] : grid.plane.overhang {
      let (home, own) = (home(.cell(index)).pose, grid.plane.frame(of: index))
      let shift: Pose = Pose(frame: place, lift: 0) - Pose(frame: own, lift: 0)
      add(index, at: home + shift, home: home, isAway: false, to: &drawables)
    }
    drawables += focusDrawables
    return drawables
  }

  private func isAway(_ index: Int) -> Bool {
    lifted.contains(index) || morph.returning.contains(.cell(index))
  }

  private func add(
    _ index: Int, at pose: Pose, home: Pose, isAway: Bool, to drawables: inout [Drawable]
  ) {
    let isCard: Bool = grid.style == .card
    let reach: Rect = pose.frame.inset(by: isCard ? -CellStyle.cardCaptionHeight : -1)
    guard reach.intersection(Rect(size: grid.window)) != nil else { return }
    if isCard { drawables += cells.cardDrawables(index, offset: pose - home) }
    if !isAway || !leavesHoles { cells.add(index, at: pose, to: &drawables) }
  }

  /// The bands, and over them what sets single cells apart.
  private var wallDrawables: [Drawable] {
    var drawables: [Drawable] = WallBands(
      level: grid.layout, viewport: grid.levels.viewport, theme: theme
    )
    .drawables(on: grid.plane)
    func cover(_ index: Int, with color: Color) {
      drawables.append(.fill(Shape(grid.cellFrame(of: index)), color))
    }
    func stamp(_ icon: Icon, on index: Int, _ color: Color) {
      let frame = Rect(center: grid.cellFrame(of: index).center, size: Size(width: 16, height: 16))
      drawables.append(.icon(icon, frame, color))
    }
    let (snapshot, seen) = (cells.snapshot, grid.layout.isTiny ? 0..<0 : grid.indices())
    for index in seen.prefix(while: snapshot.isFolder) {
      stamp(.folder, on: index, theme.secondaryText)
    }
    let marked: [Int] = snapshot.markedCount > 0 ? seen.filter(snapshot.isMarked) : []
    for index in marked {
      cover(index, with: theme.accent.opacity(0.55))
      if marked.count <= Self.mostTicks { stamp(.check, on: index, .white) }
    }
    if let pressed = cells.pressedCell {
      cover(pressed, with: .black.opacity(0.28 * cells.pressOpacity))
    }
    for index in morph.returning.map(\.index) + lifted where leavesHoles {
      cover(index, with: theme.ground)
    }
    return drawables
  }

  private var focusDrawables: [Drawable] {
    guard showsFocus, grid.indices().contains(grid.focus) else { return [] }
    let node: Node = .cell(grid.focus)
    var cell: Rect = grid.cellFrame(of: grid.focus)
    var radius: Double = grid.style == .card ? CellStyle.cardRadius : grid.style.pictureRadius
    if grid.layout.isWall { cell = cell.inset(by: -3) }
    if case .fixed = grid.style { (cell, radius) = (cell.inset(by: -6), CellStyle.cardRadius) }
    var pose = Pose(frame: cell, radius: radius, lift: 0)
    let offset: Pose = morph.drawnPose(at: home(node)) - home(node).pose
    // The ring waits in the cell, and comes in as the picture lands there.
    let isReturning: Bool = morph.returning.contains(node)
    if !isReturning { pose = (pose + offset).limited() }
    let opacity: Double = isReturning ? max(0, 1 - offset.distanceFromZero / 40) : 1
    return [
      .ring(
        pose.shape, restingSize: cell.size * (1 / grid.plane.scale), theme.accent.opacity(opacity))
    ]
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
