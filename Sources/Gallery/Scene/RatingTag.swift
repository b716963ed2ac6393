import Layout
import Model

/// A small capsule that tells a rating on any picture: a star and a number, a heart, or a cross.
struct RatingTag {
  /// Points on the side of the smallest cell that has room for one.
  static let leastCellSide: Double = 48

  let rating: Int
  /// Its top left.
  let corner: Point
  /// Points.
  var height: Double = 20

  func drawables(opacity: Double) -> [Drawable] {
    guard rating != 0 else { return [] }
    let hasNumber: Bool = rating > 0 && rating != Judgement.favourite
    let frame = Rect(
      origin: corner, size: Size(width: height + (hasNumber ? 11 : 0), height: height))
    let icon: Icon = hasNumber ? .filledStar : rating > 0 ? .filledHeart : .close
    let square = Rect(origin: corner, size: Size(width: height, height: height))
    let ink: Color = .white.opacity(opacity)
    var drawables: [Drawable] = [
      .fill(Shape(capsule: frame), .black.opacity(0.5 * opacity)),
      .icon(icon, square.inset(by: (height / 5).rounded(.down)), ink),
    ]
    let number = Rect(x: square.maxX - 5, y: frame.y, width: 14, height: height)
    if hasNumber {
      drawables.append(.label(Label("\(rating)", .badge, ink, in: number, isCentered: true)))
    }
    return drawables
  }
}
