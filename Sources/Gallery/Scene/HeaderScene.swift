import Layout
import Model

/// The bar above the grid.
struct HeaderScene {
  let snapshot: Snapshot
  let summary: [String]
  /// Nil when the filter's field isn't showing.
  let filterText: String?
  let browsing: Browsing
  let indexingProgress: Double?
  let centersTitle: Bool
  let buttons: [Button]
  let buttonScene: ButtonScene
  let viewport: Viewport
  let measure: TextMeasure

  private var theme: Theme { buttonScene.theme }

  func drawables(opacity: Double) -> [Drawable] {
    let bar = Rect(x: 0, y: 0, width: viewport.size.width, height: CellStyle.headerHeight)
    let room: Rect = Button.titleRoom(between: buttons, in: viewport.size)
    var content: [Drawable] = [.fill(Shape(bar), theme.ground)]
    if browsing.isSelecting {
      content.append(.label(Label(snapshot.allMarkedText, .heading, theme.text, in: room)))
    } else if let text = filterText {
      content += fieldDrawables(text, in: room)
    } else if !centersTitle {
      content += titleDrawables(in: room)
    } else {
      let middle: Rect = Button.centered(room, in: viewport.size)
      let hairline: Double = 1 / viewport.scale
      let rule = Rect(x: 0, y: bar.maxY - hairline, width: bar.width, height: hairline)
      content += [
        .label(Label(snapshot.title, .headline, theme.text, in: middle, isCentered: true)),
        .fill(Shape(rule), theme.rule),
      ]
    }
    if let progress = indexingProgress {
      let line = Rect(x: 0, y: bar.maxY - 2, width: bar.width * progress, height: 2)
      content.append(.fill(Shape(line), theme.accent))
    }
    content += buttons.flatMap { buttonScene.drawables(of: $0) }
    return [.group(Shape(bar), size: bar.size, opacity: opacity, content)]
  }

  /// The summary stands beside the title, or under it where both wouldn't fit.
  private func titleDrawables(in room: Rect) -> [Drawable] {
    let titleWidth: Double = measure(snapshot.title, .heading, 4000).width + 1
    var (title, beside): (Rect, Rect) = (room, room)
    guard titleWidth + 10 + measure(summary.dotted, .subhead, 4000).width < room.width else {
      (title.y, beside.y) = (-9, 11)
      let line: String = summary.dotted(fitting: room.width, style: .caption, measure: measure)
      return [
        .label(Label(snapshot.title, .headline, theme.text, in: title)),
        .label(Label(line, .caption, theme.secondaryText, in: beside)),
      ]
    }
    // The smaller text sits lower, to share the title's baseline.
    beside = Rect(
      x: room.x + titleWidth + 10, y: 2, width: room.width - titleWidth - 9, height: room.height)
    return [
      .label(Label(snapshot.title, .heading, theme.text, in: title)),
      .label(Label(summary.dotted, .subhead, theme.secondaryText, in: beside)),
    ]
  }

  private func fieldDrawables(_ text: String, in room: Rect) -> [Drawable] {
    let field = Rect(x: room.x, y: 10, width: min(room.width, 420), height: 36)
    let line = Rect(
      x: field.x + 36, y: field.y, width: field.width - 48, height: field.height)
    let count = Rect(
      x: field.maxX + 14, y: 0, width: room.maxX - field.maxX - 14, height: room.height)
    return [
      .fill(Shape(field, radius: 10), theme.well),
      .icon(
        .search, Rect(x: field.x + 10, y: field.y + 9, width: 18, height: 18), theme.secondaryText),
      .label(
        Label(count.width > 90 ? summary.dotted : "", .subhead, theme.secondaryText, in: count)),
    ]
      + TypedLine(text: text, prompt: "Search", frame: line).drawables(
        hasCaret: browsing.typing != nil, theme: theme, measure: measure)
  }
}
