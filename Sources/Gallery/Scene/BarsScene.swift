import Layout
import Model

/// What floats over the open picture: its name, the buttons and the filmstrip.
struct BarsScene {
  let cells: CellScene
  let buttonScene: ButtonScene
  let buttons: [Button]
  /// Nil where there is none to show.
  let filmstrip: Filmstrip?
  let window: Size
  /// From 0 to 1, as the viewer comes in.
  let presence: Double

  private var snapshot: Snapshot { cells.snapshot }
  private var theme: Theme { cells.theme }

  /// `level` is the opacity of the bars themselves.
  func drawables(for index: Int, level: Double, showsMark: Bool) -> [Drawable] {
    var drawables: [Drawable] = []
    let opacity: Double = level * presence
    // A mark shows with the bars away too, in the place of its button.
    if snapshot.isMarked(index) && showsMark {
      let center: Point = Button.slot(-2, in: window).center
      drawables += buttonScene.markDrawables(
        at: center, isOn: true, ring: .white, opacity: presence)
    }
    guard opacity > 0 else { return drawables }
    let top = Rect(x: 0, y: 0, width: window.width, height: 116)

    drawables.append(
      .shade(Shape(top), theme.backdrop.opacity(theme.shadeStrength * opacity), fromTop: true))
    drawables += nameDrawables(
      of: index, in: Button.titleRoom(between: buttons, in: window), opacity: opacity)
    drawables += buttons.flatMap { buttonScene.drawables(of: $0, opacity: opacity) }
    if let filmstrip { drawables += self.drawables(of: filmstrip, opacity: opacity) }
    return drawables
  }

  /// Centred in a window that is wide enough, and otherwise beside the back button.
  private func nameDrawables(of index: Int, in room: Rect, opacity: Double) -> [Drawable] {
    let inset: Double = window.width - room.maxX
    let isCentered: Bool = window.width - 2 * inset >= 300
    var line = Rect(x: room.x, y: 9, width: room.width, height: 20)
    if isCentered { (line.x, line.width) = (inset, window.width - 2 * inset) }
    let color: Color = theme.text.opacity(opacity)
    let name: String = snapshot[index].name
    let marks: String = snapshot.attributes.markedCount > 0 ? " · \(snapshot.allMarkedText)" : ""
    let below: Rect = line.offset(by: Point(x: 0, y: 19))
    return [
      .label(Label(name, .headline, color, in: line, isCentered: isCentered, keepsEnd: true)),
      .label(
        Label(
          snapshot.positionText(of: index) + marks, .caption, color.opacity(0.8), in: below,
          isCentered: isCentered)),
    ]
  }

  private func drawables(of filmstrip: Filmstrip, opacity: Double) -> [Drawable] {

    let bottom = Rect(x: 0, y: window.height - 124, width: window.width, height: 124)
    let shade: Color = theme.backdrop.opacity(theme.shadeStrength * opacity)
    var drawables: [Drawable] = [.shade(Shape(bottom), shade, fromTop: false)]
    drawables.reserveCapacity(filmstrip.indices(in: window).count + 1)
    for index in filmstrip.indices(in: window) {
      let shape = Shape(filmstrip.frame(of: index, in: window), radius: 4)
      if let failure = cells.failure(of: index) {
        drawables += cells.failureDrawables(failure, of: index, in: shape, opacity: opacity)
      } else {
        drawables.append(
          .picture(
            PictureLayer(
              id: snapshot.ids[index], shape: shape, opacity: opacity, placeholder: theme.well,
              showsTransparency: snapshot.style.hasBacking, turns: snapshot.judgement(index).turns))
        )
      }
      let rating: Int = snapshot.judgement(index).rating
      if rating == Judgement.rejected {
        drawables.append(.fill(shape, theme.backdrop.opacity(0.65 * opacity)))
      }
      let corner = Point(x: shape.frame.x + 1, y: shape.frame.maxY - 16)
      drawables += RatingTag(rating: rating, corner: corner, height: 15).drawables(opacity: opacity)
    }
    return drawables
  }
}
