import Animation

/// The opacity of something that fades in and out, now or after a delay.
struct Fader {
  private var level: Animated<Double>
  private var delay: Countdown = Countdown()
  private var showsAfterDelay: Bool = false

  init(timing: Timing = .fade) { level = Animated(0, timing: timing) }

  var opacity: Double { level.value.clamped(to: 0...1) }
  var isShown: Bool { level.target == 1 }
  var isFading: Bool { !level.isSettled }
  /// Seconds until a delayed fade starts.
  var deadline: Double? { delay.remaining }

  /// Starts to fade, and calls off any delayed fade.
  mutating func set(shown: Bool) {
    delay.remaining = nil
    if shown != isShown { level.animate(to: shown ? 1 : 0) }
  }

  mutating func set(shown: Bool, after seconds: Double) {
    delay.remaining = seconds
    showsAfterDelay = shown
  }

  /// With no fade.
  mutating func show() { level.jump(to: 1) }

  mutating func show(for seconds: Double) {
    set(shown: true)
    set(shown: false, after: seconds)
  }

  mutating func advance(by seconds: Double) {
    level.advance(by: seconds)
    if delay.advance(by: seconds) { set(shown: showsAfterDelay) }
  }
}
