import Layout

/// Touches that began on the grid.
extension Gallery {
  mutating func beginGridTouch(at point: Point) {
    let stopsFling: Bool = abs(grid.scroller.velocity) > Self.stoppingSpeed
    let index: Int? = stopsFling ? nil : cell(drawnAt: point)
    grid.scroller.hold()
    guard !grid.layout.isTiny else {
      touch = .grid(opens: index)
      return
    }
    if let index { controls.pressCell(index) }
    if index != nil && !settings.isKiosk { browsing.longPress.remaining = Browsing.longPressTime }
    touch = .grid(opens: index)
  }

  mutating func beginGridSwipe() {
    grid.scroller.hold()
    touch = .grid(opens: nil)
  }

  mutating func routeToGrid(_ gesture: Gesture) {
    browsing.longPress.remaining = nil
    switch (touch, gesture) {
    case (.grid(let opens), .tapped(let point, _)):
      controls.releaseCell()
      grid.scroller.release()
      if point.y < CellStyle.headerHeight {
        if filterText != nil { beginTyping() } else { grid.scroller.glide(to: 0) }
      } else if opens != nil, grid.layout.isTiny {
        zoomGrid(toward: point)
      } else if let opens {
        if browsing.isSelecting && !snapshot.isFolder(opens) {
          toggleMark(of: opens)
        } else {
          activate(opens)
        }
      }
    case (.grid(let opens), .dragBegan(let origin, let direction)):
      controls.releaseCell()
      if origin.x < EdgePull.reach, direction.x > abs(direction.y), hasWayBack,
        !recognizer.isSwiping
      {
        grid.scroller.release()
        touch = .edge
        return
      }
      // While selecting, a drag that sets off sideways sweeps, and any other scrolls.
      if browsing.isSelecting, abs(direction.x) > abs(direction.y), let opens, !grid.layout.isTiny,
        beginSweep(at: opens)
      {
        return
      }
      if !recognizer.isSwiping { beginScrubbing(from: origin) }
    case (.grid, .moved(let stroke)):
      grid.scroller.drag(by: -stroke.translation.y)
      showIndicator()
    case (.grid, .ended(let release)):
      controls.releaseCell()
      grid.scroller.release(velocity: -release.velocity.y)
    case (.grid, .pinchBegan(let focus)):
      controls.releaseCell()
      beginGridPinch(at: focus)
    case (.sweep(let sweep), .moved(let stroke)): move(sweep, to: stroke.to)
    case (.scrubber(let grip), .moved(let stroke)):
      guard let scrubber else { return }
      grid.scroller.jump(to: scrubber.offset(forThumbAt: stroke.to.y - grip))
    case (.scrubber, .ended):
      controls.handle.set(shown: false)
      showIndicator()
    case (.gridPinch(let pinch), .moved(let stroke)): move(pinch, by: stroke)
    case (.gridPinch, .ended(let release)): endGridPinch(release)
    default: break
    }
  }

  mutating func routeToEdge(_ gesture: Gesture) {
    switch gesture {
    case .moved(let stroke): controls.edgePull.drag(by: stroke)
    case .ended(let release):
      let goesBack: Bool = controls.edgePull.release(velocity: release.velocity.x)
      if goesBack, !release.isCancelled { stepBack() }
    case .began, .dragBegan, .pinchBegan, .tapped: break
    }
  }

  /// While selecting, a sideways drag sweeps instead.
  private var hasWayBack: Bool { !browsing.isSelecting && (snapshot.canGoUp || query.isFiltered) }

  /// During a reflow, the cell under the finger isn't the one whose home is there.
  func cell(drawnAt point: Point) -> Int? {
    guard point.y >= CellStyle.headerHeight else { return nil }
    let resting: Int? = grid.index(at: point)
    if let resting, !morph.isDisplaced(.cell(resting)) { return resting }
    return cellsInView.last { shownPose(ofCell: $0).contains(point) } ?? resting
  }

  private mutating func beginScrubbing(from origin: Point) {
    guard let scrubber else { return }
    if scrubber.isGrabbed(at: origin, isShown: controls.indicator.isShown || scrubber.staysInView) {
      touch = .scrubber(grip: origin.y - scrubber.y)
    } else if controls.handle.isShown && scrubber.isOnTrack(origin) {
      touch = .scrubber(grip: scrubber.height / 2)
    } else {
      return
    }
    finishGridZoom()
    grid.scroller.release()
    controls.handle.set(shown: true)
  }

}
