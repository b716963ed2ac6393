import Layout

/// What the user does, before it is known what it is for.
enum UserEvent {
  case command(Command)
  case action(Int)
  case text(String)
  case wheel(Point, at: Point, zooms: Bool)
  case hover(Point)
  case markingClick(Point, extends: Bool)
  /// The first finger comes down. The layer that takes it has the whole touch.
  case touch(Point)
  /// The same on a trackpad, with the mouse at a point. It moves things, and never presses them.
  case swipe(Point)
  case menuClick(Point)
}

/// One level of what is on the screen, as input sees it.
protocol InputLayer: Sendable {
  /// Returns false to pass the event on to the layer beneath.
  func take(_ event: UserEvent, in gallery: inout Gallery) -> Bool
}

extension Gallery {
  /// From the top.
  private static let layers: [any InputLayer] = [
    QuestionLayer(), MenuLayer(), ChooserLayer(), NoticeLayer(), PanelLayer(), ControlsLayer(),
    ModeLayer(),
  ]

  /// Every kind of input goes down the same stack, until a layer takes it.
  mutating func dispatch(_ event: UserEvent) {
    for layer in Self.layers where layer.take(event, in: &self) { return }
  }

  /// For an event that overrules any finger that is down.
  mutating func interrupt(with event: UserEvent) {
    route(recognizer.cancel())
    noteActivity()
    isInTouchUse = false
    controls.hover.dismissTip()
    dispatch(event)
  }

  /// Gives a touch to the button that it is on, if any, and keeps a click from what lies beneath.
  mutating func offer(_ event: UserEvent, to buttons: (Gallery) -> [Button]) -> Bool {
    switch event {
    case .touch(let point):
      let spot: Point = Button.aim(at: point, in: viewport.size)
      guard let button = buttons(self).first(where: { $0.frame.contains(spot) }) else {
        return false
      }
      let destroys: Bool = button.command.entry.traits.contains(.destroys)
      touch =
        isStray(onControlAt: button.frame, destroys: destroys)
        ? .unclaimed : .button(button, isInside: true)
      return true
    case .markingClick(let point, _): return buttons(self).contains { $0.frame.contains(point) }
    case .command, .action, .text, .wheel, .hover, .swipe, .menuClick: return false
    }
  }
}
