import Layout

/// Touches that began in the viewer, until they take hold of the picture itself.
extension Gallery {
  mutating func beginViewerTouch() {
    let pauses: Bool = slideshow != nil
    pauseSlideshow()
    guard let before = viewer else { return }
    let speed: Double = max(
      before.panVelocity.length, abs(before.pager.velocity), abs(before.reader.velocity))
    let place: Pager.Place = place(of: before)
    controls.filmstrip.follow(before.index)
    viewer?.pager.hold(at: place)
    viewer?.holdPan()
    viewer?.reader.hold()
    touch = .viewer(stoppedMotion: pauses || speed > Self.stoppingSpeed)
    if transport?.isLive == true, !recognizer.isSwiping { controls.hold.remaining = Self.holdTime }
  }

  mutating func routeToViewer(_ gesture: Gesture) {
    guard let current = viewer else { return }
    switch (touch, gesture) {
    case (.viewer(let stoppedMotion), .tapped(let point, let isSecond)):
      letGoOfViewer()
      if !stoppedMotion { tapViewer(at: point, isSecond: isSecond) }
    case (_, .dragBegan(_, let direction)): beginViewerDrag(direction: direction)
    case (_, .pinchBegan):
      letGoOfViewer(turnsPage: false)
      beginPhotoPinch()
    case (.paging, .moved(let stroke)):
      let place: Pager.Place = place(of: current)
      viewer?.pager.drag(by: stroke.translation.x, at: place)
    case (.panning, .moved(let stroke)): viewer?.dragPan(by: stroke.translation)
    case (.reading, .moved(let stroke)): viewer?.reader.drag(by: -stroke.translation.y)
    case (_, .ended(let release)): letGoOfViewer(velocity: release.velocity)
    default: break
    }
  }

  /// Decides what a drag does from the way that it sets off.
  mutating func beginViewerDrag(direction: Point) {
    guard let current = viewer else { return }
    let isSideways: Bool = abs(direction.x) > abs(direction.y)
    let swipesPages: Bool = if case .projected = transition.dismissRule { true } else { false }
    let isRead: Bool = current.framing == .fit || current.framing == .width
    let pullsTopDown: Bool = isRead && current.isAtTop && direction.y > 0
    let pullsPageDown: Bool = direction.y > 0 && current.reader.offset <= 0
    letGoOfViewer()
    if isSideways && swipesPages && current.isAtEdge(draggingBy: direction.x) {
      let place: Pager.Place = place(of: current)
      viewer?.pager.hold(at: place)
      touch = .paging
    } else if current.isZoomed && !pullsTopDown {
      viewer?.holdPan()
      touch = .panning
    } else if current.reader.hasRoom && !pullsPageDown {
      viewer?.reader.hold()
      touch = .reading
    } else {
      beginDismissDrag(isCaught: false)
    }
  }

  /// Releases whichever of the pan, the text and the pages is held.
  private mutating func letGoOfViewer(velocity: Point = .zero, turnsPage: Bool = true) {
    guard var released = viewer else { return }
    released.releasePan(velocity: velocity)
    released.reader.release(velocity: -velocity.y)
    var place: Pager.Place = place(of: released)
    if !turnsPage { (place.index, place.count) = (0, 1) }
    let index: Int = snapshot.folderCount + released.pager.release(velocity: velocity.x, at: place)
    guard turnsPage, index != released.index else {
      viewer = released
      return
    }
    released.turn(to: index)
    released.framing = .fit
    changeHomes {
      $0.viewer = released
      $0.applyFraming()
      $0.refitViewer()
    }
    didTurnPage(to: index)
  }

  private mutating func tapViewer(at point: Point, isSecond: Bool) {
    switch transition.content {
    case .pictureWithControls: tapPictureOrBeside(at: point, isSecond: isSecond)
    case .page where !hasBars: break
    // The second half of a double click on a cell must not undo the first.
    case .page where isSecond: controls.showBars()
    case .page: controls.toggleBarsUnlessTappedAgain()
    case .barePicture: closeUnlessNearBars(point)
    }
  }

  private mutating func tapPictureOrBeside(at point: Point, isSecond: Bool) {
    guard let page = openIndex.map(Node.page) else { return }
    if isSecond {
      if controls.lastTapWasOnPicture {
        toggleZoom(about: point)
      } else if isNearBars(point) {
        controls.showBars()
      }
      return
    }
    let isOnPicture: Bool = pose(of: page).contains(point) || home(of: page).pose.contains(point)
    let isOnBar: Bool = point.y < CellStyle.headerHeight || toolbar.frame.contains(point)
    controls.lastTapWasOnPicture = isOnPicture && !(isOnBar && controls.bars.isShown)
    if controls.lastTapWasOnPicture {
      controls.toggleBarsUnlessTappedAgain()
    } else {
      closeUnlessNearBars(point)
    }
  }

  private mutating func closeUnlessNearBars(_ point: Point) {
    guard isNearBars(point) else { return close() }
    // Bars that came at once would put a button under the second half of a double tap.
    if controls.bars.isShown { controls.keepBars() } else { controls.toggleBarsUnlessTappedAgain() }
  }

  private func place(of viewer: Viewer) -> Pager.Place {
    Pager.Place(
      index: viewer.index - snapshot.folderCount, count: snapshot.pictures.count, pitch: pagePitch)
  }
}
