import Layout

/// The grid's scroll indicator, which can be dragged to cross a long collection.
struct Scrubber {
  /// Seconds that it stays after the grid stops.
  static let lingering: Double = 1.2
  private static let shortestThumb: Double = 44
  private static let margin: Double = 4

  /// The thumb's top and height, in points.
  let y: Double
  let height: Double
  /// In a long collection it is the way to get about, so it shows at rest too.
  let staysInView: Bool
  private let window: Size
  /// Where the track begins.
  private let top: Double
  private let travel: Double
  private let scrollRange: Double

  /// Nil when everything fits in the window.
  init?(scroller: Scroller, window: Size, below bars: Double, isTimeline: Bool) {
    top = bars + Self.margin
    let track: Double = window.height - Self.margin - top
    guard scroller.hasRoom, track > Self.shortestThumb else { return nil }
    self.window = window
    scrollRange = scroller.range.upperBound
    staysInView = scrollRange > (isTimeline ? 1 : 12) * window.height
    let length: Double = max(
      Self.shortestThumb, track * window.height / (window.height + scrollRange))
    travel = max(1, track - length)
    // It squashes against the end that the grid is pulled past.
    height = max(8, length - abs(scroller.overscroll) / 2)
    y = top + (track - height) * (scroller.offset / scrollRange).clamped(to: 0...1)
  }

  func thumb(width: Double) -> Rect {
    Rect(x: window.width - width - Self.margin + 1, y: y, width: width, height: height)
  }

  /// Whether a drag from `point` scrubs. The target is a finger wide only while the thumb shows,
  /// and only where flinging would be slow, so that it doesn't steal ordinary drags.
  func isGrabbed(at point: Point, isShown: Bool) -> Bool {
    let reach: Double = isShown && scrollRange > 3 * window.height ? 44 : 16
    return point.x >= window.width - reach && (y - 16...y + height + 16).contains(point.y)
  }

  func isOnTrack(_ point: Point) -> Bool {
    point.x >= window.width - 16 && point.y >= top - Self.margin
  }

  /// Where the thumb's middle is at a scroll offset.
  func middle(atOffset offset: Double) -> Double {
    top + travel * (offset / scrollRange).clamped(to: 0...1) + height / 2
  }

  /// The scroll offset that puts the thumb's top at `y`.
  func offset(forThumbAt y: Double) -> Double {
    (y - top) / travel * scrollRange
  }
}
