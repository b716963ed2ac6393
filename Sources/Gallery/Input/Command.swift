/// What a key or a button asks for.
package enum Command: Equatable {
  case left, right, up, down, panLeft, panRight
  case open, back, next, previous, first, last, pageUp, pageDown
  case zoomIn, zoomOut, fit, actualPixels, turnLeft, turnRight
  case retry, fullscreen, quit
  case mark, markAll, unmarkAll, select, trash, trashUnmarked, undo, copyPath
  /// One of the user's own commands, by its place among them.
  case action(Int)
  case filter, clearFilter, onlyMarked, reverse, goUp
  case sort(Catalog.Order)
  case menu, sortMenu, info, help, slideshow

  /// Whether it changes or reveals files, or leaves the gallery. A kiosk refuses those.
  var needsTrust: Bool {
    switch self {
    case .mark, .markAll, .unmarkAll, .select, .onlyMarked, .trash, .trashUnmarked, .undo,
      .copyPath, .action, .fullscreen, .quit:
      true
    default: false
    }
  }
}
