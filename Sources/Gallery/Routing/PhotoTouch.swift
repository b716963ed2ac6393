import Animation
import Layout

/// Touches that hold the picture itself: caught in flight, dragged away, or pinched.
extension Gallery {
  /// The picture whose flight a finger at `point` would stop. One that has all but landed is left
  /// to land, so that the finger gets what is settling around it.
  func flyingPhoto(at point: Point) -> Int? {
    guard !settings.reducesMotion, comparison == nil else { return nil }
    let flights: [Node] = viewer.map { [.page($0.index)] } ?? morph.returning
    return flights.last { (node: Node) -> Bool in
      let pose: Pose = pose(of: node)
      return abs(pose.lift - home(of: node).pose.lift) > 0.1 && pose.contains(point)
    }?.index
  }

  mutating func catchPhoto(_ index: Int) {
    let wasOpening: Bool = viewer != nil
    pauseSlideshow()
    if !wasOpening { open(index) }
    beginDismissDrag(isCaught: wasOpening)
  }

  mutating func beginDismissDrag(isCaught: Bool) {
    guard let pose = unlimitedPose else { return }
    let drag = DismissDrag(
      pose: pose, backdrop: morph.backdrop, rule: transition.dismissRule,
      windowHeight: viewport.size.height)
    keep(drag, isCaught: isCaught)
  }

  /// A pinch that is `opening` the picture from its cell ends at fit, however far it goes.
  mutating func beginPhotoPinch(opening: Bool = false) {
    guard let pose = unlimitedPose, let index = viewer?.index else { return }
    let pinch = PhotoPinch(
      pose: pose, backdrop: morph.backdrop, fitted: zoomBounds(of: index).fitted,
      maximumZoom: opening ? 1 : zoomRange.upperBound)
    keep(pinch, isCaught: false)
  }

  mutating func route(_ gesture: Gesture, to hold: any PhotoHold, isCaught: Bool) {
    switch gesture {
    case .began: break
    case .dragBegan(_, let direction):
      // A swipe on a picture that is still opening turns the page, as it would a moment later.
      guard isCaught, abs(direction.x) > 2 * abs(direction.y),
        case .projected = transition.dismissRule
      else { return }
      release(hold, Release(focus: hold.pose.center, isCancelled: true))
      beginViewerDrag(direction: direction)
    case .pinchBegan: if hold is DismissDrag { beginPhotoPinch() }
    case .moved(let stroke):
      var moved: any PhotoHold = hold
      moved.apply(stroke)
      if let pinch = moved as? PhotoPinch, pinch.zoom > 1, pinch.backdrop == 1 {
        controls.showZoom()
      }
      keep(moved, isCaught: false)
    case .tapped(let point, _):
      release(hold, Release(focus: point, isCancelled: true))
      if isCaught && transition.content == .barePicture { close() }
    case .ended(let ending): release(hold, ending)
    }
  }

  private var unlimitedPose: Pose? { viewer.map { morph.pose(at: home(of: .page($0.index))) } }

  private mutating func keep(_ hold: any PhotoHold, isCaught: Bool) {
    guard let index = viewer?.index else { return }
    morph.hold(.page(index), at: hold.pose, backdrop: hold.backdrop)
    touch = .photo(hold, isCaught: isCaught)
  }

  private mutating func release(_ hold: any PhotoHold, _ release: Release) {
    guard let index = viewer?.index else { return }
    touch = .unclaimed
    let closes: Bool = !release.isCancelled && hold.closes(on: release)
    if let pinch = hold as? PhotoPinch, !closes { keepZoom(of: pinch, release) }
    let timing: Timing = hold is PhotoPinch && !closes ? .reflow : transition.settling
    morph.release(to: home(of: .page(index)), velocity: hold.velocity(at: release), with: timing)
    if closes { close(with: timing) } else { morph.setBackdrop(shown: true, with: timing) }
  }

  /// Makes the pinched zoom and pan the picture's home, untwisted about the fingers.
  private mutating func keepZoom(of pinch: PhotoPinch, _ release: Release) {
    guard let index = viewer?.index else { return }
    let bounds: ZoomBounds = zoomBounds(of: index)
    let focus: Point = release.focus
    let upright: Pose = pinch.pose.applying(
      Stroke(from: focus, to: focus, twist: -pinch.twist))
    let frame = Rect(center: upright.center, size: bounds.fitted.size * pinch.zoom)
    let zoom: Double = pinch.restingZoom
    viewer?.framing = nil
    viewer?.holdPan()
    viewer?.setZoom(zoom, pan: bounds.pan(zooming: frame, to: zoom, about: focus), in: bounds)
    viewer?.releasePan(velocity: release.fling)
  }
}
