import Glibc
import Layout

/// Moving about by keys, the wheel and the hovering mouse.
extension Gallery {
  /// Factors for one press of a key and one notch of the wheel.
  static let keyZoom: Double = 1.5
  static let wheelZoom: Double = 1.25

  var scrubber: Scrubber? {
    Scrubber(
      scroller: grid.scroller, window: viewport.size, below: grid.top,
      isTimeline: !snapshot.sections.isEmpty)
  }

  mutating func showIndicator() { controls.indicator.show(for: Scrubber.lingering) }

  // MARK: In the grid

  mutating func moveFocus(_ move: Grid.Move) {
    grid.navigate(move)
    if settings.reducesMotion { grid.scroller.jump(to: grid.scroller.destination) }
  }

  mutating func openFocus() {
    guard let index = grid.focusInView else { return retry() }
    if grid.layout.isTiny { zoomGrid(toward: grid.pointOfInterest) } else { activate(index) }
  }

  mutating func turnWheelInGrid(by notches: Point, at point: Point, zooms: Bool) {
    guard zooms else { return grid.scroller.glide(by: -notches.y * Scroller.step) }
    zoomGrid(steps: wholeNotches(adding: notches.y), about: point)
  }

  mutating func hoverInGrid(at point: Point) {
    let isOnTrack: Bool = scrubber?.isOnTrack(point) == true
    guard isOnTrack || controls.handle.isShown else { return }
    // The mouse may leave the window from here without another word.
    if isOnTrack { controls.handle.show(for: 4) } else { controls.handle.set(shown: false) }
  }

  // MARK: In the viewer

  mutating func turnWheelInViewer(by notches: Point, at point: Point, zooms: Bool) {
    pauseSlideshow()
    guard let viewer else { return }
    if zooms { return zoom(by: pow(Self.wheelZoom, notches.y.clamped(to: -40...40)), about: point) }
    if viewer.isZoomed || viewer.reader.hasRoom { return pan(right: notches.x, down: -notches.y) }
    let pages: Int = wholeNotches(adding: notches.x - notches.y)
    turnPage(to: snapshot.picture(nearest: viewer.index + pages) ?? viewer.index)
  }

  mutating func zoom(steps: Double) {
    zoom(by: pow(Self.keyZoom, steps), about: stage.center)
  }

  mutating func zoom(to factor: Double) { zoom(to: factor, about: stage.center) }

  /// In steps of an arrow key.
  mutating func pan(right: Double = 0, down: Double = 0) {
    scrollViewer(by: Point(x: right, y: down) * -Scroller.step)
  }

  /// By screens of a page's text, or by pictures where there is none.
  mutating func readOn(by screens: Int) {
    guard viewer?.reader.hasRoom == true else { return turnPage(by: screens) }
    scrollViewer(by: Point(x: 0, y: -Double(screens) * viewport.size.height * 0.85))
  }

  mutating func turnPage(by count: Int) { if let openIndex { turnPage(to: openIndex + count) } }

  mutating func turnPage(to index: Int) {
    guard snapshot.pictures.contains(index) else { return }
    controls.filmstrip.follow(index)
    controls.keepBars()
    show(index)
  }

  /// Moves what the viewer shows by `distance`, as far as there is more to see.
  private mutating func scrollViewer(by distance: Point) {
    viewer?.glidePan(by: distance)
    viewer?.reader.glide(by: -distance.y)
  }

  /// A trackpad sends fractions of a notch, which are saved up here.
  private mutating func wholeNotches(adding notches: Double) -> Int {
    let total: Double = (controls.savedNotches + notches).clamped(to: -1e6...1e6)
    controls.savedNotches = total - total.rounded(.towardZero)
    return Int(total)
  }
}
