import CSDL2
import Layout

/// How the gallery's points lie on the screen, and whether its window has the keyboard.
struct Placement: Equatable {
  /// In SDL's window units. Wayland keeps that from its clients.
  var origin: Point = .zero
  /// Before the rotation.
  var points: Size
  var unitsPerPoint: Double
  var rotation: Rotation
  var isActive: Bool

  /// In SDL's window units, from the window's top left.
  func place(_ frame: Rect) -> Rect {
    Rect(
      center: rotation.toWindow(frame.center, window: points) * unitsPerPoint,
      size: rotation.turn(frame.size) * unitsPerPoint)
  }
}

extension Placement {
  init(of window: Window) {
    var (x, y): (Int32, Int32) = (0, 0)
    if window.video.driver == "x11" { SDL_GetWindowPosition(window.handle, &x, &y) }
    let hasKeys: Bool = SDL_GetWindowFlags(window.handle) & SDL_WINDOW_INPUT_FOCUS.rawValue != 0
    self.init(
      origin: Point(x: Double(x), y: Double(y)), points: window.points,
      unitsPerPoint: window.unitsPerPoint, rotation: window.rotation,
      isActive: hasKeys || !window.video.isVisible)
  }
}
