import Animation

/// One axis of scrolling, in points, with inertia and a rubber band at both ends.
struct Scroller {
  /// Points for one notch of the wheel, or one press of an arrow.
  static let step: Double = 120
  private static let decay: Decay = Decay()

  private enum Phase {
    case resting
    /// `pull` is where the finger has taken it, before the rubber band.
    case held(pull: Double)
    case coasting(from: Double, velocity: Double, elapsed: Double)
    case springing(Animated<Double>)
  }

  private(set) var offset: Double = 0
  /// Points a second; zero while held.
  private(set) var velocity: Double = 0
  private(set) var range: ClosedRange<Double> = 0...0
  private var band: RubberBand = RubberBand(length: 1)
  private var phase: Phase = .resting

  var isHeld: Bool { if case .held = phase { true } else { false } }
  var isCoasting: Bool { if case .coasting = phase { true } else { false } }
  var isMoving: Bool { if case .springing = phase { true } else { isCoasting } }
  var hasRoom: Bool { range.upperBound > range.lowerBound }
  var overscroll: Double { offset - offset.clamped(to: range) }

  /// Where a glide is heading, so that quick notches of a wheel add up.
  var destination: Double {
    if case .springing(let spring) = phase { spring.target } else { offset }
  }

  /// Takes new limits and goes to `offset` within them. A hold, fling or glide carries on.
  mutating func refit(range: ClosedRange<Double>, viewport: Double, offset newOffset: Double) {
    let ahead: Double = destination - offset
    self.range = range
    band = RubberBand(length: max(1, viewport))
    offset = newOffset.clamped(to: range)
    switch phase {
    case .resting: break
    case .held: hold()
    case .coasting: fling(at: velocity)
    case .springing: glide(to: offset + ahead)
    }
  }

  mutating func jump(to newOffset: Double) {
    (offset, velocity, phase) = (newOffset.clamped(to: range), 0, .resting)
  }

  mutating func glide(to target: Double) { spring(to: target.clamped(to: range), with: .glide) }

  mutating func glide(by distance: Double) { glide(to: destination + distance) }

  /// Stops it where it is, under a finger.
  mutating func hold() {
    velocity = 0
    phase = .held(pull: offset - overscroll + band.pull(forShown: overscroll))
  }

  mutating func drag(by distance: Double) {
    guard case .held(let before) = phase else { return }
    let pull: Double = before + distance
    let inside: Double = pull.clamped(to: range)
    offset = inside + band.shown(forPull: pull - inside)
    phase = .held(pull: pull)
  }

  /// Lets go, if it is held, with the finger's velocity.
  mutating func release(velocity finger: Double = 0) {
    guard case .held(let pull) = phase else { return }
    let past: Double = pull - pull.clamped(to: range)
    fling(at: past == 0 ? finger : finger * band.slope(atPull: past))
  }

  mutating func fling(at speed: Double) {
    velocity = speed
    let reentersContent: Bool = Self.decay.time(toCover: -overscroll, velocity: speed) != nil
    if !reentersContent {
      spring(to: offset - overscroll, with: .bounce)
    } else if abs(speed) > Self.decay.stopSpeed {
      phase = .coasting(from: offset, velocity: speed, elapsed: 0)
    } else {
      jump(to: offset)
    }
  }

  mutating func advance(by seconds: Double) {
    switch phase {
    case .resting, .held: break
    case .coasting(let start, let speed, let elapsed):
      coast(from: start, speed: speed, elapsed: elapsed + seconds)
    case .springing(var spring):
      spring.advance(by: seconds)
      (offset, velocity) = (spring.value, spring.velocity)
      phase = spring.isSettled ? .resting : .springing(spring)
    }
  }

  private mutating func coast(from start: Double, speed: Double, elapsed: Double) {
    let edge: Double = speed > 0 ? range.upperBound : range.lowerBound
    let impact: Double = Self.decay.time(toCover: edge - start, velocity: speed) ?? .infinity
    offset = start + Self.decay.distance(velocity: speed, at: min(elapsed, impact))
    velocity = Self.decay.velocity(from: speed, at: min(elapsed, impact))
    if elapsed >= impact {
      spring(to: edge, with: .bounce)
      advance(by: elapsed - impact)
    } else if velocity == 0 {
      jump(to: offset)
    } else {
      phase = .coasting(from: start, velocity: speed, elapsed: elapsed)
    }
  }

  private mutating func spring(to target: Double, with timing: Timing) {
    var spring: Animated<Double> = Animated(offset, tolerance: 0.1)
    spring.animate(to: target, with: timing, velocity: velocity)
    phase = spring.isSettled ? .resting : .springing(spring)
  }
}
