import Animation
import Layout

/// Going from the grid to the viewer and back, and from one picture to another.
extension Gallery {
  mutating func open(_ index: Int) {
    (leftComparison, placeBeforeSearch) = (nil, nil)
    let source: Node? = morph.returning.last { $0.index == index }
    var cell: Home = home(of: .cell(index))
    cell.pose = cell.pose + shownPose(ofCell: index) - pose(of: .cell(index))
    // A fling that went on behind the viewer would carry the cell away.
    if grid.scroller.isCoasting { grid.scroller.jump(to: grid.scroller.offset) }
    grid.setFocus(index)
    enterViewer(at: index)
    controls.showBars()
    let page: Home = home(of: .page(index))
    if settings.reducesMotion {
      morph.fadeIn(at: page)
      return morph.setBackdrop(shown: true, with: .fade)
    }
    let start: Home = source.map(home) ?? startingPlace(for: page, cell: cell)
    morph.limitShrinking(
      of: index, below: [morph.drawnPose(at: start), cell.pose, page.pose].map(\.frame.size))
    morph.rehome(from: start, to: page, with: transition.opening)
    morph.setBackdrop(shown: true, with: transition.opening)
  }

  /// `timing` replaces the transition's own when a finger lets the picture go.
  mutating func close(with timing: Timing? = nil) {
    guard let index = viewer?.index else { return }
    pauseSlideshow()
    for neighbour in pagesInView.dropLast() {
      morph.fadeOut(neighbour, from: neighbourPose(of: neighbour))
      morph.remove(.page(neighbour))
    }
    // Keys can reach a picture that is still flying home from an earlier visit.
    if morph.returning.contains(.cell(index)) { morph.fadeOut(index, from: pose(of: .cell(index))) }
    let (page, drawn): (Home, Pose) = (home(of: .page(index)), pose(of: .page(index)))
    controls.hideBars()
    controls.filmstrip.jump(to: index)
    closedReaderOffset = viewer?.reader.offset ?? 0
    mode = .grid
    takeInfoToGrid()
    if settings.reducesMotion {
      morph.remove(page.node)
      morph.fadeOut(index, from: drawn)
      return morph.setBackdrop(shown: false, with: .fade)
    }
    let end: Home = transition.origin == .windowCenter ? speck(index) : home(of: .cell(index))
    morph.limitShrinking(of: index, below: [drawn.frame.size, end.pose.frame.size])
    morph.sendBack(from: page, to: end, with: timing ?? transition.closing)
    morph.setBackdrop(shown: false, with: timing ?? transition.closing)
  }

  mutating func enterViewer(at index: Int) {
    mode = .viewer(Viewer(index: index))
    applyFraming()
    refitViewer()
    controls.filmstrip.jump(to: index)
    controls.lastTapWasOnPicture = false
  }

  /// Changes the picture at once, with no slide, and keeps the magnification and the place.
  mutating func show(_ index: Int) {
    guard let old = viewer?.index, index != old, snapshot.pictures.contains(index) else {
      return
    }
    var flight: Home? = morph.isDisplaced(.page(old)) ? home(of: .page(old)) : nil
    let framing: Framing = onwardFraming
    viewer?.turn(to: index)
    viewer?.framing = framing
    applyFraming()
    refitViewer()
    // The new picture takes over the old one's offset, so that an opening or a zoom carries on.
    let page: Home = home(of: .page(index))
    flight?.pose = page.pose
    morph.remove(page.node)
    if let flight { morph.rehome(from: flight, to: page, with: .reflow) }
    didTurnPage(to: index)
  }

  /// Brings the grid and the filmstrip to the new picture, so that a closing finds its cell.
  mutating func didTurnPage(to index: Int) {
    if !controls.filmstrip.isScrubbing { controls.filmstrip.follow(index) }
    finishGridZoom()
    if isGridCovered { reveal(index) } else { changeHomes { $0.reveal(index) } }
  }

  mutating func reveal(_ index: Int) {
    grid.endZoom()
    grid.scroller.jump(to: grid.offset(revealing: index, from: grid.scroller.offset))
    grid.setFocus(index)
  }

  /// A neighbouring page fades with the backdrop, since it has no cell to fly to.
  func neighbourPose(of index: Int) -> Pose {
    var pose: Pose = pose(of: .page(index))
    pose.opacity *= morph.backdrop
    return pose
  }

  private func startingPlace(for page: Home, cell: Home) -> Home {
    switch transition.origin {
    case .cell: return cell
    case .windowCenter: return Home(node: page.node, pose: speck(page.node.index).pose)
    case .scaledOnCell(let share):
      let frame = Rect(center: cell.pose.center, size: page.pose.frame.size * share)
      return Home(node: page.node, pose: Pose(frame: frame, lift: 0))
    }
  }

  private func speck(_ index: Int) -> Home {
    Home(
      node: .ghost(index),
      pose: Pose(frame: Rect(center: viewport.frame.center, size: .zero), lift: 0))
  }
}
