import Animation

/// The sideways slide of the viewer's pages, in points from where the current page rests.
struct Pager {
  /// Points a second at which a swipe turns the page however short it is.
  private static let flickSpeed: Double = 500

  /// Where the current page stands among the others.
  struct Place {
    var index: Int
    var count: Int
    /// Points from one page to the next.
    var pitch: Double

    /// The slides at which a page, and no void, is still in the middle.
    var slides: ClosedRange<Double> { -Double(count - 1 - index) * pitch...Double(index) * pitch }
    var band: RubberBand { RubberBand(length: pitch) }
  }

  private var slide: Animated<Double> = Animated(0, timing: .paging, tolerance: 0.1)
  /// While held: the slide before the rubber band, and how far this drag has gone.
  private var drag: (pull: Double, travel: Double)?

  var offset: Double { slide.value }
  var velocity: Double { slide.velocity }
  var isMoving: Bool { !slide.isSettled }

  mutating func hold(at place: Place) {
    let inside: Double = offset.clamped(to: place.slides)
    drag = (inside + place.band.pull(forShown: offset - inside), 0)
    slide.jump(to: offset)
  }

  mutating func drag(by distance: Double, at place: Place) {
    guard let before = drag else { return }
    let pull: Double = before.pull + distance
    let inside: Double = pull.clamped(to: place.slides)
    drag = (pull, before.travel + distance)
    slide.jump(to: inside + place.band.shown(forPull: pull - inside))
  }

  /// Lets go, if held, and returns the page that is now current. The pages don't move.
  mutating func release(velocity: Double, at place: Place) -> Int {
    guard let last = drag else { return place.index }
    drag = nil
    let position: Double = -offset / place.pitch
    var turns: Double = last.travel == 0 ? 0 : position.rounded()
    if abs(velocity) > Self.flickSpeed {
      // A flick against the drag takes it back, and turns no further.
      let onward: Double = velocity < 0 ? 1 : -1
      turns = last.travel * velocity > 0 ? onward : position.rounded(velocity < 0 ? .up : .down)
    }
    let index: Int = (place.index + Int(turns.clamped(to: -1...1))).clamped(to: 0...place.count - 1)
    let past: Double = last.pull - last.pull.clamped(to: place.slides)
    slide.shift(by: Double(index - place.index) * place.pitch)
    slide.animate(to: 0, velocity: past == 0 ? velocity : velocity * place.band.slope(atPull: past))
    return index
  }

  mutating func advance(by seconds: Double) { slide.advance(by: seconds) }
}
