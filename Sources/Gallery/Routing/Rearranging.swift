import Animation
import Layout
import Model

/// Taking a new snapshot, with every picture moving from where it was drawn.
extension Gallery {
  /// True while a touch holds on to particular pictures. A new snapshot should wait for it.
  package var isHoldingPictures: Bool {
    switch touch {
    case .photo, .gridPinch, .sweep: true
    default: false
    }
  }

  mutating func adopt(_ new: Snapshot) {
    if isHoldingPictures { route(recognizer.cancel()) }
    // Its file may have been renamed or rewritten.
    overlays.panel?.subject = nil
    switch new.change {
    case .rearranged(let reloaded):
      let wasEmpty: Bool = snapshot.pictures.isEmpty && !snapshot.query.isFiltered
      rearrange(to: new, Renumbering(old: snapshot, new: new), forgetting: reloaded)
      reshuffleAfterLastSlide()
      // A photo frame goes on as soon as it has something to show.
      if wasEmpty && settings.slideInterval != nil { startSlideshow() }
    case .entered:
      let tile: Rect = grid.cellFrame(of: grid.focus)
      let before: Gallery = replaceSnapshot(with: new, start: nil)
      zoomBetweenGrids(from: before, tile: tile, isEntering: true)
    case .wentUp(let left):
      let folder: Int? = left.flatMap(new.index)
      let before: Gallery = replaceSnapshot(with: new, start: folder)
      let tile: Rect = folder.map(grid.cellFrame) ?? viewport.frame
      zoomBetweenGrids(from: before, tile: tile, isEntering: false)
    case .replaced:
      _ = replaceSnapshot(with: new, start: nil)
      start()
    }
  }

  /// Starts afresh, but for the cells' size, the panel and the notice. Returns what there was before.
  private mutating func replaceSnapshot(with new: Snapshot, start: Int?) -> Gallery {
    route(recognizer.cancel())
    let before: Gallery = self
    (snapshot, query, factTable, mode) = (new, new.query, FactTable(), .grid)
    overlays.hideQuestion()
    overlays.hideMenu()
    (morph, browsing, controls) = (Morph(), Browsing(), Controls(pictures: new.pictures))

    grid.setContents(of: new, anchor: nil)
    grid.scroller.jump(to: 0)
    grid.setFocus(0)
    if let start { reveal(start) }
    return before
  }

  /// A folder's grid grows out of its tile, or shrinks back into it, over the grid that holds it.
  private mutating func zoomBetweenGrids(from before: Gallery, tile: Rect, isEntering: Bool) {
    let window: Rect = viewport.frame
    let shrink: Stroke =
      settings.reducesMotion
      ? Stroke(from: .zero, to: .zero)
      : Stroke(
        from: window.center, to: tile.center,
        scale: window.size.fitting(tile.size).width / window.width)
    for index in before.grid.indices() where !before.isGridCovered {
      let pose: Pose = before.pose(of: .cell(index))
      morph.departures.add(
        before.snapshot.ids[index], from: pose, to: isEntering ? pose : pose.applying(shrink),
        isAloft: !isEntering)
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
    else {
      snapshot = new
      return
    }
    let before: Gallery = self
    snapshot = new
    for id in reloaded { factTable.forget(id) }
    // What a filter finds is shown from its start.
    let goesToTop: Bool =
      before.grid.scroller.offset <= 0
      || (new.query.isFiltered && new.query.text != before.snapshot.query.text)
    grid.setContents(of: new, anchor: goesToTop ? nil : before.grid.anchor(surviving: renumbering))
    if goesToTop && !grid.scroller.isHeld { grid.scroller.jump(to: 0) }
    if renumbering[grid.focus] != grid.focus { grid.offsetAtFocusing = nil }
    grid.focus = renumbering.nearest(to: grid.focus) ?? 0

    if case .grid(opens: let index?) = touch { touch = .grid(opens: renumbering[index]) }
    controls.renumber(renumbering, pictures: new.pictures)
    slideshow?.renumber(renumbering)
    morph = morph.emptied
    if let open = viewer?.index { rearrangeViewer(at: open, from: before, renumbering) }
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
      viewer = Viewer(index: index)
    } else {
      viewer?.renumber(to: index)
    }
    refitViewer()
    controls.filmstrip.jump(to: index)
    reveal(index)
    guard renumbering[old] == nil else { return carry(.page(old), of: before, to: .page(index)) }
    morph.fadeIn(at: home(of: .page(index)))
  }

  private mutating func rearrangeCells(from before: Gallery, _ renumbering: Renumbering) {
    let reach: Rect = viewport.frame.inset(by: -viewport.size.height / 2)
    var arriving: Set<Int> = Set(grid.indices())
    let near: Range<Int> = before.grid.indices(margin: viewport.size.height / 2)
    for old in Set(before.cellsInView).union(near).sorted() where !before.isGridCovered {
      let wasSeen: Bool = before.pose(of: .cell(old)).frame.intersection(viewport.frame) != nil
      // A flight across many screens would only be a streak, so those fade out and in instead.
      if let index = renumbering[old], reach.contains(grid.cellFrame(of: index).center),
        !settings.reducesMotion || grid.cellFrame(of: index) == before.grid.cellFrame(of: old)
      {
        if arriving.remove(index) != nil || wasSeen {
          carry(.cell(old), of: before, to: .cell(index))
        }
      } else if wasSeen {
        depart(.cell(old), of: before)
      }
    }
    for index in arriving {
      let home: Home = home(of: .cell(index))
      morph.rehome(
        from: Home(node: home.node, pose: shrunken(home.pose).faded), to: home, with: .reflow)
    }
  }

  /// Gives a node of the last snapshot its number in this one, where it is drawn and as it moves.
  private mutating func carry(_ old: Node, of before: Gallery, to new: Node) {
    let home: Home = home(of: new)
    let pose: Pose = before.pose(of: old)
    guard (pose - home.pose).distanceFromZero > 1e-6 else { return }
    let velocity: Pose =
      before.morph.velocity(of: old) + Pose(center: before.home(of: old).velocity)
    morph.launch(
      from: pose, velocity: velocity, to: home, isReturning: before.morph.returning.contains(old))
  }

  private mutating func depart(_ node: Node, of before: Gallery) {
    let pose: Pose = before.pose(of: node)
    morph.departures.add(
      before.snapshot.ids[node.index], from: pose, to: shrunken(pose),
      isAloft: before.morph.isAloft(node))
  }

  private func shrunken(_ pose: Pose) -> Pose {
    pose.applying(
      Stroke(from: pose.center, to: pose.center, scale: settings.reducesMotion ? 1 : 0.7))
  }
}
