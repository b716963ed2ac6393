import Animation
import Layout
import Model

/// Taking a new catalog, with every picture moving from where it was drawn.
extension Gallery {
  /// True while a touch holds on to particular pictures. A new catalog should wait for it.
  package var isHoldingPictures: Bool {
    switch touch {
    case .photo, .gridPinch, .sweep: true
    default: false
    }
  }

  mutating func adopt(_ new: Catalog, after change: CatalogChange) {
    if isHoldingPictures { route(recognizer.cancel()) }
    switch change {
    case .rearranged(let renumbering):
      let wasEmpty: Bool = catalog.pictures.isEmpty && !catalog.isFiltered
      rearrange(to: new, renumbering)
      reshuffleAfterLastSlide()
      // A photo frame goes on as soon as it has something to show.
      if wasEmpty && settings.slideInterval != nil { startSlideshow() }
    case .enteredFolder:
      let tile: Rect = grid.cellFrame(of: grid.focus)
      let before: Gallery = replaceCatalog(with: new, start: nil)
      zoomBetweenGrids(from: before, tile: tile, isEntering: true)
    case .wentUp(let folder):
      let before: Gallery = replaceCatalog(with: new, start: folder)
      let tile: Rect = folder.map(grid.cellFrame) ?? viewport.frame
      zoomBetweenGrids(from: before, tile: tile, isEntering: false)
    case .replaced(let index, let inViewer):
      _ = replaceCatalog(with: new, start: nil)
      start(at: index, inViewer: inViewer)
    }
  }

  /// Starts afresh, but for the cells' size and the overlays. Returns what there was before.
  private mutating func replaceCatalog(with new: Catalog, start: Int?) -> Gallery {
    route(recognizer.cancel())
    let before: Gallery = self
    (catalog, viewer, slideshow) = (new, nil, nil)
    (morph, browsing, controls) = (Morph(), Browsing(), Controls(pictures: new.pictures))
    grid.focus = 0
    grid.setContents(of: new, anchor: nil)
    grid.scroller.jump(to: 0)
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
        Renumbering.departed(index), from: pose, to: isEntering ? pose : pose.applying(shrink),
        isAloft: !isEntering)
    }
    for index in grid.indices() {
      let home: Home = home(of: .cell(index))
      let start: Pose = (isEntering ? home.pose.applying(shrink) : home.pose).faded
      morph.rehome(from: Home(node: home.node, pose: start), to: home, with: .reflow)
    }
  }

  private mutating func rearrange(to new: Catalog, _ renumbering: Renumbering) {
    let before: Gallery = self
    catalog = new
    catalog.takeFacts(from: before.catalog, renumbering: renumbering)
    // What a filter finds is shown from its start.
    let goesToTop: Bool =
      before.grid.scroller.offset <= 0 || (new.isFiltered && new.filter != before.catalog.filter)
    grid.setContents(of: new, anchor: goesToTop ? nil : before.grid.anchor(surviving: renumbering))
    if goesToTop && !grid.scroller.isHeld { grid.scroller.jump(to: 0) }
    grid.focus = renumbering.nearest(to: grid.focus) ?? 0
    browsing.renumber(renumbering)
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
    guard let index = catalog.picture(nearest: renumbering.nearest(to: old) ?? 0) else {
      (viewer, slideshow) = (nil, nil)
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
        depart(.cell(old), of: before, as: renumbering[old])
      }
    }
    for index in arriving {
      let home: Home = home(of: .cell(index))
      morph.rehome(
        from: Home(node: home.node, pose: shrunken(home.pose).faded), to: home, with: .reflow)
    }
  }

  /// Gives a node of the last catalog its number in this one, where it is drawn and as it moves.
  private mutating func carry(_ old: Node, of before: Gallery, to new: Node) {
    let home: Home = home(of: new)
    let pose: Pose = before.pose(of: old)
    guard (pose - home.pose).distanceFromZero > 1e-6 else { return }
    let velocity: Pose =
      before.morph.velocity(of: old) + Pose(center: before.home(of: old).velocity)
    morph.launch(
      from: pose, velocity: velocity, to: home, isReturning: before.morph.returning.contains(old))
  }

  private mutating func depart(_ node: Node, of before: Gallery, as index: Int? = nil) {
    let pose: Pose = before.pose(of: node)
    morph.departures.add(
      index ?? Renumbering.departed(node.index), from: pose, to: shrunken(pose),
      isAloft: before.morph.isAloft(node))
  }

  private func shrunken(_ pose: Pose) -> Pose {
    pose.applying(
      Stroke(from: pose.center, to: pose.center, scale: settings.reducesMotion ? 1 : 0.7))
  }
}
