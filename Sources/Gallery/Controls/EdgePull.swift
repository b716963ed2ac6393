import Animation
import Layout

/// A swipe from the grid's left edge. The grid gives way to it, and uncovers an arrow.
struct EdgePull {
  /// Points from the edge within which it must begin.
  static let reach: Double = 24
  /// Points of the finger's travel, with a fifth of a second of its speed, that go back.
  private static let decidingTravel: Double = 80
  private static let band: RubberBand = RubberBand(length: 400)
  private static let arrowSide: Double = 36

  private var travel: Animated<Double> = Animated(0, timing: .reflow, tolerance: 0.1)
  private var fingerY: Double = 0

  var isMoving: Bool { !travel.isSettled }
  /// Points by which the grid has moved.
  var shift: Double { travel.value > 0 ? 1.6 * Self.band.shown(forPull: travel.value) : 0 }

  mutating func drag(by stroke: Stroke) {
    travel.jump(to: travel.value + stroke.translation.x)
    fingerY = stroke.to.y
  }

  /// Returns whether it went far enough.
  mutating func release(velocity: Double) -> Bool {
    defer { travel.animate(to: 0) }
    return travel.value + velocity / 5 > Self.decidingTravel
  }

  func moved(_ grid: [Drawable], in window: Size) -> Drawable {
    .group(Shape(Rect(origin: Point(x: shift, y: 0), size: window)), size: window, opacity: 1, grid)
  }

  func arrowDrawables(theme: Theme) -> [Drawable] {
    guard shift > 0 else { return [] }
    let progress: Double = min(1, travel.value / Self.decidingTravel)
    let disc = Rect(
      center: Point(x: min(shift / 2, shift - Self.arrowSide / 2 - 8), y: fingerY),
      size: Size(width: Self.arrowSide, height: Self.arrowSide))
    return [
      .fill(Shape(capsule: disc), progress < 1 ? theme.well : theme.accent),
      .icon(.back, disc.inset(by: 8), progress < 1 ? theme.text : .white),
    ]
  }

  mutating func advance(by seconds: Double) { travel.advance(by: seconds) }
}
