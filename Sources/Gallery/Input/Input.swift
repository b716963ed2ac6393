import Layout
import Model

/// The window: its size in points, and how many pixels a point covers.
package struct Viewport: Equatable {
  package var size: Size
  package var scale: Double

  package init(size: Size, scale: Double = 1) {
    self.size = Size(width: max(1, size.width), height: max(1, size.height))
    self.scale = scale
  }

  package var frame: Rect { Rect(size: size) }
}

/// What touches the screen. The mouse, with its left button down, is one more finger.
package enum Pointer: Hashable {
  case finger(Int)
  case mouse
}

/// How a new catalog follows from the one before.
package enum CatalogChange {
  case rearranged(Renumbering)
  case enteredFolder
  /// With the index of the folder that was left.
  case wentUp(from: Int?)
  case replaced(start: Int?, inViewer: Bool)
}

/// Everything that can happen to the gallery. Positions are points from the window's top left.
package enum Input {
  case down(Pointer, Point)
  case move(Pointer, Point)
  case up(Pointer)
  /// A click with ctrl, or with shift if it `extends`.
  case markingClick(Point, extends: Bool)
  /// The mouse moved with no button down.
  case hover(Point)
  /// Notches to the right and away from the user, with the mouse at a point.
  case wheel(Point, at: Point, zooms: Bool)
  case command(Command)
  /// Characters for the filter.
  case typed(String)
  /// Fingers that are down will never be seen to lift.
  case lostFocus
  case resized(Viewport, animated: Bool)
  case learned(Int, PhotoFacts)
  case catalog(Catalog, CatalogChange)
  case marks(Set<Int>)
  /// From 0 to 1, or nil when the dates have all been read.
  case indexing(Double?)
  case notice(Notice)
  /// Pictures came back from the trash, and this is the first.
  case restored(Int)
  /// For the info panel.
  case details([PanelRow])
}

/// What the gallery asks of the program around it.
package enum Effect: Equatable {
  case quit
  case toggleFullscreen
  /// Load again whatever has failed.
  case retry
  case mark([Int], Bool)
  case trash([Int])
  case undo
  case sort(Catalog.Order?, reversed: Bool)
  case filter(String)
  case showOnlyMarked(Bool)
  case enterFolder(Int)
  case goUp
  /// Draw a new random order that doesn't begin with this picture.
  case reshuffle(after: Int)
  case copyPaths([Int])
  /// Run one of the user's commands on the marked pictures, or else on this one.
  case runAction(Int, orOn: Int?)
}
