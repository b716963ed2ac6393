import Layout
import Model

/// The grid's cells, as drawables.
extension Gallery {
  /// The cells whose homes are in the window, and those still on their way out of it.
  var cellsInView: [Int] {
    let homes: Range<Int> = grid.indices()
    var leaving: [Int] = []
    for case .cell(let index) in morph.displaced where !homes.contains(index) {
      leaving.append(index)
    }
    return leaving.sorted() + homes
  }

  /// In a reflow, the cells that cross to another row pass beneath those that keep together.
  var cellsBackToFront: [Int] {
    guard morph.isMoving else { return cellsInView }
    return cellsInView.map {
      (index: $0, distance: abs(morph.offset(of: .cell($0)).center.x).rounded())
    }
    .sorted { $0.distance > $1.distance }.map(\.index)
  }

  var gridDrawables: [Drawable] {
    var drawables: [Drawable] = departureDrawables(aloft: false)
    drawables.reserveCapacity(grid.indices().count * 2)
    if let text = snapshot.emptyText { return drawables + emptyDrawables(text) }
    for index in cellsBackToFront {
      let isAway: Bool = morph.returning.contains(.cell(index)) || isLifted(index)
      let home: Home = home(of: .cell(index))
      let pose: Pose = isAway ? home.pose : morph.drawnPose(at: home)
      guard pose.frame.inset(by: -CellStyle.cardCaptionHeight).intersection(viewport.frame) != nil
      else { continue }
      if grid.style == .card { drawables += cardDrawables(index, offset: pose - home.pose) }
      if !isAway || transition.origin != .cell { drawables += cellDrawables(index, at: pose) }
    }
    return drawables + focusDrawables + sectionDrawables + scrubberDrawables
  }

  /// A picture as the grid shows it, wherever it is.
  func cellDrawables(_ index: Int, at pose: Pose, isFlying: Bool = false) -> [Drawable] {
    let facts: PhotoFacts = facts(of: index)
    let pose: Pose = (pose + pixelNudge(of: index) * (1 - pose.lift).clamped(to: 0...1)).limited()
    var drawables: [Drawable]
    if snapshot.isFolder(index) {
      drawables = folderDrawables(index, at: pose)
    } else if let failure = isFlying && pose.lift > 0.5
      ? facts.failure : facts.thumbnailFailure
    {
      drawables = failureDrawables(failure, of: index, in: pose.shape, opacity: pose.opacity)
    } else {
      // An open picture has the backdrop to wait on, and needs no grey box of a guessed shape.
      let placeholder: Color = (grid.style == .card ? theme.well : theme.surface)
        .opacity(snapshot.style.hasBacking ? (1 - pose.lift).clamped(to: 0...1) : 0)
      drawables = [
        .picture(
          PictureLayer(
            id: snapshot.ids[index], shape: pose.shape, opacity: pose.opacity,
            placeholder: placeholder,
            usesFullPicture: isFlying, showsTransparency: snapshot.style.hasBacking))
      ]
    }
    if grid.style == .row || (grid.style == .square && snapshot.isFolder(index)) {
      drawables += titleDrawables(index, at: pose)
    }
    drawables += badgeDrawables(index, at: pose)
    if index == controls.pressedCell {
      let dimming: Color =
        snapshot.style.hasBacking ? .black.opacity(0.28) : theme.ground.opacity(0.5)
      drawables.append(.fill(pose.shape, dimming.opacity(controls.press.opacity)))
    }
    return drawables
  }

  /// What moves a cell's edges onto whole pixels, so that the thin gaps are crisp and even. The
  /// scroll offset is rounded only at rest, so that motion stays smooth.
  private func pixelNudge(of index: Int) -> Pose {
    guard grid.style == .square, grid.lens == nil else { return .zero }
    func error(_ value: Double) -> Double {
      (value * viewport.scale).rounded() / viewport.scale - value
    }
    let place: Rect = grid.layout.frame(of: index)
    let isResting: Bool = !grid.scroller.isMoving && !grid.scroller.isHeld
    let edges = Rect(
      x: error(place.x), y: error(place.y) - (isResting ? error(grid.scroller.offset) : 0),
      width: error(place.maxX) - error(place.x), height: error(place.maxY) - error(place.y))
    return Pose(center: edges.center, width: edges.width, height: edges.height)
  }

  /// Whether this cell's picture is in the viewer, leaving a hole.
  private func isLifted(_ index: Int) -> Bool {
    index == openIndex && transition.origin == .cell && !settings.reducesMotion
  }

  private var focusDrawables: [Drawable] {
    guard grid.showsFocus, viewer == nil, grid.indices().contains(grid.focus) else { return [] }
    let node: Node = .cell(grid.focus)
    var cell: Rect = grid.cellFrame(of: grid.focus)
    var radius: Double = grid.style == .card ? CellStyle.cardRadius : grid.style.pictureRadius
    if case .fixed = grid.style { (cell, radius) = (cell.inset(by: -6), CellStyle.cardRadius) }
    var pose = Pose(frame: cell, radius: radius, lift: 0)
    let offset: Pose = self.pose(of: node) - home(of: node).pose
    // The ring waits in the cell, and comes in as the picture lands there.
    let isReturning: Bool = morph.returning.contains(node)
    if !isReturning { pose = (pose + offset).limited() }
    let opacity: Double = isReturning ? max(0, 1 - offset.distanceFromZero / 40) : 1
    return [.ring(pose.shape, restingSize: cell.size, theme.accent.opacity(opacity))]
  }
}
