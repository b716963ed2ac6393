import Glibc
import Layout

/// A slideshow that is playing. All its motion is a function of `elapsed`, so it needs no steps.
struct Slideshow {
  /// Seconds.
  static let usualInterval: Double = 5
  private static let longestCrossfade: Double = 0.9
  /// How much a picture grows while it shows, and the most that it may grow in a second.
  private static let growth: Double = 0.09
  private static let fastestGrowth: Double = 0.02

  private let interval: Double
  private var elapsed: Double = 0
  /// The slide that is fading out, and how long it had been showing when that began.
  private(set) var previous: (index: Int, elapsed: Double)?
  /// Counts the slides, to vary their drift.
  private var number: Int = 0
  /// The pictures that have had their turn in this round of a random order.
  var turnsTaken: Int = 1
  /// True from asking for a new random order until the next slide begins it.
  var restartsFromFirst: Bool = false

  init(interval: Double) { self.interval = interval }

  var isDue: Bool { elapsed >= interval - 1e-9 }

  /// Seconds until the next slide; nil while that is being waited for.
  var deadline: Double? { isDue ? nil : interval - elapsed }

  /// The opacity of the new slide over the last.
  var crossfade: Double {
    guard previous != nil else { return 1 }
    let progress: Double = min(1, elapsed / min(Self.longestCrossfade, interval / 2))
    return progress * progress * (3 - 2 * progress)
  }

  /// False once a slide that has overstayed has come to a stop.
  var isDrifting: Bool { elapsed < 4 * interval }

  func drifting(_ frame: Rect) -> Rect { drift(frame, number: number, elapsed: elapsed) }

  func driftingPrevious(_ frame: Rect) -> Rect {
    drift(frame, number: number - 1, elapsed: (previous?.elapsed ?? 0) + elapsed)
  }

  mutating func advance(by seconds: Double) {
    elapsed += seconds
    if crossfade == 1 { previous = nil }
  }

  mutating func turn(from index: Int) {
    previous = (index, elapsed)
    (elapsed, restartsFromFirst) = (0, false)
    number += 1
  }

  mutating func renumber(_ renumbering: Renumbering) {
    previous = previous.flatMap { old in renumbering[old.index].map { ($0, old.elapsed) } }
  }

  /// A slow zoom towards a point off the centre, which reads as a pan too. The golden angle gives
  /// each slide another point.
  private func drift(_ frame: Rect, number: Int, elapsed: Double) -> Rect {
    let towards: Point = Point(x: 0.45, y: 0).rotated(by: Double(number) * 2.399963)
    let anchor: Point =
      frame.center + Point(x: towards.x * frame.width, y: towards.y * frame.height)
    let growth: Double = min(Self.growth, Self.fastestGrowth * interval)
    return frame.scaled(
      by: 1 + growth * 1.6 * tanh(min(elapsed / interval, 4) / 1.6), about: anchor)
  }
}
