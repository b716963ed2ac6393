import Layout

/// The open picture: which one it is, and its zoom, pan and slide.
struct Viewer {
  /// Seconds that a picture may take before the viewer says that it is loading.
  private static let quietSeconds: Double = 0.4

  private(set) var index: Int
  /// 1 or -1: which way the user last went, and so which neighbour to load first.
  private(set) var heading: Int = 1
  private(set) var zoom: Double = 1
  /// Nil once the user has zoomed this picture in another way.
  var framing: Framing?
  var showsOriginal: Bool = false
  var pager: Pager = Pager()
  /// The scroll offset of a page with text.
  var reader: Scroller = Scroller()
  private(set) var waiting: Countdown = Countdown(remaining: quietSeconds)
  private var panX: Scroller = Scroller()
  private var panY: Scroller = Scroller()

  init(index: Int, framing: Framing? = .fit) {
    self.index = index
    self.framing = framing
  }

  var pan: Point { Point(x: panX.offset, y: panY.offset) }
  var panVelocity: Point { Point(x: panX.velocity, y: panY.velocity) }
  var isZoomed: Bool { zoom > 1.001 }
  var isMoving: Bool { pager.isMoving || panX.isMoving || panY.isMoving || reader.isMoving }

  /// Whether the picture has nothing more to show on the side that a sideways drag would uncover.
  func isAtEdge(draggingBy distance: Double) -> Bool {
    distance > 0 ? pan.x >= panX.range.upperBound - 1 : pan.x <= panX.range.lowerBound + 1
  }

  /// Whether a picture that is read from its top has nothing above what shows.
  var isAtTop: Bool { !panX.hasRoom && pan.y >= panY.range.upperBound - 1 }

  mutating func turn(to page: Int) {
    guard page != index else { return }
    heading = page > index ? 1 : -1
    index = page
    showsOriginal = false
    reader.jump(to: 0)
    waiting.remaining = Self.quietSeconds
  }

  /// The same picture has another place in the collection.
  mutating func renumber(to new: Int) { index = new }

  /// Sets zoom and pan, as far as `bounds` allow.
  mutating func setZoom(_ newZoom: Double, pan: Point, in bounds: ZoomBounds) {
    zoom = newZoom
    let most: Point = bounds.maximumPan(zoom: zoom)
    panX.refit(range: -most.x...most.x, viewport: bounds.viewport.width, offset: pan.x)
    panY.refit(range: -most.y...most.y, viewport: bounds.viewport.height, offset: pan.y)
  }

  mutating func holdPan() {
    panX.hold()
    panY.hold()
  }

  mutating func dragPan(by distance: Point) {
    if panX.hasRoom { panX.drag(by: distance.x) }
    if panY.hasRoom { panY.drag(by: distance.y) }
  }

  mutating func releasePan(velocity: Point = .zero) {
    panX.release(velocity: panX.hasRoom ? velocity.x : 0)
    panY.release(velocity: panY.hasRoom ? velocity.y : 0)
  }

  mutating func glidePan(by distance: Point) {
    panX.glide(by: distance.x)
    panY.glide(by: distance.y)
  }

  /// The pan's and the text's.
  mutating func changeScrollers(_ change: (inout Scroller) -> Void) {
    change(&panX)
    change(&panY)
    change(&reader)
  }

  mutating func advance(by seconds: Double) {
    pager.advance(by: seconds)
    reader.advance(by: seconds)
    panX.advance(by: seconds)
    panY.advance(by: seconds)
    _ = waiting.advance(by: seconds)
  }
}
