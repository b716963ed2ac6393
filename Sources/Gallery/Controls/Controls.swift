import Layout

/// What floats over the pictures, and the highlight under a finger.
struct Controls {
  /// Seconds without input after which the viewer's bars fade.
  private static let idleTime: Double = 3
  /// Seconds before a cell looks pressed, so that a scroll or a quick tap doesn't flash it.
  private static let pressDelay: Double = 0.06
  /// Seconds for which the zoom shows after it was last changed.
  private static let zoomLingering: Double = 0.7

  private(set) var bars: Fader = Fader()
  var indicator: Fader = Fader()
  /// The indicator's growth into a handle, while it is dragged or the mouse is on it.
  var handle: Fader = Fader()
  var hover: Hover = Hover()
  var filmstrip: Filmstrip
  var chips: ChipRow = ChipRow()
  var chipsLevel: Fader = Fader()
  /// The bar of a selection, and the count of the marks with the text that it last had.
  var selectionLevel: Fader = Fader()
  var marksLevel: Fader = Fader()
  var marksText: String = ""
  /// The percentage that shows while a zoom changes.
  var zoomLevel: Fader = Fader()
  /// The part of a wheel's notch that hasn't yet added up to a step.
  var savedNotches: Double = 0
  /// Whether the first half of a double tap was on the open picture.
  var lastTapWasOnPicture: Bool = false
  /// The button or the filmstrip that the last touch began on.
  var lastTouched: (frame: Rect, isInGrid: Bool)?
  var edgePull: EdgePull = EdgePull()
  private(set) var press: Fader = Fader()
  private(set) var pressedCell: Int?
  /// Until a finger that rests on a live photo plays it.
  var hold: Countdown = Countdown()
  /// A single tap waits here to see whether it is half of a double tap.
  private var pendingToggle: Countdown = Countdown()

  init(pictures: Range<Int>) { filmstrip = Filmstrip(pictures: pictures) }

  var isAnimating: Bool {
    bars.isFading || indicator.isFading || handle.isFading || press.isFading || filmstrip.isMoving
      || chipsLevel.isFading || chips.scroller.isMoving || selectionLevel.isFading
      || marksLevel.isFading || zoomLevel.isFading || hover.isAnimating || edgePull.isMoving
  }

  var isAwaitingGesture: Bool {
    pendingToggle.isRunning || press.deadline != nil || hold.isRunning || zoomLevel.deadline != nil
  }

  var deadlines: [Double?] {
    [
      bars.deadline, indicator.deadline, handle.deadline, press.deadline, pendingToggle.remaining,
      hold.remaining, zoomLevel.deadline, hover.tip.deadline,
    ]
  }

  mutating func showBars() { bars.show(for: Self.idleTime) }

  mutating func showZoom() { zoomLevel.show(for: Self.zoomLingering) }

  mutating func hideBars() {
    cancelToggle()
    bars.set(shown: false)
  }

  mutating func toggleBars() { if bars.isShown { hideBars() } else { showBars() } }

  /// Puts off the idle fade of bars that are showing.
  mutating func keepBars() { if bars.isShown { showBars() } }

  /// While they are pinned, bars that are showing don't fade by themselves.
  mutating func setBars(pinned: Bool) {
    guard bars.isShown else { return }
    if pinned { bars.set(shown: true) } else if bars.deadline == nil { showBars() }
  }

  mutating func toggleBarsUnlessTappedAgain() {
    pendingToggle.remaining = GestureRecognizer.doubleTapInterval
  }

  mutating func cancelToggle() { pendingToggle.remaining = nil }

  mutating func pressCell(_ index: Int) {
    if index != pressedCell { press = Fader() }
    pressedCell = index
    press.set(shown: true, after: Self.pressDelay)
  }

  mutating func releaseCell() { press.set(shown: false) }

  mutating func renumber(_ renumbering: Renumbering, pictures: Range<Int>) {
    filmstrip = Filmstrip(pictures: pictures)
    pressedCell = pressedCell.flatMap { renumbering[$0] }
  }

  mutating func advance(by seconds: Double) {
    bars.advance(by: seconds)
    indicator.advance(by: seconds)
    handle.advance(by: seconds)
    press.advance(by: seconds)
    hover.advance(by: seconds)
    edgePull.advance(by: seconds)
    filmstrip.advance(by: seconds)
    chips.scroller.advance(by: seconds)
    chipsLevel.advance(by: seconds)
    selectionLevel.advance(by: seconds)
    marksLevel.advance(by: seconds)
    zoomLevel.advance(by: seconds)
    if pendingToggle.advance(by: seconds) { toggleBars() }
  }
}
