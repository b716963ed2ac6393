import Model

/// What the library remembers of how it was left.
package struct Bookmark: Equatable {
  package enum Zoom: Equatable {
    case natural
    /// Points.
    case columnWidth(Double)
    /// The whole collection in the window.
    case whole
  }

  package struct Place: Equatable {
    /// The first picture in view.
    package var picture: Location
    /// Where its top is in the window, in points.
    package var y: Double

    package init(picture: Location, y: Double) {
      self.picture = picture
      self.y = y
    }
  }

  /// Nil is the newest pictures, whichever those are by then.
  package var place: Place?
  package var zoom: Zoom = .natural
  package var isMosaic: Bool = false

  package init() {}
}
