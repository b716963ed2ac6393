import Layout
import Model

/// What touches the screen. The mouse, with its left button down, is one more finger.
package enum Pointer: Hashable {
  case finger(Int)
  case mouse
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
  case mouseLeft
  /// The right button.
  case menuClick(Point)
  /// Notches to the right and away from the user, with the mouse at a point.
  case wheel(Point, at: Point, zooms: Bool)
  /// With the mouse at a point.
  case trackpad(TrackpadEvent, at: Point)
  case command(Command)
  case assist(Assistance)
  /// One of the user's own commands, by its place among them.
  case action(Int)
  /// Characters for the filter.
  case typed(String)
  /// Any key, even one that means nothing.
  case keyLifted
  /// Fingers that are down will never be seen to lift.
  case lostFocus
  case resized(Viewport, animated: Bool)
  case learned(AssetID, PhotoFacts)
  case update(Update)
  case played(ClipProgress)
  /// To that time of the open clip, in seconds.
  case seek(Double)
  /// The wall clock has come to another minute.
  case clock(LocalTime)
  /// The desktop has gone dark or light.
  case appearance(Appearance)
}

/// What two fingers do on a trackpad. Each run of these stops with `lifted` or `cancelled`.
package enum TrackpadEvent: Equatable {
  /// They have come down and not moved, which stops a fling.
  case rested
  /// The points by which the content is to move, to the right and down. With ctrl it `zooms`.
  case scrolled(by: Point, zooms: Bool)
  /// Since the last event: the factor of their spread, radians clockwise, and their centre's points.
  case pinched(scale: Double, twist: Double, by: Point)
  case lifted
  case cancelled
}

/// What the gallery asks of the program around it.
package enum Effect: Equatable {
  case quit
  case toggleFullscreen
  case reloadFailedPictures
  case copyPaths([Location])
  case request(Request)
}
