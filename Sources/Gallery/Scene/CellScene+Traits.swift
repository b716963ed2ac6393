import Layout
import Model

/// What a cell shows of its shot's kind: a video's length, and the marks of live and raw photos.
/// And its rating.
extension CellScene {
  /// Points on the side of the smallest cell that has room for them.
  private static let leastSide: Double = 64

  func addTraits(_ traits: ShotTraits, at pose: Pose, to parts: inout [Drawable]) {
    let frame: Rect = pose.frame.inset(by: pose.radius / 3)
    let opacity: Double = pose.trimOpacity
    guard opacity > 0, min(frame.width, frame.height) >= Self.leastSide else { return }
    let (ink, ground): (Color, Color) = (.white.opacity(opacity), .black.opacity(0.45 * opacity))
    // Widths go by the letters, so that no text is measured on a frame.
    func tag(_ text: String, letterWidth: Double, at place: (Double) -> Point) {
      let width: Double = (11 + letterWidth * Double(text.utf8.count)).rounded()
      let area = Rect(origin: place(width), size: Size(width: width, height: 20))
      parts += Label(text, .badge, ink, in: area, isCentered: true).onCapsule(ground)
    }
    var x: Double = frame.x + 5
    if traits.kind == .live {
      let disc = Rect(x: x, y: frame.y + 5, width: 20, height: 20)
      parts += [.fill(Shape(capsule: disc), ground), .icon(.live, disc.inset(by: 2), ink)]
      x += 24
    }
    if let text = traits.rawText {
      tag(text, letterWidth: 9.4) { _ in Point(x: x, y: frame.y + 5) }
    }
    if let text = traits.duration?.durationText {
      tag(text, letterWidth: 7) { Point(x: frame.maxX - 5 - $0, y: frame.maxY - 25) }
    }
  }

  /// A rejected shot is dimmed, and less so when it is open, where it may be judged again.
  func addRating(_ rating: Int, at pose: Pose, to parts: inout [Drawable]) {
    if rating == Judgement.rejected {
      let strength: Double = 0.65 - 0.3 * pose.lift.clamped(to: 0...1)
      parts.append(.fill(pose.shape, theme.backdrop.opacity(strength * pose.opacity)))
    }
    let frame: Rect = pose.frame.inset(by: pose.radius / 3)
    let opacity: Double = pose.trimOpacity
    guard opacity > 0, min(frame.width, frame.height) >= RatingTag.leastCellSide else { return }
    // A row's title is at its foot.
    let corner = Point(x: frame.x + 5, y: grid.style == .row ? frame.y + 30 : frame.maxY - 25)
    parts += RatingTag(rating: rating, corner: corner).drawables(opacity: opacity)
  }
}
