import Layout
import Model

/// Does for a screen reader what a finger or a key would do. It may be late, so what it names must
/// still be in the outline, and be enabled there.
extension Gallery {
  mutating func assist(_ assistance: Assistance) {
    switch assistance {
    case .attend: break
    case .focus(let id): if reach(id)?.isFocusable == true { _ = moveFocus(to: id) }
    case .perform(let command, let id):
      guard reach(id)?.actions.contains(command) == true, moveFocus(to: id) else { return }
      perform(command, on: id)
    }
  }

  private mutating func reach(_ id: Accessible.ID) -> Accessible? {
    route(recognizer.cancel())
    noteActivity()
    return outline[id].flatMap { $0.isEnabled ? $0 : nil }
  }

  /// Returns false if a key would then act on something else.
  private mutating func moveFocus(to id: Accessible.ID) -> Bool {
    switch id {
    case .cell(let asset):
      guard let index = snapshot.index(of: asset) else { return false }
      finishGridZoom()
      (browsing.typing, placeBeforeSearch) = (nil, nil)
      grid.scroller.glide(to: grid.offset(revealing: index, from: grid.scroller.destination))
      if settings.reducesMotion { grid.scroller.jump(to: grid.scroller.destination) }
      grid.setFocus(index, showing: true)
      return grid.focusInView == index
    case .pane(let asset): snapshot.index(of: asset).map { showInPane($0) }
    case .row(let place, _, in: .menu): overlays.menu?.highlight = place
    case .row(let place, _, in: .chooser): overlays.chooser?.highlight = place
    case .search: dispatch(.command(.filter))
    default: break
    }
    return true
  }

  private mutating func perform(_ command: Command, on id: Accessible.ID) {
    switch id {
    case .search: break
    case .row(let place, _, in: .chips):
      touch = .chips(pressed: place)
      route([.tapped(controls.chips.frame(of: place).center, isSecond: false)])
    case .row: dispatch(.command(.open))
    // As under a finger, a button is no key for the search or the panel, unless it stands for one.
    case .button where !overlays.isModal: perform(command)
    default: dispatch(.command(command))
    }
  }
}
