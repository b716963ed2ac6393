import Layout

/// What a resting mouse brings up: a button's highlight and tip, and the viewer's arrows.
struct Hover {
  /// Seconds on a button before its tip shows.
  private static let tipDelay: Double = 0.6

  var arrows: Fader = Fader()
  /// The button that it is on, or was last on while that fades.
  private(set) var button: Button?
  private(set) var highlight: Fader = Fader()
  private(set) var tip: Fader = Fader()

  var isOnButton: Bool { highlight.isShown }
  var isAnimating: Bool { arrows.isFading || highlight.isFading || tip.isFading }

  /// Once one tip is up, its neighbours' show at once.
  mutating func move(onto new: Button?) {
    guard let new else {
      highlight.set(shown: false)
      return dismissTip()
    }
    defer { button = new }
    guard !isOnButton || new.frame != button?.frame else { return }
    highlight = Fader()
    highlight.set(shown: true)
    guard !tip.isShown else { return }
    tip = Fader()
    tip.set(shown: true, after: Self.tipDelay)
  }

  mutating func dismissTip() { tip.set(shown: false) }

  mutating func advance(by seconds: Double) {
    arrows.advance(by: seconds)
    highlight.advance(by: seconds)
    tip.advance(by: seconds)
  }
}
