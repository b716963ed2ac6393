import Layout

/// The row of small thumbnails under the open picture. Dragging it changes the picture.
struct Filmstrip {
  /// Points from one thumbnail to the next.
  private static let pitch: Double = 32
  private static let thumbnailSize: Size = Size(width: 30, height: 44)
  /// Points by which the middle thumbnail is wider, and that lie free on each side of it.
  private static let growth: Double = 14
  private static let clearance: Double = 6
  /// Points a second at which a fling gives way to settling on a picture.
  private static let settlingSpeed: Double = 80

  private var scroller: Scroller = Scroller()
  private let pictures: Range<Int>

  init(pictures: Range<Int>) {
    self.pictures = pictures
    let first: Double = Double(pictures.lowerBound) * Self.pitch
    let last: Double = first + Double(max(0, pictures.count - 1)) * Self.pitch
    scroller.refit(range: first...last, viewport: 300, offset: first)
  }

  /// The picture in the middle.
  var index: Int { nearestIndex(to: scroller.offset) }
  /// True while the strip leads and the viewer follows.
  private(set) var isScrubbing: Bool = false
  var isMoving: Bool { scroller.isMoving }

  func indices(in window: Size) -> Range<Int> {
    let reach: Int = Int(Toolbar.filmstripArea(in: window).width / 2 / Self.pitch) + 1
    return (index - reach..<index + reach + 1).clamped(to: pictures)
  }

  func frame(of index: Int, in window: Size) -> Rect {
    let place: Double = Double(index) - scroller.offset / Self.pitch
    let spread: Double = place.clamped(to: -1...1) * (Self.growth / 2 + Self.clearance)
    var size: Size = Self.thumbnailSize
    size.width += Self.growth * max(0, 1 - abs(place))
    let shift = Point(x: place * Self.pitch + spread, y: 0)
    return Rect(center: Toolbar.filmstripArea(in: window).center + shift, size: size)
  }

  /// Between the bar's buttons, the strip fades out at its ends.
  static func opacity(ofThumbnailAt frame: Rect, in window: Size) -> Double {
    let area: Rect = Toolbar.filmstripArea(in: window)
    guard area.x > 0 else { return 1 }
    return (min(frame.x - area.x, area.maxX - frame.maxX) / (1.5 * pitch)).clamped(to: 0...1)
  }

  func index(atX x: Double, in window: Size) -> Int? {
    indices(in: window).first {
      let frame: Rect = frame(of: $0, in: window).inset(by: -2)
      return (frame.x...frame.maxX).contains(x)
    }
  }

  /// Brings a picture to the middle: smoothly if it is near, else at once.
  mutating func follow(_ index: Int) {
    isScrubbing = false
    let offset: Double = Double(index) * Self.pitch
    if abs(index - self.index) > 40 {
      scroller.jump(to: offset)
    } else {
      scroller.glide(to: offset)
    }
  }

  mutating func jump(to index: Int) {
    isScrubbing = false
    scroller.jump(to: Double(index) * Self.pitch)
  }

  mutating func beginScrubbing() {
    isScrubbing = true
    scroller.hold()
  }

  mutating func drag(by distance: Double) { scroller.drag(by: -distance) }

  mutating func release(velocity: Double) {
    scroller.release(velocity: -velocity)
    settleIfSlow()
  }

  mutating func advance(by seconds: Double) {
    scroller.advance(by: seconds)
    settleIfSlow()
  }

  private mutating func settleIfSlow() {
    guard isScrubbing, !scroller.isHeld, abs(scroller.velocity) < Self.settlingSpeed else { return }
    follow(index)
  }

  private func nearestIndex(to offset: Double) -> Int {
    Int((offset.clamped(to: scroller.range) / Self.pitch).rounded())
  }
}
