import Layout
import Model

/// Everything that the user sees and does, as one value.
///
/// It holds the parts and routes input between them (see the Routing folder). The parts know
/// nothing of each other.
package struct Gallery {
  /// With the user's latest edits, whether or not the library has them yet.
  package internal(set) var snapshot: Snapshot
  package internal(set) var viewport: Viewport
  let settings: Settings
  let transition: TransitionStyle
  let measure: TextMeasure

  var pendingEdits: PendingEdits = PendingEdits()
  /// The latest that was asked for, which the snapshot may not show yet.
  var query: Query
  var factTable: FactTable = FactTable()
  /// From 0 to 1 while the collection is being indexed.
  var indexingProgress: Double?
  /// The cells that the library was last asked to index first.
  var indexedFirst: Range<Int>?
  /// Until a mosaic takes the shapes that have become known.
  var reshaping: Countdown = Countdown()
  /// While its folders are showing, with the index that the remembered picture had.
  var leftLibrary: (bookmark: Bookmark, index: Int)?

  /// The first cell in view then, and its points below the header. Nil once the search has been accepted.
  var placeBeforeSearch: (id: AssetID, y: Double, isAtNewest: Bool)?
  var canUndo: Bool = false
  /// Whether the last input came from a touch screen, whose user needs no names of keys.
  var isInTouchUse: Bool = false
  var mode: Mode = .grid
  /// A comparison that has ended, while its loupe and its bars fade.
  @Seldom var leftComparison: Comparison? = nil
  /// The cells whose judgements the library was last asked for.
  var judgedRange: Range<Int>?
  /// Clockwise quarters, from -1 to 2, by which the user has turned the view of some pictures.
  var viewTurns: [Location: Int] = [:]
  /// What the info panel takes of the window's right and foot.
  var stageInset: Size = .zero
  /// Nil unless a video or a live photo is open.
  var transport: Transport?
  var isMuted: Bool
  var appearance: Appearance
  var grid: Grid
  var morph: Morph = Morph()
  var controls: Controls
  var overlays: Overlays = Overlays()
  var browsing: Browsing = Browsing()
  /// Until a kiosk's slideshow starts again.
  var idle: Countdown = Countdown()
  var refreshTimer: RefreshTimer = RefreshTimer()
  /// Of what a slideshow draws besides its pictures.
  var slideLevel: Fader = Fader()
  /// For captions. Nil stands for what has been asked for.
  var slideDetails: [AssetID: PictureDetails?] = [:]
  /// Of the open picture and its neighbours, where the index hasn't given them.
  var shotDates: [AssetID: DateReading] = [:]
  /// The wall clock, to the minute.
  var now: LocalTime?
  /// Since the last input, where there are night hours.
  var wakefulness: Countdown = Countdown()
  var recognizer: GestureRecognizer = GestureRecognizer()
  var touch: Touch = .unclaimed
  /// How far the last page with text was scrolled, for drawing it on its way back.
  var closedReaderOffset: Double = 0
  /// True while a folder on a server, which the user has gone to, is being listed.
  var awaitsChosenFolder: Bool = false
  var effects: [Effect] = []

  package init(
    snapshot: Snapshot, settings: Settings, viewport: Viewport, measure: @escaping TextMeasure
  ) {
    self.snapshot = snapshot
    self.settings = settings
    self.viewport = viewport
    self.measure = measure
    (query, isMuted, appearance) = (snapshot.query, settings.isMuted, settings.appearance)
    transition = TransitionStyle(settings.transition)
    grid = Grid(
      style: CellStyle(settings.layout, cellSize: snapshot.style.cellSize),
      columns: settings.columns, viewport: viewport)
    controls = Controls(pictures: snapshot.pictures)
    layOutGrid()
  }

  /// Begins where the snapshot says, in the viewer or in the grid, with no animation. A slideshow
  /// that was asked for at launch begins there too.
  package mutating func start(at time: LocalTime? = nil) {
    now = time ?? now
    guard case .replaced(let id, let isOpen) = snapshot.change else { return }
    let wanted: Int? = id.flatMap(snapshot.index)
    let presents: Bool =
      !exchange(&awaitsChosenFolder, with: false) && settings.slideInterval != nil
    followSearch()
    // Nothing has been drawn yet that could be faded from.
    morph = Morph()
    defer { followState() }
    if isInLibrary, !presents, !isOpen, returnToLibrary(start: wanted) { return }
    guard wanted != nil || presents, let index = snapshot.picture(nearest: wanted ?? 0) else {
      return
    }
    grid.showsFocus = !isOpen && !presents
    reveal(index)
    guard isOpen || presents else { return }
    enterViewer(at: index)
    // Someone who opened one file wants to see it, so the bars wait for a tap or the mouse.
    morph.setBackdrop(shown: true, with: nil)
    guard presents else { return }
    startSlideshow()
    morph.remove(.page(index))
    slideLevel.show()
  }

  /// `time` is in seconds on any steady clock.
  package mutating func handle(_ input: Input, at time: Double) {
    guard stayAwake(for: input) else { return }
    switch input {
    case .down(let pointer, let point):
      isInTouchUse = pointer != .mouse
      if isInTouchUse { loseMouse() }
      route(recognizer.down(pointer, at: point, time: time))
    case .move(let pointer, let point): route(recognizer.move(pointer, to: point, time: time))
    case .up(let pointer): route(recognizer.up(pointer, time: time))
    case .lostFocus: route(recognizer.cancel())
    case .markingClick(let point, let extends):
      interrupt(with: .markingClick(point, extends: extends))
    case .wheel(let notches, let point, let zooms):
      interrupt(with: .wheel(notches, at: point, zooms: zooms))
    case .command(let command): interrupt(with: .command(command))
    case .trackpad(.rested, _): stopFling()
    case .trackpad(let event, let point): route(recognizer.trackpad(event, at: point, time: time))
    case .assist(let assistance): assist(assistance)
    case .appearance(let new):
      appearance = new
      layOutPanel()
    case .action(let number): interrupt(with: .action(number))
    case .menuClick(let point): interrupt(with: .menuClick(point))
    case .hover(let point): if !recognizer.isTouching { hover(at: point) }
    case .mouseLeft: loseMouse()
    case .typed(let characters): dispatch(.text(characters))
    case .resized(let viewport, let animated): resize(to: viewport, animated: animated)
    case .learned(let id, let facts): learn(facts, of: id)
    case .update(let update): take(update)
    case .played(let progress): take(progress)
    case .seek(let seconds): transport?.seek(to: seconds)
    case .clock(let time): setClock(to: time)
    case .keyLifted: return
    }
    followState()
  }

  /// Brings into line all that follows from the rest, however that has changed.
  private mutating func followState() {
    followClip()
    followInfoSubject()
    followStage()
    followSearch()
    followMarkingAll()
    followGridBars()
    followJudging()
    followIndexing()
    followCaptions()
    followDates()
    overlays.transportLevel.set(shown: transport?.isLive == false)
    controls.setBars(pinned: showsStoppedVideo)
    followHover()
    slideLevel.set(shown: isPresenting)
  }

  private mutating func take(_ update: Update) {
    switch update {
    case .snapshot(let new): adopt(pendingEdits.applied(to: new))
    case .attributes(let same): takeAttributes(of: pendingEdits.applied(to: same))
    case .indexing(let progress): indexingProgress = progress
    case .miniatures: break
    case .chips(let chips): controls.chips.set(chips, window: viewport.size, measure: measure)
    case .listing(let listing): take(listing)
    case .details(let details, let id): show(details, of: id)
    case .date(let date, let id): take(date: date, of: id)
    case .canUndo(let isPossible): canUndo = isPossible
    case .notice(let notice):
      overlays.show(notice)
      if let index = notice.restored.flatMap(snapshot.index) { showRestored(index) }
    }
  }

  /// Lets time pass. The result doesn't depend on how that time is cut into steps.
  package mutating func advance(by seconds: Double) {
    let gridWasMoving: Bool = grid.scroller.isMoving
    let wasScrubbing: Bool = controls.filmstrip.isScrubbing
    viewer?.advance(by: seconds)
    morph.advance(by: seconds)
    advanceGrid(by: seconds)
    advanceReshaping(by: seconds)
    controls.advance(by: seconds)
    overlays.advance(by: seconds)
    advanceCulling(by: seconds)
    advanceHold(by: seconds)
    slideLevel.advance(by: seconds)
    if !isAsleep { advanceSlideshow(by: seconds) }
    advanceRefresh(by: seconds)
    _ = wakefulness.advance(by: seconds)
    advanceComparison(by: seconds)
    if gridWasMoving { showIndicator() }
    if wasScrubbing { followFilmstrip() }
    if recognizer.isTouching || overlays.isModal { controls.keepBars() }
    followState()
  }

  /// What input and time have asked of the program since the last call.
  package mutating func takeEffects() -> [Effect] {
    defer { effects = [] }
    return effects
  }

  /// True while a picture or the backdrop is on its way somewhere.
  package var isMoving: Bool {
    morph.isMoving || grid.scroller.isMoving || viewer?.isMoving == true || sweepScrollSpeed != 0
      || grid.zoom.map { $0.isMoving || $0.hasLanded } == true || closesGap
      || (comparison ?? leftComparison)?.isMoving == true
      || (controls.filmstrip.isScrubbing && controls.filmstrip.isMoving)
  }

  /// True while it moves, or a finger may move it at any moment.
  package var isInMotion: Bool { isMoving || recognizer.isTouching }

  /// True while anything needs steps.
  package var isAnimating: Bool {
    isMoving || controls.isAnimating || overlays.isAnimating || slideLevel.isFading
  }

  /// True while a touch waits on a timer to know what it is, or the grid on one to tidy itself.
  package var isAwaitingGesture: Bool {
    controls.isAwaitingGesture || browsing.longPress.isRunning || grid.gapDelay.isRunning
      || reshaping.isRunning
  }

  /// Seconds until a timer changes something.
  package var deadline: Double? {
    let timers: [Double?] = [
      viewer?.waiting.remaining, overlays.deadline, browsing.longPress.remaining,
      isAsleep ? nil : slideshow?.deadline, grid.gapDelay.remaining, reshaping.remaining,
      isAsleep ? nil : idle.remaining, refreshInterval.map(refreshTimer.remaining),
      wakefulness.remaining,
    ]
    return (controls.deadlines + timers).compactMap { $0 }.min()
  }

  /// What the gallery was last told of a picture that is in memory.
  package func loadedFacts(of id: AssetID) -> PhotoFacts { factTable.loaded[id] ?? PhotoFacts() }

  func facts(of index: Int) -> PhotoFacts {
    snapshot.indices.contains(index) ? factTable[snapshot.ids[index]] : PhotoFacts()
  }

  mutating func send(_ request: Request) { effects.append(.request(request)) }

  var theme: Theme { appearance == .dark ? .dark : .light }
}
