import Glibc
import Layout
import Model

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
  private(set) var previous: (index: Int, partner: Int?, elapsed: Double)?
  /// The second picture of a pair.
  private(set) var partner: Int?
  /// True while the first slide, which had no time to find a partner, may still get one.
  private(set) var seeksPartner: Bool = true
  /// Partners, whose own turns are passed over.
  var shownEarly: Set<AssetID> = []
  /// When the first slide's partner began to fade in.
  private var joining: Double?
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

  var partnerOpacity: Double { joining.map { min(1, (elapsed - $0) / Self.longestCrossfade) } ?? 1 }
  var hasBegun: Bool { elapsed > 0 || number > 0 }

  /// `whole` is the slide that the frame is, or is a part of.
  func drifting(_ frame: Rect, in whole: Rect, isPrevious: Bool) -> Rect {
    isPrevious
      ? drift(frame, in: whole, number: number - 1, elapsed: (previous?.elapsed ?? 0) + elapsed)
      : drift(frame, in: whole, number: number, elapsed: elapsed)
  }

  mutating func advance(by seconds: Double) {
    elapsed += seconds
    if crossfade == 1 { previous = nil }
  }

  mutating func pairFirstSlide(with index: Int?, fades: Bool) {
    (partner, seeksPartner, joining) = (index, false, fades ? elapsed : nil)
  }

  mutating func dropPartner() { (partner, joining) = (nil, nil) }

  mutating func turn(from index: Int, nextPartner: Int?) {
    previous = (index, partner, elapsed)
    (partner, seeksPartner, joining) = (nextPartner, false, nil)
    (elapsed, restartsFromFirst) = (0, false)
    number += 1
  }

  mutating func renumber(_ renumbering: Renumbering) {
    previous = previous.flatMap { old in
      renumbering[old.index].map { ($0, old.partner.flatMap { renumbering[$0] }, old.elapsed) }
    }
    partner = partner.flatMap { renumbering[$0] }
  }

  /// A slow zoom towards a point off the centre, which reads as a pan too. The golden angle gives
  /// each slide another point.
  private func drift(_ frame: Rect, in whole: Rect, number: Int, elapsed: Double) -> Rect {
    let towards: Point = Point(x: 0.45, y: 0).rotated(by: Double(number) * 2.399963)
    let anchor: Point =
      whole.center + Point(x: towards.x * whole.width, y: towards.y * whole.height)
    let growth: Double = min(Self.growth, Self.fastestGrowth * interval)
    return frame.scaled(
      by: 1 + growth * 1.6 * tanh(min(elapsed / interval, 4) / 1.6), about: anchor)
  }
}
