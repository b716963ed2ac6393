import Layout

/// A small movement of the fingers: their centre went from one point to another while they spread
/// by a factor and turned by some radians, clockwise.
struct Stroke {
  var from: Point
  var to: Point
  var scale: Double = 1
  var twist: Double = 0

  var translation: Point { to - from }
}

/// How the fingers were moving when the last one lifted. Rates are per second.
struct Release {
  var focus: Point
  var velocity: Point = .zero
  /// Of the logarithm of the spread.
  var scaleRate: Double = 0
  var twistRate: Double = 0
  /// True when the fingers did not lift, but were lost or overruled.
  var isCancelled: Bool = false

  /// The velocity to scroll on with. Fingers that were still spreading meant no fling.
  var fling: Point { abs(scaleRate) < 0.2 ? velocity : .zero }

  /// The stroke that the fingers would have made in a further, very short time.
  func continued(for seconds: Double) -> Stroke {
    Stroke(
      from: focus, to: focus + velocity * seconds, scale: 1 + scaleRate * seconds,
      twist: twistRate * seconds)
  }
}

/// The story of one touch, from the first finger down to the last one up. It starts with `began`,
/// and stops with exactly one `tapped` or `ended`.
enum Gesture {
  case began(Point)
  case dragBegan(origin: Point, direction: Point)
  /// A second finger landed. The touch stays a pinch even if that finger lifts.
  case pinchBegan(focus: Point)
  case moved(Stroke)
  case tapped(Point, isSecond: Bool)
  case ended(Release)
}
