import CSDL2
import Gallery
import Layout
import Media

/// One run of the program: the gallery, its window and its pictures. A loop drives it, on the
/// real clock or a script's.
final class Session {
  /// Seconds after the start in which a resize is the window manager placing the window.
  private static let placementTime: Double = 0.5

  let window: Window
  let pictures: PictureStore
  let alarm: Alarm = Alarm()
  let frameTimes: FrameTimes
  private(set) var simulation: Simulation
  private(set) var isRunning: Bool = true
  /// True when the window no longer shows the present.
  private(set) var needsDrawing: Bool = true

  private let pool: DecodePool
  private let lettering: Lettering
  private let ornaments: Ornaments = Ornaments()
  private let isScripted: Bool
  private var content: Content
  private var feed: FeedLoader?
  private var events: EventReader = EventReader()

  init(content: Content, options: Options, typesetter: Typesetter) throws(Failure) {
    var decoding: DecodeOptions = DecodeOptions()
    decoding.writesToDisk = !options.isPrivate
    pool = DecodePool(options: decoding) { [alarm] in alarm.ring() }
    pictures = PictureStore(album: content.album, pool: pool)
    frameTimes = FrameTimes(isRecording: options.printsStatistics)
    isScripted = options.script != nil
    self.content = content
    let lettering: Lettering = Lettering(typesetter: typesetter)
    self.lettering = lettering

    func makeGallery(for viewport: Viewport) -> Gallery {
      lettering.scale = viewport.scale
      var gallery: Gallery = Gallery(
        catalog: content.catalog(content.remoteFeed == nil ? .ready : .loading),
        settings: options.settings, viewport: viewport,
        measure: lettering.measure)
      if let start: (index: Int, inViewer: Bool) = content.start {
        gallery.start(at: start.index, inViewer: start.inViewer)
      }
      return gallery
    }
    // Decoding starts on a guess at the window, and goes on while the real one opens.
    let guess: Viewport = Viewport(size: options.windowSize, scale: options.scale ?? 1)
    pictures.want(makeGallery(for: guess).wants, resting: nil, open: nil)
    window = try Window(title: Self.title(of: content.album), options: options)
    simulation = Simulation(makeGallery(for: window.viewport))
    guard let address: FeedAddress = content.remoteFeed else { return }
    feed = FeedLoader(address: address, downloader: pool.downloader) { [alarm] in alarm.ring() }
    feed?.start()
  }

  func end() {
    pool.shutDown()
    // Gives back the console or the screen's mode. The rest goes with the process.
    if window.video.driver == "KMSDRM" { SDL_Quit() }
  }

  var isAnimating: Bool { simulation.gallery.isAnimating || pictures.isBusy }

  /// Seconds until something changes by itself.
  var deadline: Double? {
    [simulation.gallery.deadline, pictures.deadline].compactMap { $0 }.min()
  }

  var statistics: String {
    let figures: DecodeStatistics = pool.statistics
    return """
      renderer: \(window.painter.name) on \(window.video.driver)
      \(frameTimes.summary)
      thumbnail cache: \(figures.cacheHits) hits, \(figures.cacheMisses) misses, \
      \(figures.cacheWrites) writes
      decodes: \(figures.decodes); helper starts: \(figures.helperStarts)
      """
  }

  func advance(by seconds: Double) {
    let timerFires: Bool = simulation.gallery.deadline.map { $0 <= seconds } ?? false
    needsDrawing = needsDrawing || timerFires || simulation.gallery.isAnimating
    simulation.advance(by: seconds)
    if pictures.advance(to: simulation.time) { needsDrawing = true }
  }

  /// Hands the gallery all that SDL has. SDL stamps events when it collects them, so they all get
  /// the present time, which is no less true and is finer.
  func readEvents() {
    var event: SDL_Event = SDL_Event()
    while SDL_PollEvent(&event) != 0 {
      if event.type == SDL_WINDOWEVENT.rawValue {
        needsDrawing = needsDrawing || event.window.event == SDL_WINDOWEVENT_EXPOSED.rawValue
        followWindow()
      }
      for input: Input in events.inputs(from: event, in: window) { handle(input) }
    }
  }

  func followWindow() {
    let viewport: Viewport = window.viewport
    guard viewport != simulation.gallery.viewport else { return }
    lettering.scale = viewport.scale
    handle(.resized(viewport, animated: isScripted || simulation.time > Self.placementTime))
  }

  /// Takes in decoded pictures, uploading at most `budget` bytes. Returns whether any came.
  @discardableResult func receivePictures(budget: Int = .max) -> Bool {
    receiveFeed()
    let changed: [Int] = pictures.receive(through: window.painter, budget: budget)
    for index: Int in changed {
      // What is only fetched ahead changes nothing in the window.
      if pictures[index]?.seenSince != nil { needsDrawing = true }
      publishFacts(of: index)
    }
    return !changed.isEmpty
  }

  func requestPictures(for gallery: Gallery) {
    pictures.want(gallery.wants, resting: gallery.restingIndex, open: gallery.openIndex)
  }

  /// Draws a scene. The painter still has to present it.
  func draw(_ scene: Scene) {
    let renderer: SceneRenderer = SceneRenderer(
      lettering: lettering, ornaments: ornaments, pictures: pictures,
      viewport: simulation.gallery.viewport)
    renderer.draw(scene, with: window.painter)
    needsDrawing = false
  }

  private func handle(_ input: Input) {
    // A mouse that only passes over starts fades at most, and those draw themselves.
    if case .hover = input {} else { needsDrawing = true }
    for effect: Effect in simulation.handle(input) {
      switch effect {
      case .quit: isRunning = false
      case .toggleFullscreen: window.toggleFullscreen()
      case .retry where feed != nil && content.album.count == 0:
        feed?.start()
        handle(.opened(content.catalog(.loading), startingAt: nil))
      case .retry:
        pictures.forget { $0.thumbnailStatus == .failed || $0.fullStatus == .failed }
          .forEach(publishFacts)
      }
    }
  }

  private func receiveFeed() {
    switch feed?.take() {
    case nil: break
    case .failure(let error):
      handle(.opened(content.catalog(.failed(error.message)), startingAt: nil))
    case .success(let album):
      content.album = album
      pictures.album = album
      window.setTitle(Self.title(of: album))
      handle(.opened(content.catalog(.ready), startingAt: content.start?.index))
    }
  }

  private func publishFacts(of index: Int) {
    let facts: PhotoFacts = pictures[index]?.facts ?? PhotoFacts()
    guard facts != simulation.gallery.catalog[index] else { return }
    _ = simulation.handle(.learned(index, facts))
  }

  private static func title(of album: Album) -> String {
    album.title.isEmpty ? "Fluidview" : "\(album.title) – Fluidview"
  }
}
