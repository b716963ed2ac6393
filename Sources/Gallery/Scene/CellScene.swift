import Layout
import Model

/// One picture or folder, wherever it is drawn.
struct CellScene {
  let snapshot: Snapshot
  let factTable: FactTable
  let grid: Grid
  let theme: Theme
  /// Pixels to a point.
  let scale: Double
  let isSelecting: Bool
  let pressedCell: Int?
  let pressOpacity: Double

  var pictureEdge: Color? { snapshot.style.isBare ? nil : theme.pictureEdge }

  func failure(of index: Int, inFull: Bool = false) -> String? {
    factTable.failure(of: snapshot.ids[index], inFull: inFull)
  }

  /// It adds to the list, since an array for each cell would cost more than the cell.
  func add(_ index: Int, at pose: Pose, isFlying: Bool = false, to parts: inout [Drawable]) {
    let pose: Pose = (pose + pixelNudge(of: index) * (1 - pose.lift).clamped(to: 0...1)).limited()
    let judgement: Judgement = snapshot.judgement(index)
    if snapshot.isFolder(index) {
      parts +=
        grid.style.isEdgeToEdge ? albumDrawables(index, at: pose) : folderDrawables(index, at: pose)
    } else if let failure = failure(of: index, inFull: isFlying && pose.lift > 0.5) {
      parts += failureDrawables(failure, of: index, in: pose.shape, opacity: pose.opacity)
    } else {
      // An open picture has the backdrop to wait on, and needs no grey box of a guessed shape.
      let placeholder: Color = (grid.style == .card ? theme.well : theme.surface)
        .opacity(snapshot.style.hasBacking ? (1 - pose.lift).clamped(to: 0...1) : 0)
      parts.append(
        .picture(
          PictureLayer(
            id: snapshot.ids[index], shape: pose.shape, opacity: pose.opacity,
            placeholder: placeholder,
            usesFullPicture: isFlying, showsTransparency: snapshot.style.hasBacking,
            turns: judgement.turns, edge: pictureEdge)))
    }
    if judgement.rating != 0 { addRating(judgement.rating, at: pose, to: &parts) }
    if grid.style == .row {
      parts += titleDrawables(index, at: pose)
    }
    if let traits = factTable.unusualTraits(of: snapshot.ids[index]) {
      addTraits(traits, at: pose, to: &parts)
    }
    if isSelecting || snapshot.markedCount > 0 { parts += badgeDrawables(index, at: pose) }
    if index == pressedCell {
      let dimming: Color =
        snapshot.style.hasBacking ? .black.opacity(0.28) : theme.ground.opacity(0.5)
      parts.append(.fill(pose.shape, dimming.opacity(pressOpacity)))
    }
  }

  /// What moves a cell's edges onto whole pixels, so that the thin gaps are crisp and even. The
  /// scroll offset is rounded only at rest, so that motion stays smooth.
  private func pixelNudge(of index: Int) -> Pose {
    guard grid.style.isEdgeToEdge, grid.lens == nil else { return .zero }
    func error(_ value: Double) -> Double {
      (value * scale).rounded() / scale - value
    }
    let place: Rect = grid.layout.frame(of: index)
    let isResting: Bool = !grid.scroller.isMoving && !grid.scroller.isHeld
    let edges = Rect(
      x: error(place.x), y: error(place.y) - (isResting ? error(grid.scroller.offset) : 0),
      width: error(place.maxX) - error(place.x), height: error(place.maxY) - error(place.y))
    return Pose(center: edges.center, width: edges.width, height: edges.height)
  }

  /// A panel with the reason, and the picture's name where there is room.
  func failureDrawables(_ reason: String, of index: Int, in shape: Shape, opacity: Double)
    -> [Drawable]
  {
    let frame: Rect = shape.frame
    let color: Color = theme.secondaryText.opacity(opacity)
    let hasText: Bool = frame.width >= 96 && frame.height >= 96
    let side: Double = min(24, frame.width / 2, frame.height / 2)
    let icon = Rect(
      center: frame.center - Point(x: 0, y: hasText ? 30 : 0), size: Size(width: side, height: side)
    )
    var drawables: [Drawable] = [
      .fill(shape, (grid.style == .card ? theme.well : theme.surface).opacity(opacity)),
      .icon(.warning, icon, color),
    ]
    guard hasText else { return drawables }
    // Widths go in steps, so that a flight doesn't set the text anew on every frame.
    let width: Double = ((frame.width - 12) / 16).rounded(.down) * 16
    func area(y: Double, height: Double) -> Rect {
      Rect(center: frame.center + Point(x: 0, y: y), size: Size(width: width, height: height))
    }
    let name: String = snapshot[index].name
    drawables += [
      .label(
        Label(
          reason, .caption, theme.text.opacity(opacity), in: area(y: 4, height: 34),
          isCentered: true, maximumLines: 2)),
      .label(
        Label(name, .caption, color, in: area(y: 32, height: 16), isCentered: true, keepsEnd: true)),
    ]
    return drawables
  }

}
