import Animation

/// Runs a gallery in fixed steps of 1/120 s, and shows it at any moment between two of them.
package struct Simulation {
  /// Seconds since the start.
  package private(set) var time: Double = 0
  /// The gallery at the last step or input. Draw `present`, not this.
  package private(set) var gallery: Gallery
  private var clock: FixedStepClock = FixedStepClock()
  /// Seconds of the current step that the gallery has had already, because an input fell in it.
  private var applied: Double = 0

  package init(_ gallery: Gallery) { self.gallery = gallery }

  /// The gallery now, interpolated between the last step and the next along the springs' own
  /// curves. What a finger holds has no curve, so it is drawn where the finger last was.
  package var present: Gallery {
    var present: Gallery = gallery
    if clock.remainder > applied { present.advance(by: clock.remainder - applied) }
    return present
  }

  /// Whether the window will look different after so many seconds.
  package func changes(within seconds: Double) -> Bool {
    gallery.isAnimating || gallery.isDrifting || gallery.deadline.map { $0 <= seconds } == true
  }

  /// Lets time pass. Motion catches up by a quarter of a second at most; rest takes no steps.
  package mutating func advance(by seconds: Double) {
    time += seconds
    var left: Double = seconds
    while left > 0 && !gallery.isAnimating {
      let rest: Double = min(left, gallery.deadline ?? left)
      gallery.advance(by: rest)
      left -= rest
      (clock, applied) = (FixedStepClock(), 0)
    }
    for _ in 0..<clock.advance(by: left) {
      gallery.advance(by: clock.step - applied)
      applied = 0
    }
  }

  /// Input acts on what is on the screen, so it splits the step in which it falls.
  package mutating func handle(_ input: Input) {
    if clock.remainder > applied { gallery.advance(by: clock.remainder - applied) }
    applied = clock.remainder
    gallery.handle(input, at: time)
  }

  package mutating func takeEffects() -> [Effect] { gallery.takeEffects() }
}
