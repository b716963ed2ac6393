import Layout
import Model

/// One frame: what to draw, back to front, in points.
package struct Scene {
  package var ground: Color
  package var drawables: [Drawable]
}

/// A rectangle with rounded corners, turned clockwise about its centre by some radians.
package struct Shape {
  package var frame: Rect
  package var radius: Double
  package var angle: Double

  package init(_ frame: Rect, radius: Double = 0, angle: Double = 0) {
    self.frame = frame
    self.radius = radius
    self.angle = angle
  }

  /// The same outline, as the pixels of a picture that is turned by so many quarters see it.
  package func beneath(turns: Int) -> Shape {
    Shape(
      Rect(center: frame.center, size: frame.size.turned(by: turns)), radius: radius,
      angle: angle + Double(turns) * .pi / 2)
  }

  init(capsule frame: Rect) { self.init(frame, radius: min(frame.width, frame.height) / 2) }
}

package enum Icon: Hashable, CaseIterable, Sendable {
  case back, close, more, search, sort, trash, check, circle, play, folder, warning, pictures
  case grid, mosaic, resume, pause, sound, muted, live
  case star, filledStar, heart, filledHeart, reject, rotate, copy, move, openWith, compare, swap,
    up, restore, forward
  case send, info, rotateRight, turnLeft, turnRight, width, fullscreen, keys, select, link, run
}

/// A picture that aspect-fills a shape, from the best pixels there are so far.
package struct PictureLayer {
  package var id: AssetID
  package var shape: Shape
  package var opacity: Double = 1
  /// Drawn until there are pixels.
  package var placeholder: Color
  /// False for a cell at rest, which never needs more than its thumbnail.
  package var usesFullPicture: Bool = false
  /// Whether clear parts show a checkerboard, or what lies behind.
  package var showsTransparency: Bool = true
  /// Clockwise quarters by which the pixels are turned within the shape.
  package var turns: Int = 0
  /// The colour of a hairline around it, where its own edge is too pale to show.
  package var edge: Color?
}

package enum Drawable {
  case fill(Shape, Color)
  /// A fill that is strongest at its foot, and fades to nothing at its top.
  case shade(Shape, Color)
  /// A line just inside a shape that has this size when at rest.
  case ring(Shape, restingSize: Size, Color)
  case picture(PictureLayer)
  /// A blurred, dimmed copy of a picture. It leaves out the part that the picture itself will cover.
  case surround(PictureLayer, around: Rect?)
  /// Rows of the wall, stretched onto a frame.
  case band(WallBand, Rect)
  /// Of a picture's red, green and blue.
  case histogram(AssetID, Rect)
  case label(Label)
  case icon(Icon, Rect, Color)
  /// Content laid out at `size`, then stretched onto a shape and clipped by it.
  case group(Shape, size: Size, opacity: Double, [Drawable])
  /// Content on a ground of its own that covers the window, blended as one picture. Layers don't nest.
  case layer(ground: Color, opacity: Double, [Drawable])
}

extension [Drawable] {
  /// Those that lie in no group.
  var pictures: [AssetID] {
    compactMap { if case .picture(let layer) = $0 { layer.id } else { nil } }
  }
}
