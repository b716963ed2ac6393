/// What a key or a button asks for.
package enum Command: Equatable {
  case left, right, up, down, panLeft, panRight
  case open, back, next, previous, first, last, pageUp, pageDown
  case zoomIn, zoomOut, fit, actualPixels, turnLeft, turnRight
  case retry, fullscreen, quit
  case mark, markAll, unmarkAll, select, copyPath
  case trash, trashMarked, trashNewlyMarked, trashUnmarked, undo
  /// One of the user's own commands, by its place among them.
  case action(Int)
  case filter, clearFilter, onlyMarked, reverse, goUp
  case sort(Catalog.Order)
  case menu, sortMenu, info, help, slideshow

  /// Whether it marks, trashes or hands on pictures.
  var isCulling: Bool {
    switch self {
    case .mark, .markAll, .unmarkAll, .select, .copyPath, .action: true
    case .trash, .trashMarked, .trashNewlyMarked, .trashUnmarked, .undo: true
    default: false
    }
  }

  /// A kiosk refuses these.
  var needsTrust: Bool { isCulling || [.onlyMarked, .fullscreen, .quit].contains(self) }
}
