import Layout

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

extension Size {
  /// Whether a window of this size is as narrow as a phone.
  var isCompact: Bool { width < 600 }
}
