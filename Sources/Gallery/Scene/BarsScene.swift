import Layout
import Model

/// The bars above and below the open picture. They are solid, so that nothing tints the picture
/// and nothing shows through their text.
struct BarsScene {
  let cells: CellScene
  let buttonScene: ButtonScene
  let viewport: Viewport

  private var snapshot: Snapshot { cells.snapshot }
  private var theme: Theme { cells.theme }
  private var window: Size { viewport.size }

  func top(_ title: ViewerTitle, buttons: [Button], opacity: Double) -> [Drawable] {
    let bar = Rect(x: 0, y: 0, width: window.width, height: CellStyle.headerHeight)
    let line = Rect(x: title.room.x, y: 9, width: title.room.width, height: 20)
    return ground(of: bar, ruleY: bar.maxY - 1 / viewport.scale, opacity: opacity) + [
      .label(
        Label(
          title.main, title.style, theme.text.opacity(opacity), in: line,
          isCentered: title.isCentered, keepsEnd: true)),
      .label(
        Label(
          title.detail, .caption, theme.secondaryText.opacity(opacity),
          in: line.offset(by: Point(x: 0, y: 19)), isCentered: title.isCentered, keepsEnd: true)),
    ] + buttons.flatMap { buttonScene.drawables(of: $0, opacity: opacity) }
  }

  func bottom(_ toolbar: Toolbar, buttons: [Button], filmstrip: Filmstrip?, opacity: Double)
    -> [Drawable]
  {
    guard opacity > 0 else { return [] }
    var drawables: [Drawable] = ground(of: toolbar.frame, ruleY: toolbar.frame.y, opacity: opacity)
    if let filmstrip {
      for index in filmstrip.indices(in: window) {
        let frame: Rect = filmstrip.frame(of: index, in: window)
        let strength: Double = opacity * Filmstrip.opacity(ofThumbnailAt: frame, in: window)
        if strength > 0 { addThumbnail(of: index, in: frame, opacity: strength, to: &drawables) }
      }
    }
    return drawables + buttons.flatMap { buttonScene.drawables(of: $0, opacity: opacity) }
  }

  private func ground(of bar: Rect, ruleY: Double, opacity: Double) -> [Drawable] {
    let rule = Rect(x: 0, y: ruleY, width: bar.width, height: 1 / viewport.scale)
    return [
      .fill(Shape(bar), theme.bar.opacity(opacity)),
      .fill(Shape(rule), theme.rule.opacity(opacity)),
    ]
  }

  private func addThumbnail(
    of index: Int, in frame: Rect, opacity: Double, to drawables: inout [Drawable]
  ) {
    let (shape, judgement) = (Shape(frame, radius: 4), snapshot.judgement(index))
    if let failure = cells.failure(of: index) {
      drawables += cells.failureDrawables(failure, of: index, in: shape, opacity: opacity)
    } else {
      drawables.append(
        .picture(
          PictureLayer(
            id: snapshot.ids[index], shape: shape, opacity: opacity, placeholder: theme.well,
            showsTransparency: snapshot.style.hasBacking, turns: judgement.turns,
            edge: cells.pictureEdge)))
    }
    if judgement.rating == Judgement.rejected {
      drawables.append(.fill(shape, theme.backdrop.opacity(0.65 * opacity)))
    }
    let corner = Point(x: frame.x + 1, y: frame.maxY - 16)
    drawables += RatingTag(rating: judgement.rating, corner: corner, height: 15)
      .drawables(opacity: opacity)
  }
}
