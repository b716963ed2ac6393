import Glibc
import Layout

/// Keys, the wheel and the hovering mouse.
extension Gallery {
  /// Points for one notch of the wheel, or one press of an arrow.
  private static let scrollStep: Double = 120
  /// Factors for one press of a key and one notch of the wheel.
  private static let keyZoom: Double = 1.5
  private static let wheelZoom: Double = 1.25

  /// A key goes to the topmost thing that wants it.
  mutating func press(_ command: Command) {
    route(recognizer.cancel())
    noteActivity()
    if !performInOverlay(command) && !performWhileTyping(command) { perform(command) }
  }

  mutating func perform(_ command: Command) {
    guard !settings.isKiosk || !command.needsTrust else { return }
    let wasPresenting: Bool = slideshow != nil
    if ![.fullscreen, .info, .mark].contains(command) { pauseSlideshow() }
    switch command {
    case .quit: effects.append(.quit)
    case .fullscreen: effects.append(.toggleFullscreen)
    case .retry: effects.append(.retry)
    case .slideshow: if !wasPresenting { startSlideshow() }
    case .menu, .sortMenu, .info, .help: toggleOverlay(command)
    case .filter, .clearFilter, .onlyMarked, .sort, .reverse, .goUp: find(command)
    case _ where command.isCulling: cull(command)
    default:
      if let viewer { perform(command, in: viewer) } else { performInGrid(command) }
    }
  }

  mutating func turnWheel(by notches: Point, at point: Point, zooms: Bool) {
    route(recognizer.cancel())
    noteActivity()
    if isOverOverlay(point) {
      return overlays.scroll { $0.glide(by: -notches.y * Self.scrollStep) }
    }
    pauseSlideshow()
    let distance: Point = Point(x: -notches.x, y: notches.y) * Self.scrollStep
    switch (viewer, zooms) {
    case (nil, false): grid.scroller.glide(by: -distance.y)
    case (nil, true): zoomGrid(steps: wholeNotches(adding: notches.y), about: point)
    case (.some, true): zoom(by: pow(Self.wheelZoom, notches.y.clamped(to: -40...40)), about: point)
    case (.some(let viewer), false):
      if viewer.isZoomed || viewer.reader.hasRoom { return scrollViewer(by: distance) }
      let pages: Int = wholeNotches(adding: notches.x - notches.y)
      turnPage(to: catalog.picture(nearest: viewer.index + pages) ?? viewer.index)
    }
  }

  mutating func hover(at point: Point) {
    guard !recognizer.isTouching else { return }
    if let menu = overlays.openMenu {
      overlays.menu?.highlight = menu.index(at: point)
    } else if viewer != nil && !settings.isKiosk {
      controls.showBars()
    }
    guard viewer == nil else { return }
    let isOnTrack: Bool = scrubber?.isOnTrack(point) == true
    guard isOnTrack || controls.handle.isShown else { return }
    // The mouse may leave the window from here without another word.
    if isOnTrack { controls.handle.show(for: 4) } else { controls.handle.set(shown: false) }
  }

  var scrubber: Scrubber? { Scrubber(scroller: grid.scroller, window: viewport.size) }

  mutating func showIndicator() { controls.indicator.show(for: Scrubber.lingering) }

  private mutating func performInGrid(_ command: Command) {
    switch command {
    case .open:
      if let index = grid.focusInView { activate(index) } else { perform(.retry) }
    case .back: stepBack()
    case .zoomIn: zoomGrid(steps: 1, about: nil)
    case .zoomOut: zoomGrid(steps: -1, about: nil)
    case .fit: changeHomes { $0.grid.resetColumns() }
    default:
      grid.navigate(command)
      if settings.reducesMotion { grid.scroller.jump(to: grid.scroller.destination) }
    }
  }

  private mutating func perform(_ command: Command, in viewer: Viewer) {
    let center: Point = viewport.frame.center
    let page: Double = viewport.size.height * 0.85
    switch command {
    case .back: close()
    case .open: controls.toggleBars()
    case .pageUp where viewer.reader.hasRoom: scrollViewer(by: Point(x: 0, y: page))
    case .pageDown where viewer.reader.hasRoom: scrollViewer(by: Point(x: 0, y: -page))
    case .left, .previous, .pageUp: turnPage(to: viewer.index - 1)
    case .right, .next, .pageDown: turnPage(to: viewer.index + 1)
    case .first: turnPage(to: catalog.folderCount)
    case .last: turnPage(to: catalog.count - 1)
    case .up: scrollViewer(by: Point(x: 0, y: Self.scrollStep))
    case .down: scrollViewer(by: Point(x: 0, y: -Self.scrollStep))
    case .panLeft: scrollViewer(by: Point(x: Self.scrollStep, y: 0))
    case .panRight: scrollViewer(by: Point(x: -Self.scrollStep, y: 0))
    case .zoomIn: zoom(by: Self.keyZoom, about: center)
    case .zoomOut: zoom(by: 1 / Self.keyZoom, about: center)
    case .fit: zoom(to: 1, about: center)
    case .actualPixels: zoom(to: actualPixelsZoom, about: center)
    case .turnLeft: turnView(quarters: -1)
    case .turnRight: turnView(quarters: 1)
    default: break
    }
  }

  mutating func turnPage(to index: Int) {
    guard catalog.pictures.contains(index) else { return }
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
