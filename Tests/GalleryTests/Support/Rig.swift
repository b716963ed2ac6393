import Layout
import Testing

@testable import Gallery
@testable import Model

/// A gallery on simulated time, with a hand to touch it.
struct Rig {
  static let step = 1.0 / 120
  static let photoSize = Size(width: 4000, height: 3000)
  /// Where a photo rests in the default window.
  static let fitted = Rect(x: 0, y: 0, width: 1280, height: 800).fit(photoSize)

  var simulation: Simulation
  var effects: [Effect] = []
  var nextNumber: Int

  init(
    count: Int = 200, width: Double = 1280, height: Double = 800, knowsSizes: Bool = true,
    text: String? = nil, symbols: Bool = false, isIndexed: Bool = false,
    configure: (inout Settings) -> Void = { _ in }, describe: (inout Snapshot) -> Void = { _ in }
  ) {
    var settings = Settings()
    configure(&settings)
    var snapshot = Snapshot.photos((0..<count).map(id), text: text)
    if symbols {
      (snapshot.style.hasBacking, snapshot.style.isBare) = (false, true)
      snapshot.style.cellSize = Size(width: 80, height: 80)
      snapshot.style.openSize = Size(width: 200, height: 200)
    }
    if isIndexed { snapshot.miniatures = NoMiniatures() }
    describe(&snapshot)
    nextNumber = count
    let viewport = Viewport(size: Size(width: width, height: height))
    var gallery = Gallery(snapshot: snapshot, settings: settings, viewport: viewport) {
      text, style, width in
      let length = Double(text.utf8.count) * style.size / 2
      return Size(width: min(length, width), height: (length / width).rounded(.up) * style.size)
    }
    let facts = PhotoFacts(size: snapshot.style.openSize ?? Self.photoSize)
    for id in snapshot.ids.prefix(knowsSizes ? 400 : 0) {
      gallery.factTable.learn(facts, of: id, isShown: true)
    }
    if settings.layout == .mosaic { gallery.layOutGrid() }
    gallery.start()
    simulation = Simulation(gallery)
  }

  /// With a photo open and at rest.
  static func viewing(_ index: Int, configure: (inout Settings) -> Void = { _ in }) -> Rig {
    var rig = Rig(configure: configure)
    rig.tap(rig.cell(index).center)
    rig.settle()
    return rig
  }

  var gallery: Gallery { simulation.present }
  var report: Report { gallery.report }
  /// The open or flying photo, or else nothing at the origin.
  var pose: Pose { report.photo?.pose ?? .zero }
  var frame: Rect { pose.frame }

  func cell(_ index: Int) -> Rect { gallery.grid.cellFrame(of: index) }

  /// Points a second, measured.
  var photoVelocity: Point {
    var later = self
    later.wait(1e-6)
    return (later.pose.center - pose.center) * 1e6
  }

  mutating func send(_ input: Input) {
    simulation.handle(input)
    effects += simulation.takeEffects()
  }
  mutating func learn(_ facts: PhotoFacts, of index: Int) {
    send(.learned(gallery.snapshot.ids[index], facts))
  }
  func button(_ command: Command) throws -> Point {
    try #require(gallery.buttons.first { $0.command == command }).frame.center
  }

  mutating func key(_ command: Command) { send(.command(command)) }
  mutating func down(_ point: Point, finger: Int = 0) { send(.down(.finger(finger), point)) }
  mutating func move(_ point: Point, finger: Int = 0) { send(.move(.finger(finger), point)) }
  mutating func up(finger: Int = 0) { send(.up(.finger(finger))) }

  mutating func resize(_ width: Double, _ height: Double) {
    send(.resized(Viewport(size: Size(width: width, height: height)), animated: true))
  }

  mutating func wait(_ seconds: Double) {
    let slices = (seconds / 0.1).rounded(.up)
    for _ in 0..<Int(slices) { simulation.advance(by: seconds / slices) }
    effects += simulation.takeEffects()
  }

  var isAtRest: Bool { !simulation.gallery.isAnimating && !simulation.gallery.isAwaitingGesture }

  mutating func settle() {
    for _ in 0..<2400 where !isAtRest { simulation.advance(by: Self.step) }
    effects += simulation.takeEffects()
  }

  mutating func tap(_ point: Point) {
    down(point)
    wait(0.05)
    up()
  }

  /// Puts a finger on each path and moves them along at a constant speed, leaving them down.
  mutating func carry(_ paths: [(Point, Point)], seconds: Double) {
    for (finger, path) in paths.enumerated() { down(path.0, finger: finger) }
    slide(paths, seconds: seconds)
  }

  mutating func slide(_ paths: [(Point, Point)], seconds: Double) {
    let steps = max(1, (seconds / Self.step).rounded())
    for step in 1...Int(steps) {
      wait(seconds / steps)
      for (finger, path) in paths.enumerated() {
        move(path.0 + (path.1 - path.0) * (Double(step) / steps), finger: finger)
      }
    }
  }

  mutating func drag(_ start: Point, _ end: Point, seconds: Double) {
    carry([(start, end)], seconds: seconds)
    up()
  }

  mutating func spread(at center: Point, from: Double, to: Double) {
    carry(
      [-0.5, 0.5].map { (center + at($0 * from, 0), center + at($0 * to, 0)) }, seconds: 0.3)
  }

  mutating func pinch(at center: Point, from: Double, to: Double) {
    spread(at: center, from: from, to: to)
    up(finger: 0)
    up(finger: 1)
  }
}

func at(_ x: Double, _ y: Double) -> Point { Point(x: x, y: y) }

let middle = at(640, 400)

extension Rect {
  /// The most that any edge differs.
  func distance(to other: Rect) -> Double {
    max(abs(x - other.x), abs(y - other.y), abs(maxX - other.maxX), abs(maxY - other.maxY))
  }

  /// Where a point lies in it, from 0 to 1.
  func fraction(of point: Point) -> Point { at((point.x - x) / width, (point.y - y) / height) }
}

extension Gallery {
  /// The pictures of the scene, back to front, leaving out the filmstrip.
  var layers: [PictureLayer] {
    scene.drawables.compactMap {
      if case .picture(let layer) = $0, layer.shape.radius != 4 { layer } else { nil }
    }
  }
}

/// The gallery only asks whether there are any.
final class NoMiniatures: MiniatureSource {
  func read(
    _: ArraySlice<AssetID>, leastSide: Int, body: (Int, Int, UnsafeBufferPointer<UInt32>) -> Void
  ) {}
}

func id(_ number: Int) -> AssetID { AssetID(collection: 0, number: number) }
func ids(_ numbers: Int...) -> [AssetID] { numbers.map(id) }

extension Snapshot {
  static func photos(_ ids: [AssetID], text: String? = nil) -> Snapshot {
    var snapshot = Snapshot(title: "Trip", ids: ids) {
      Asset(.builtIn("Photo \($0.number)"), text: text)
    }
    (snapshot.capabilities, snapshot.change) = (.trash, .rearranged(reloaded: []))
    return snapshot
  }
}

// The library's side.
extension Rig {
  var requests: [Request] {
    effects.compactMap { if case .request(let request) = $0 { request } else { nil } }
  }

  /// Without those that only read.
  var changes: [Request] {
    requests.filter {
      switch $0 {
      case .judgements, .dates, .details: false
      default: true
      }
    }
  }

  /// Replaces the collection with the pictures at these old indices. Nil is a new picture.
  mutating func rearrange(to order: [Int?], configure: (inout Snapshot) -> Void = { _ in }) {
    let old = gallery.snapshot
    var snapshot = Snapshot.photos(
      order.map { $0.map { old.ids[$0] } ?? id(exchange(&nextNumber, with: nextNumber + 1)) })
    snapshot.setAttributes(old.attributes)
    snapshot.capabilities = old.capabilities
    (snapshot.miniatures, snapshot.isLibrary, snapshot.query) = (
      old.miniatures, old.isLibrary, old.query
    )
    configure(&snapshot)
    send(.update(.snapshot(snapshot)))
  }

  /// The library says that just these are marked, having had so many edits.
  mutating func confirm(marked numbers: [Int], afterEdits count: Int = 0) {
    var (snapshot, table) = (gallery.snapshot, AttributeTable())
    for number in numbers { table[id(number)].isMarked = true }
    table.editCount = count
    snapshot.setAttributes(table)
    send(.update(.attributes(snapshot)))
  }
}
