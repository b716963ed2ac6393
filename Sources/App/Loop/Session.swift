import CSDL2
import Gallery
import Layout
import Library
import Media
import Model
import Posix
import Rendering

/// One run of the program: the gallery, its window, its collection and its pictures. A loop drives
/// it, on the real clock or a script's.
final class Session {
  /// Seconds after the start in which a resize is the window manager placing the window.
  private static let placementTime: Double = 0.5

  /// Seconds between redraws of a video's bar, where no new frames bring any.
  private static let barInterval: Double = 0.09

  let window: Window
  let library: Library
  let pictures: PictureStore
  let wall: WallStore
  let pool: DecodePool
  let player: ClipPlayer
  let alarm: Alarm = Alarm()
  let frameTimes: FrameTimes
  let renderer: SceneRenderer
  let desktop: Desktop
  private(set) var simulation: Simulation
  private(set) var isRunning: Bool = true
  /// True when the window no longer shows the present.
  var needsDrawing: Bool = true
  /// In `Uptime` seconds.
  var lastDrawn: Double = 0
  /// True once the night's one black frame is in the window.
  var isDark: Bool = false
  /// True while the bare console's panel has been switched off for the night.
  var isPanelOff: Bool = false
  var trouble: SourceTrouble

  private let isScripted: Bool
  private let bookmarkFile: BookmarkFile?
  private let keys: KeyMap
  private var events: EventReader = EventReader()
  /// The picture that the window is named after.
  private var titledID: AssetID?
  private var textInput: TextInput = TextInput()
  private var wallClock: WallClock
  private var minute: LocalTime?
  private let speaker: Speaker = Speaker()

  init(options: Options, typesetter: Typesetter) throws(Failure) {
    let wake: @Sendable () -> Void = { [alarm] in alarm.ring() }
    desktop = Desktop(options: options, wake: wake)
    var decoding = DecodeOptions()
    decoding.writesToDisk = !options.isPrivate
    pool = DecodePool(options: decoding, wake: wake)
    let remembered = BookmarkFile(for: options)
    var settings: Settings = options.settings
    settings.bookmark = remembered?.read()
    wallClock = WallClock(isSimulated: options.script != nil)
    let firstMinute: LocalTime? = wallClock.minute(at: 0).reading
    minute = firstMinute
    if options.layout == nil, settings.bookmark?.isMosaic == true { settings.layout = .mosaic }
    bookmarkFile = options.isPrivate ? nil : remembered
    library = try .open(
      options, startFile: settings.bookmark?.place?.picture.path, downloader: pool.downloader,
      wake: wake)
    let first: Snapshot = library.first
    trouble = SourceTrouble(isKiosk: options.isKiosk)
    trouble.follow(first)
    pictures = PictureStore(snapshot: first, pool: pool, wake: wake)
    wall = WallStore(snapshot: first, wake: wake)
    frameTimes = FrameTimes(isRecording: options.printsStatistics)
    isScripted = options.script != nil
    keys = options.keys
    let lettering = Lettering(typesetter: typesetter)
    renderer = SceneRenderer(lettering: lettering, pictures: pictures, wall: wall)

    func makeGallery(for viewport: Viewport) -> Gallery {
      lettering.scale = viewport.scale
      var gallery = Gallery(
        snapshot: first, settings: settings, viewport: viewport,
        measure: lettering.measure)
      gallery.start(at: firstMinute)
      return gallery
    }
    // Decoding starts on a guess at the window, and goes on while the real one opens.
    let guess = Viewport(size: options.rotation.turn(options.windowSize), scale: options.scale ?? 1)
    var expected: Gallery = makeGallery(for: guess)
    pictures.anticipate(expected.wants, isOpen: expected.openID != nil)
    // A picture that its sidecar turns must not be drawn unturned first.
    for case .request(.judgements(let ids)) in expected.takeEffects() {
      library.send(.judgements(of: ids))
    }
    window = try Window(subject: first.title, options: options)
    options.place.map(window.move)
    settings.appearance = desktop.firstAppearance() ?? settings.appearance
    simulation = Simulation(makeGallery(for: window.viewport))
    var playing = ClipOptions()
    playing.isSimulated = isScripted
    // sdl2-compat would draw every video's planes as BT.601.
    playing.isForGPU = window.painter is GPUPainter && !VideoSystem.isOverSDL3
    playing.device = window.video.isHeard ? speaker : nil
    player = ClipPlayer(
      options: playing, pictures: pictures, downloader: pool.downloader, wake: wake)
    // Loading libcurl waits for the window, so as not to slow it.
    if first.availability == .loading { library.send(.refresh) }
    carryOutEffects()
  }

  func end() {
    if let bookmark = simulation.gallery.bookmark { bookmarkFile?.write(bookmark) }
    desktop.end()
    player.follow(nil)
    pool.shutDown()
    pictures.shutDown()
    wall.shutDown()
    if isPanelOff { _ = window.setLit(true) }
    window.close()
    if isScripted { speaker.shutDown() }
  }

  var isAnimating: Bool { simulation.gallery.isAnimating || pictures.isBusy || wall.isFading }

  /// Seconds until something changes by itself.
  var deadline: Double? {
    [
      simulation.gallery.deadline, pictures.deadline, pictures.retryDeadline, player.deadline,
      clockDeadline,
    ].compactMap {
      $0
    }.min()
  }

  var clockDeadline: Double? {
    simulation.gallery.watchesClock ? wallClock.minute(at: simulation.time).remaining : nil
  }

  func setClock(to time: LocalTime) {
    wallClock.set(to: time, at: simulation.time)
    followClock()
  }

  private func followClock() {
    guard let now = wallClock.minute(at: simulation.time).reading,
      exchange(&minute, with: now) != now
    else { return }
    handle(.clock(now))
  }

  func advance(by seconds: Double) {
    if simulation.changes(within: seconds) { needsDrawing = true }
    simulation.advance(by: seconds)
    if pictures.advance(to: simulation.time) { needsDrawing = true }
    for id in pictures.forgetDueFailures() {
      needsDrawing = true
      publishFacts(of: id)
    }
    if wall.advance(to: simulation.time) { needsDrawing = true }
    player.advance(by: seconds)
    reportProgress()
    followClock()
    carryOutEffects()
  }

  /// Tells the gallery how far its clip has come.
  func reportProgress() {
    guard let progress = player.progress else { return }
    let wasPlaying: Bool = player.isPlaying
    handle(.played(progress))
    let isBarStale: Bool = simulation.gallery.showsTime && Uptime.now - lastDrawn > Self.barInterval
    if wasPlaying, !player.isPlaying || isBarStale { needsDrawing = true }
  }

  /// Hands the gallery all that SDL has. SDL stamps events when it collects them, so they all get
  /// the present time, which is no less true and is finer.
  func readEvents() {
    var event = SDL_Event()
    while SDL_PollEvent(&event) != 0 {
      switch SDL_EventType(event.type) {
      case SDL_QUIT: isRunning = false
      case SDL_WINDOWEVENT:
        if event.window.event == SDL_WINDOWEVENT_EXPOSED.rawValue {
          (needsDrawing, isDark) = (true, false)
        }
        followWindow()
      case SDL_RENDER_DEVICE_RESET, SDL_RENDER_TARGETS_RESET:
        if event.type == SDL_RENDER_DEVICE_RESET.rawValue {
          window.painter.dropDevice()
        }
        (needsDrawing, isDark) = (true, false)
      case SDL_DROPFILE, SDL_DROPCOMPLETE:
        if let paths = events.droppedPaths(after: event.drop) {
          library.send(.open(paths))
        }
      default: break
      }
      KeyReader.press(from: event).map(press)
      let inputs: [Input] =
        window.native?.inputs(from: event, in: window) ?? events.inputs(from: event, in: window)
      inputs.forEach(handle)
    }
    desktop.takeInputs().forEach(handle)
  }

  func press(_ key: KeyPress) {
    let gallery: Gallery = simulation.gallery
    keys.input(for: key, isAsking: gallery.isAsking, isTyping: gallery.isTyping).map(handle)
  }

  /// After the open picture, or else the collection.
  func nameWindow() {
    let snapshot: Snapshot = simulation.gallery.snapshot
    titledID = simulation.gallery.openID
    window.setTitle(subject: titledID.flatMap(snapshot.asset)?.name ?? snapshot.title)
  }

  func followWindow() {
    let viewport: Viewport = window.viewport
    guard viewport != simulation.gallery.viewport else { return }
    (renderer.lettering.scale, isDark) = (viewport.scale, false)
    handle(.resized(viewport, animated: isScripted || simulation.time > Self.placementTime))
  }

  func handle(_ input: Input) {
    switch input {
    // A passing mouse starts fades, which draw themselves, and may light a menu's item.
    case .hover: if simulation.gallery.showsMenu || isDark { needsDrawing = true }
    case .keyLifted: if isDark { needsDrawing = true }
    case .clock: if simulation.gallery.watchesClock { needsDrawing = true }
    case .learned(let id, let facts):
      if facts.traits != simulation.gallery.loadedFacts(of: id).traits,
        pictures[id]?.seenSince != nil
      {
        needsDrawing = true
      }
    case .played, .mouseLeft: break
    default: needsDrawing = true
    }
    simulation.handle(input)
    carryOutEffects()
  }

  private func carryOutEffects() {
    for effect in simulation.takeEffects() {
      needsDrawing = true
      switch effect {
      case .quit: isRunning = false
      case .toggleFullscreen: window.toggleFullscreen()
      case .reloadFailedPictures: pictures.forgetFailures().forEach(publishFacts)
      case .copyPaths(let locations): handle(.update(.notice(window.copy(locations))))
      case .request(let request): library.send(request)
      }
    }
    // Each reading of it is a copy.
    let gallery: Gallery = simulation.gallery
    pictures.showOriginal(of: gallery.uneditedID)
    player.follow(gallery.cue)
    if gallery.openID != titledID { nameWindow() }
    window.follow(
      isPresenting: gallery.isPresenting, isPlaying: player.isPlaying, isAsleep: gallery.isAsleep)
    textInput.follow(isTyping: gallery.isTyping, in: window)
    if let notice = trouble.takeNotice(isPresenting: gallery.isPresenting) {
      handle(.update(.notice(notice)))
    }
  }
}
