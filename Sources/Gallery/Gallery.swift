import Layout

/// What is chosen at launch.
package struct Settings {
  package var arrangement: Arrangement = .grid
  package var transition: Transition = .fluid
  /// Nil lets the window's width decide.
  package var columns: Int?
  package var appearance: Appearance = .dark
  package var reducesMotion: Bool = false

  package init() {}
}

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
      style: CellStyle(settings.arrangement, holdsSymbols: catalog.holdsSymbols),
      count: catalog.count, columns: settings.columns, window: viewport.size)
    controls = Controls(count: catalog.count)
  }

  /// Begins at a picture, in the viewer or in the grid, with no animation.
  package mutating func start(at index: Int, inViewer: Bool) {
    guard catalog.indices.contains(index) else { return }
    grid.showsFocus = !inViewer
    reveal(index)
    guard inViewer else { return }
    enterViewer(at: index)
    morph.setBackdrop(shown: true, with: nil)
  }

  /// `time` is in seconds on any steady clock.
  package mutating func handle(_ input: Input, at time: Double) -> [Effect] {
    switch input {
    case .down(let pointer, let point): route(recognizer.down(pointer, at: point, time: time))
    case .move(let pointer, let point): route(recognizer.move(pointer, to: point, time: time))
    case .up(let pointer): route(recognizer.up(pointer, time: time))
    case .hover(let point): hover(at: point)
    case .lostFocus: route(recognizer.cancel())
    case .wheel(let notches, let point, let zooms):
      route(recognizer.cancel())
      turnWheel(by: notches, at: point, zooms: zooms)
    case .command(let command):
      route(recognizer.cancel())
      perform(command)
    case .resized(let viewport, let animated): resize(to: viewport, animated: animated)
    case .learned(let index, let facts): learn(facts, of: index)
    case .opened(let catalog, let index):
      self = Gallery(catalog: catalog, settings: settings, viewport: viewport, measure: measure)
      if let index: Int { start(at: index, inViewer: false) }
    }
    defer { effects = [] }
    return effects
  }

  /// Lets time pass. The result doesn't depend on how that time is cut into steps.
  package mutating func advance(by seconds: Double) {
    let gridWasMoving: Bool = grid.scroller.isMoving
    let wasScrubbing: Bool = controls.filmstrip.isScrubbing
    grid.scroller.advance(by: seconds)
    viewer?.advance(by: seconds)
    morph.advance(by: seconds)
    controls.advance(by: seconds)
    if gridWasMoving { showIndicator() }
    if wasScrubbing { followFilmstrip() }
    if recognizer.isTouching { controls.keepBars() }
    if grid.showsLeadingGap { changeHomes { $0.grid.closeLeadingGap() } }
  }

  /// True while a picture or the backdrop is on its way somewhere.
  package var isMoving: Bool {
    morph.isMoving || grid.scroller.isMoving || viewer?.isMoving == true
      || (controls.filmstrip.isScrubbing && controls.filmstrip.isMoving)
  }

  /// True while the next frame will differ from this one.
  package var isAnimating: Bool { isMoving || controls.isAnimating }

  /// True while a touch waits on a timer to know what it is.
  package var isAwaitingGesture: Bool { controls.isAwaitingGesture }

  /// Seconds until a timer changes something.
  package var deadline: Double? {
    (controls.deadlines + [viewer?.waiting.remaining]).compactMap { $0 }.min()
  }

  var theme: Theme { settings.appearance == .dark ? .dark : .light }
}
