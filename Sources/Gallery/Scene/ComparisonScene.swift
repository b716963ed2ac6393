import Layout
import Model

/// What stands around the compared pictures: their names and ratings, a line under the active one,
/// and the bars.
struct ComparisonScene {
  let comparison: Comparison
  let snapshot: Snapshot
  /// For each pane, the part of the window that its picture covers.
  let frames: [Rect]
  let topButtons: [Button]
  let ratingBar: ButtonBar?
  let buttonScene: ButtonScene
  let window: Size

  private var theme: Theme { buttonScene.theme }

  func drawables(opacity: Double) -> [Drawable] {
    guard opacity > 0 else { return [] }
    let title: Rect = Button.titleRoom(between: topButtons, in: window)
    return frames.indices.flatMap { drawables(ofPane: $0, opacity: opacity) }
      + [
        .label(
          Label(
            snapshot.attributes.markedCount > 0 ? "Compare · \(snapshot.allMarkedText)" : "Compare",
            .headline, theme.text.opacity(opacity), in: title))
      ]
      + topButtons.flatMap { buttonScene.drawables(of: $0, opacity: opacity) }
      + (ratingBar.map { buttonScene.drawables(of: $0, opacity: opacity) } ?? [])
  }

  private func drawables(ofPane place: Int, opacity: Double) -> [Drawable] {
    let (index, frame, isActive) = (
      comparison.panes[place], frames[place], place == comparison.active
    )
    let rating: Int = snapshot.judgement(index).rating
    // Widths go in steps, so that a zoom doesn't set the text anew on every frame.
    let width: Double = max(96, ((frame.width - 16) / 32).rounded(.down) * 32)
    let line = Rect(
      x: frame.center.x - width / 2, y: frame.maxY + 4, width: width,
      height: Comparison.captionHeight - 6)
    let ink: Color = (isActive ? theme.text : theme.secondaryText).opacity(opacity)
    var drawables: [Drawable] = [
      .fill(
        Shape(Rect(x: frame.x, y: frame.maxY, width: frame.width, height: 3)),
        theme.accent.opacity(isActive ? opacity : 0)),
      .label(
        Label(
          snapshot[index].name, isActive ? .captionTitle : .subhead, ink, in: line,
          isCentered: true, keepsEnd: true)),
    ]
    drawables += RatingTag(rating: rating, corner: Point(x: frame.x + 8, y: frame.maxY - 28))
      .drawables(opacity: opacity)
    guard snapshot.isMarked(index) else { return drawables }
    return drawables
      + buttonScene.markDrawables(
        at: Point(x: frame.maxX - 20, y: frame.y + 20), isOn: true, ring: .white, opacity: opacity)
  }
}
