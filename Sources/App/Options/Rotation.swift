import Gallery
import Layout

/// How far the whole output is turned, in degrees clockwise.
enum Rotation: String, CaseIterable {
  case none = "0"
  case right = "90"
  case half = "180"
  case left = "270"

  var quarters: Int { Self.allCases.firstIndex(of: self) ?? 0 }

  /// From the window's sides to those that the gallery sees, and back.
  func turn(_ size: Size) -> Size { quarters.isMultiple(of: 2) ? size : size.turned }

  /// Where a point of the gallery is in a window of this size.
  func toWindow(_ point: Point, window: Size) -> Point {
    switch self {
    case .none: point
    case .right: Point(x: window.width - point.y, y: point.x)
    case .half: Point(x: window.width - point.x, y: window.height - point.y)
    case .left: Point(x: point.y, y: window.height - point.x)
    }
  }

  func toGallery(_ point: Point, window: Size) -> Point {
    Self.allCases[(4 - quarters) % 4].toWindow(point, window: turn(window))
  }

  /// A movement in the window, as the gallery sees it.
  func toGallery(shift: Point) -> Point { toGallery(shift, window: Size(width: 0, height: 0)) }
}
