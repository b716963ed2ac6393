import Layout

/// What the current touch belongs to. That is settled by where it began, and by its first move.
enum Touch {
  case unclaimed
  case button(Button, isInside: Bool)
  /// `opens` is the cell that a tap would open.
  case grid(opens: Int?)
  /// The thumb's top is `grip` points above the finger.
  case scrubber(grip: Double)
  case gridPinch(GridPinch)
  case sweep(Sweep)
  /// On a menu or a panel.
  case overlay
  case filmstrip
  case chips(pressed: Int?)
  case chooser
  /// From the grid's left edge, to go back.
  case edge
  case panes(PaneTouch)
  /// On the track of a video's bar.
  case transport
  /// In the viewer, and not moved yet. A touch that stopped some motion is no tap.
  case viewer(stoppedMotion: Bool)
  case paging
  case panning
  case reading
  /// `isCaught` until a picture that was stopped in flight is moved.
  case photo(any PhotoHold, isCaught: Bool)
}

/// Hands each gesture to what its touch belongs to.
extension Gallery {
  /// Points a second above which a touch means "stop", not "open".
  static let stoppingSpeed: Double = 60
  /// Seconds between the halves of a double tap or click by someone in no hurry.
  private static let slowestDoubleTap: Double = 0.45

  mutating func route(_ gestures: [Gesture]) {
    for gesture in gestures {
      noteActivity()
      controls.hold.remaining = nil
      if case .began(let point) = gesture {
        beginTouch(at: point)
        continue
      }
      switch touch {
      case .unclaimed: break
      case .button(let button, _): route(gesture, to: button)
      case .grid, .scrubber, .gridPinch, .sweep: routeToGrid(gesture)
      case .edge: routeToEdge(gesture)
      case .overlay: routeToOverlay(gesture)
      case .filmstrip: routeToFilmstrip(gesture)
      case .transport: routeToTransport(gesture)
      case .chips: routeToChips(gesture)
      case .chooser: routeToChooser(gesture)
      case .panes(let held): route(gesture, to: held)
      case .viewer, .paging, .panning, .reading: routeToViewer(gesture)
      case .photo(let hold, let isCaught): route(gesture, to: hold, isCaught: isCaught)
      }
      switch gesture {
      case .tapped, .ended: touch = .unclaimed
      default: break
      }
    }
  }

  /// Whether the touch only repeats the last one, which found something else at that spot. What has
  /// come up under the finger since then wasn't aimed at. Nor is a bounce on what destroys.
  func isStray(onControlAt frame: Rect, destroys: Bool = false) -> Bool {
    guard let pause = recognizer.pauseOnSpot, pause < Self.slowestDoubleTap else { return false }
    let isSame: Bool =
      controls.lastTouched?.frame == frame && controls.lastTouched?.isInGrid == isInGrid
    return !isSame || (destroys && pause <= GestureRecognizer.doubleTapInterval)
  }

  private mutating func beginTouch(at point: Point) {
    if overlays.openPanel?.kind != .info { grid.showsFocus = false }
    controls.cancelToggle()
    controls.hover.dismissTip()
    dispatch(recognizer.isSwiping ? .swipe(point) : .touch(point))
    controls.lastTouched =
      switch touch {
      case .button(let button, _): (button.frame, isInGrid)
      case .filmstrip: (Toolbar.filmstripArea(in: viewport.size), isInGrid)
      default: nil
      }
  }

  /// For fingers that come to rest on a trackpad.
  mutating func stopFling() {
    func stop(_ scroller: inout Scroller) {
      guard scroller.isCoasting else { return }
      scroller.hold()
      scroller.release()
    }
    guard !recognizer.isTouching else { return }
    stop(&grid.scroller)
    overlays.scroll(stop)
    viewer?.changeScrollers(stop)
  }

  private mutating func press(_ button: Button) {
    if overlays.openQuestion == nil, overlays.openChooser == nil {
      perform(button.command)
    } else {
      dispatch(.command(button.command))
    }
  }

  private mutating func route(_ gesture: Gesture, to button: Button) {
    guard case .button(_, let wasInside) = touch else { return }
    switch gesture {
    case .tapped: press(button)
    case .moved(let stroke):
      let frame: Rect = button.frame.inset(by: -GestureRecognizer.slop)
      touch = .button(button, isInside: frame.contains(stroke.to))
    case .ended(let release): if wasInside && !release.isCancelled { press(button) }
    case .pinchBegan: touch = .unclaimed
    // A swipe may set off from any of these, and must not press it.
    case .dragBegan
    where !button.command.entry.traits.isDisjoint(with: [.destroys, .judges])
      || (!overlays.isModal && arrows.contains { $0.frame == button.frame }):
      touch = .unclaimed
      guard viewer != nil else { return }
      beginViewerTouch()
      routeToViewer(gesture)
    case .began, .dragBegan: break
    }
  }

  func isOnFilmstrip(_ point: Point) -> Bool {
    showsFilmstrip && controls.bars.isShown && morph.backdrop > 0.9 && viewer != nil
      && overlays.footCover < 0.5
      && Toolbar.filmstripArea(in: viewport.size).contains(point) && flyingPhoto(at: point) == nil
  }

  private mutating func routeToFilmstrip(_ gesture: Gesture) {
    switch gesture {
    case .moved(let stroke):
      controls.filmstrip.drag(by: stroke.translation.x)
      followFilmstrip()
    case .ended(let release): controls.filmstrip.release(velocity: release.velocity.x)
    case .tapped(let point, _):
      let index: Int =
        controls.filmstrip.index(atX: point.x, in: viewport.size) ?? viewer?.index ?? 0
      controls.filmstrip.follow(index)
      show(index)
    case .began, .dragBegan, .pinchBegan: break
    }
  }

  mutating func followFilmstrip() {
    controls.keepBars()
    show(controls.filmstrip.index)
  }
}
