import Animation
import Layout
import Model

/// Taking a new snapshot, with every picture moving from where it was drawn.
extension Gallery {
  /// True while a touch or a zoom holds on to particular pictures. A new snapshot should wait for it.
  package var isHoldingPictures: Bool {
    switch touch {
    case .photo, .gridPinch, .sweep, .panes(.dragging), .panes(.pinching): true
    default: grid.zoom != nil
    }
  }

  /// For a snapshot with the same pictures in the same places.
  mutating func takeAttributes(of same: Snapshot) {
    if same.attributes.shapeRevision != snapshot.attributes.shapeRevision { noteNewShapes() }
    let before: Gallery = self
    snapshot = same
    followJudgements(from: before)
  }

  mutating func adopt(_ new: Snapshot) {
    if isHoldingPictures { route(recognizer.cancel()) }
    finishGridZoom()
    // Its file may have been renamed or rewritten.
    overlays.panel?.subject = nil
    switch new.change {
    case .rearranged(let reloaded):
      let wasEmpty: Bool =
        snapshot.pictures.isEmpty && snapshot.query.text == settings.search
        && !snapshot.query.showsOnlyMarked
      rearrange(to: new, Renumbering(old: snapshot, new: new), forgetting: reloaded)
      reshuffleAfterLastSlide()
      // A photo frame goes on as soon as it has something to show.
      if wasEmpty && settings.slideInterval != nil { startSlideshow() }
    case .entered:
      let tile: Rect = grid.cellFrame(of: grid.focus)
      let before: Gallery = replaceSnapshot(with: new, start: nil)
      zoomBetweenGrids(from: before, tile: tile, isEntering: true)
      awaitsChosenFolder = new.availability == .loading
    case .wentUp(let left):
      let folder: Int? = left.flatMap(new.index)
      let before: Gallery = replaceSnapshot(with: new, start: folder)
      let tile: Rect = folder.map(grid.cellFrame) ?? viewport.frame
      zoomBetweenGrids(from: before, tile: tile, isEntering: false)
      awaitsChosenFolder = new.availability == .loading
    case .replaced:
      let before: Gallery = replaceSnapshot(with: new, start: nil)
      start()
      dissolve(from: before)
    }
  }

  /// Starts afresh, but for the cells' size, the panel and the notice. Returns what there was before.
  private mutating func replaceSnapshot(with new: Snapshot, start: Int?) -> Gallery {
    route(recognizer.cancel())
    let before: Gallery = self
    leaveLibrary()
    (indexedFirst, judgedRange, leftComparison, grid.bottomInset) = (nil, nil, nil, 0)
    (snapshot, query, factTable, mode) = (new, new.query, FactTable(), .grid)
    overlays.hideQuestion()
    overlays.hideMenu()
    overlays.hideChooser()
    (placeBeforeSearch, shotDates) = (nil, [:])
    (morph, browsing, controls) = (Morph(), Browsing(), Controls(pictures: new.pictures))
    // These fade, or stay, as the new marks have it.
    (controls.marksLevel, controls.marksText, controls.selectionLevel) = (
      before.controls.marksLevel, before.controls.marksText, before.controls.selectionLevel
    )

    layOutGrid()
    grid.scroller.jump(to: 0)
    grid.setFocus(0)
    if let start { reveal(start) }
    return before
  }

  /// A folder's grid grows out of its tile, or shrinks back into it, over the grid that holds it.
  private mutating func zoomBetweenGrids(from before: Gallery, tile: Rect, isEntering: Bool) {
    guard !grid.layout.isWall, !before.grid.layout.isWall else { return dissolve(from: before) }
    let window: Rect = viewport.frame
    let shrink: Stroke =
      settings.reducesMotion
      ? Stroke(from: .zero, to: .zero)
      : Stroke(
        from: window.center, to: tile.center,
        scale: window.size.fitting(tile.size).width / window.width)
    if !before.isGridCovered {
      let start: Rect = window.offset(by: Point(x: before.controls.edgePull.shift, y: 0))
      let end: Rect = isEntering ? start : Pose(frame: window, lift: 0).applying(shrink).frame
      morph.leftFolder = LeftFolder(
        grid: before.levelDrawables,
        controls: before.scrubberDrawables + before.headerDrawables(ButtonScene(theme: theme))
          + before.controls.edgePull.arrowDrawables(theme: theme),
        isAbove: !isEntering, from: start, to: end)
    }
    for index in grid.indices() {
      let home: Home = home(of: .cell(index))
      let start: Pose = (isEntering ? home.pose.applying(shrink) : home.pose).faded
      morph.rehome(from: Home(node: home.node, pose: start), to: home, with: .reflow)
    }
  }

  private mutating func rearrange(
    to new: Snapshot, _ renumbering: Renumbering, forgetting reloaded: Set<AssetID>
  ) {
    // The flights that are under way keep their own curves where nothing has moved.
    guard
      !reloaded.isEmpty || new.ids != snapshot.ids || new.sections != snapshot.sections
        || new.query != snapshot.query
        || new.folderCount != snapshot.folderCount
    else { return takeAttributes(of: new) }
    let before: Gallery = self
    snapshot = new
    for id in reloaded {
      factTable.outdate(id)
      (slideDetails[id], shotDates[id]) = (nil, nil)
    }
    layOutGrid(after: before, renumbering)
    if renumbering[grid.focus] != grid.focus { grid.offsetAtFocusing = nil }
    grid.focus = renumbering.nearest(to: grid.focus) ?? 0

    if case .grid(opens: let index?) = touch { touch = .grid(opens: renumbering[index]) }
    controls.renumber(renumbering, pictures: new.pictures)
    renumberSlideshow(renumbering, from: before)
    (morph, judgedRange, leftComparison) = (morph.emptied, nil, nil)
    rearrangePanes(from: before, renumbering)
    if let open = before.openIndex { rearrangeViewer(at: open, from: before, renumbering) }
    if !isGridCovered { rearrangeCells(from: before, renumbering) }
  }

  /// The open picture stays open. If it is gone, the next one takes its place.
  private mutating func rearrangeViewer(
    at old: Int, from before: Gallery, _ renumbering: Renumbering
  ) {
    if renumbering[old] == nil {
      depart(.page(old), of: before)
      touch = .unclaimed
    }
    guard let index = snapshot.picture(nearest: renumbering.nearest(to: old) ?? 0) else {
      mode = .grid
      controls.hideBars()
      return morph.setBackdrop(shown: false, with: .reflow)
    }
    if renumbering[old] == nil {
      viewer = Viewer(index: index, framing: before.onwardFraming)
      if slideshow?.partner == index { slideshow?.dropPartner() }
      applyFraming()
    } else {
      viewer?.renumber(to: index)
      if snapshot.judgement(index).turns != before.snapshot.judgement(old).turns { applyFraming() }
    }
    refitViewer()
    controls.filmstrip.jump(to: index)
    reveal(index)
    guard renumbering[old] == nil else { return carry(.page(old), of: before, to: .page(index)) }
    morph.fadeIn(at: home(of: .page(index)))
  }

  private mutating func rearrangeCells(from before: Gallery, _ renumbering: Renumbering) {
    for case .cell(let old) in before.morph.returning {
      if let index = renumbering[old] {
        carry(.cell(old), of: before, to: .cell(index))
      } else {
        depart(.cell(old), of: before)
      }
    }
    moveCells(from: before, renumbering)
  }

  mutating func depart(_ node: Node, of before: Gallery) {
    let pose: Pose = before.pose(of: node)
    morph.departures.add(
      node.index, of: before.snapshot, from: pose, to: shrunken(pose),
      isAloft: before.morph.isAloft(node))
  }

  private func shrunken(_ pose: Pose) -> Pose {
    pose.applying(
      Stroke(from: pose.center, to: pose.center, scale: settings.reducesMotion ? 1 : 0.7))
  }
}
