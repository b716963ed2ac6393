import Layout

/// The mouse with no button down.
extension Gallery {
  /// Those at the sides of the open picture, while a mouse has brought them up.
  var arrows: [Button] { controls.hover.arrows.isShown ? placedArrows : [] }

  /// Both stay at the ends of the collection, where a click too many would else close the picture.
  var placedArrows: [Button] {
    guard showsFilmstrip else { return [] }
    let size = Size(width: 64, height: 96)
    return [
      (Command.previous, Icon.back, size.width / 2),
      (.next, .forward, stage.width - size.width / 2),
    ]
    .map {
      Button(
        command: $0, look: .disc($1),
        frame: Rect(center: Point(x: $2, y: stage.center.y), size: size))
    }
  }

  /// The tip of the button that the mouse is on, or was last on. One with words on it needs none.
  var tip: Tip? {
    guard let button = controls.hover.button else { return nil }
    let command: Command = button.command
    switch button.look {
    case .pill, .link: return nil
    // These undo the command that they stand for, as Escape does.
    case .icon(.close) where command == .select || command == .onlyMarked:
      return Tip(title: "Done", key: settings.keys(of: .back).first, target: button.frame)
    case .icon, .mark, .disc, .toggle, .labelled, .badge:
      // The guide's words for the arrow keys are those of the grid.
      let keyed: Command = command == .previous ? .left : command == .next ? .right : command
      return Tip(
        title: command.entry.offer?.item(self)?.title ?? command.entry.title,
        key: (settings.keys(of: keyed) + settings.keys(of: command)).first, target: button.frame)
    }
  }

  mutating func hover(at point: Point) {
    dispatch(.hover(point))
    guard !settings.isKiosk else { return }
    controls.hover.move(onto: button(hoveredAt: point))
  }

  /// It has left the window, or a finger has taken over.
  mutating func loseMouse() {
    controls.hover.move(onto: nil)
    controls.hover.arrows.set(shown: false)
  }

  /// Buttons come, go and change under a resting mouse, and stay for as long as it is on one.
  mutating func followHover() {
    if !controls.bars.isShown { controls.hover.arrows.set(shown: false) }
    guard controls.hover.isOnButton, let frame = controls.hover.button?.frame else { return }
    let button: Button? = button(hoveredAt: frame.center)
    controls.hover.move(onto: button?.frame == frame ? button : nil)
    controls.keepBars()
  }

  private func button(hoveredAt point: Point) -> Button? {
    guard !overlays.isModal, overlays.openPanel?.frame.contains(point) != true else { return nil }
    return buttons.first { $0.frame.contains(point) }
  }
}
