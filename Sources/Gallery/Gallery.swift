import Layout

/// Everything that the user sees and does, as one value.
///
/// It holds the parts and routes input between them (see the Routing folder). The parts know
/// nothing of each other.
package struct Gallery {
  package internal(set) var catalog: Catalog
  package internal(set) var viewport: Viewport
  let settings: Settings
  let transition: TransitionStyle
  let measure: TextMeasure
  var grid: Grid
  /// Nil from the moment a closing begins.
  var viewer: Viewer?
  var morph: Morph = Morph()
  var controls: Controls
  var overlays: Overlays = Overlays()
  var browsing: Browsing = Browsing()
  var slideshow: Slideshow?
  /// Until a kiosk's slideshow starts again.
  var idle: Countdown = Countdown()
  var recognizer: GestureRecognizer = GestureRecognizer()
  var touch: Touch = .unclaimed
  /// How far the last page with text was scrolled, for drawing it on its way back.
  var closedReaderOffset: Double = 0
  var effects: [Effect] = []

  package init(
    catalog: Catalog, settings: Settings, viewport: Viewport, measure: @escaping TextMeasure
  ) {
    self.catalog = catalog
    self.settings = settings
    self.viewport = viewport
    self.measure = measure
    transition = TransitionStyle(settings.transition)
    grid = Grid(
      style: CellStyle(settings.layout, holdsSymbols: catalog.holdsSymbols),
      columns: settings.columns, window: viewport.size)
    grid.setContents(of: catalog, anchor: nil)
    controls = Controls(pictures: catalog.pictures)
  }

  /// Begins at a picture, in the viewer or in the grid, with no animation. A slideshow that was
  /// asked for at launch begins there too.
  package mutating func start(at wanted: Int?, inViewer: Bool) {
    let presents: Bool = settings.slideInterval != nil
    guard wanted != nil || presents, let index = catalog.picture(nearest: wanted ?? 0)
    else { return }
    grid.showsFocus = !inViewer && !presents
    reveal(index)
    guard inViewer || presents else { return }
    enterViewer(at: index)
    // Someone who opened one file wants to see it, so the bars wait for a tap or the mouse.
    morph.setBackdrop(shown: true, with: nil)
    if presents { startSlideshow() }
  }

  /// `time` is in seconds on any steady clock.
  package mutating func handle(_ input: Input, at time: Double) {
    switch input {
    case .down(let pointer, let point): route(recognizer.down(pointer, at: point, time: time))
    case .move(let pointer, let point): route(recognizer.move(pointer, to: point, time: time))
    case .up(let pointer): route(recognizer.up(pointer, time: time))
    case .markingClick(let point, let extends): click(at: point, extends: extends)
    case .hover(let point): hover(at: point)
    case .lostFocus: route(recognizer.cancel())
    case .wheel(let notches, let point, let zooms): turnWheel(by: notches, at: point, zooms: zooms)
    case .command(let command): press(command)
    case .typed(let characters): type(characters)
    case .resized(let viewport, let animated): resize(to: viewport, animated: animated)
    case .learned(let index, let facts): learn(facts, of: index)
    case .catalog(let catalog, let change): adopt(catalog, after: change)
    case .marks(let marked): catalog.marked = marked
    case .indexing(let progress): catalog.indexingProgress = progress
    case .notice(let notice): overlays.show(notice)
    case .restored(let index): showRestored(index)
    case .details(let rows):
      if overlays.panel?.kind == .info { overlays.panel?.rows = rows }
      layOutPanel()
    }
  }

  /// Lets time pass. The result doesn't depend on how that time is cut into steps.
  package mutating func advance(by seconds: Double) {
    let gridWasMoving: Bool = grid.scroller.isMoving
    let wasScrubbing: Bool = controls.filmstrip.isScrubbing
    grid.scroller.advance(by: seconds)
    viewer?.advance(by: seconds)
    morph.advance(by: seconds)
    controls.advance(by: seconds)
    overlays.advance(by: seconds)
    advanceCulling(by: seconds)
    advanceSlideshow(by: seconds)
    if gridWasMoving { showIndicator() }
    if wasScrubbing { followFilmstrip() }
    if recognizer.isTouching || overlays.openMenu != nil { controls.keepBars() }
    if grid.showsLeadingGap { changeHomes { $0.grid.closeLeadingGap() } }
  }

  /// What input and time have asked of the program since the last call.
  package mutating func takeEffects() -> [Effect] {
    defer { effects = [] }
    return effects
  }

  /// True while a picture or the backdrop is on its way somewhere.
  package var isMoving: Bool {
    morph.isMoving || grid.scroller.isMoving || viewer?.isMoving == true || sweepScrollSpeed != 0
      || (controls.filmstrip.isScrubbing && controls.filmstrip.isMoving)
  }

  /// True while it moves, or a finger may move it at any moment.
  package var isInMotion: Bool { isMoving || recognizer.isTouching }

  /// True while anything needs steps.
  package var isAnimating: Bool { isMoving || controls.isAnimating || overlays.isAnimating }

  /// True while a touch waits on a timer to know what it is.
  package var isAwaitingGesture: Bool { controls.isAwaitingGesture || browsing.longPress.isRunning }

  /// Seconds until a timer changes something.
  package var deadline: Double? {
    let timers: [Double?] = [
      viewer?.waiting.remaining, overlays.deadline, browsing.longPress.remaining,
      slideshow?.deadline,
      idle.remaining,
    ]
    return (controls.deadlines + timers).compactMap { $0 }.min()
  }

  var theme: Theme { settings.appearance == .dark ? .dark : .light }
}
