import Layout
import Model
import Posix

/// What a chooser's sheet holds, laid out in the window.
struct ChooserScene {
  let chooser: Chooser
  let buttonScene: ButtonScene
  let measure: TextMeasure

  private var theme: Theme { buttonScene.theme }

  var drawables: [Drawable] {
    let (frame, list) = (chooser.frame, chooser.list)
    let left: Double = chooser.folder == nil || chooser.newName != nil ? 18 : 54
    let head = Rect(
      x: frame.x + left, y: frame.y + 8, width: frame.width - left - 54, height: Button.side)
    let message = Rect(center: list.center, size: Size(width: list.width - 48, height: 80))
    return lines(chooser.title, .headline, over: chooser.subtitle, in: head)
      + [
        .label(
          Label(
            chooser.message ?? "", .body, theme.secondaryText, in: message, isCentered: true,
            maximumLines: 3)),
        .group(Shape(list), size: list.size, opacity: 1, rowDrawables),
      ] + (chooser.newName.map(fieldDrawables) ?? [])
      + chooser.buttons.flatMap { buttonScene.drawables(of: $0) }
  }

  /// From the list's top left.
  private var rowDrawables: [Drawable] {
    let (rows, first) = (chooser.rows, Int(max(0, chooser.scroller.offset) / Chooser.rowHeight))
    let shown: Range<Int> = (first..<first + Int(chooser.list.height / Chooser.rowHeight) + 2)
      .clamped(to: rows.indices)
    return shown.flatMap { (index: Int) -> [Drawable] in
      let row: Rect = chooser.row(index).offset(by: chooser.list.origin * -1)
      let icon: Icon =
        switch rows[index].target {
        case .folder(let path): path == chooser.folder?.parent ? .up : .folder
        case .application: .openWith
        case .trashed: .restore
        case .search: .search
        }
      let words = Rect(x: 54, y: row.y + 4, width: row.width - 70, height: Button.side)
      return [
        .fill(
          Shape(row.inset(by: 3), radius: 10),
          theme.text.opacity(index == chooser.highlight ? 0.12 : 0)),
        .icon(icon, Rect(x: 17, y: row.center.y - 11, width: 22, height: 22), theme.accent),
      ]
        + lines(
          rows[index].title, .body, over: rows[index].detail.isEmpty ? nil : rows[index].detail,
          in: words)
    }
  }

  private func lines(_ title: String, _ style: TextStyle, over detail: String?, in frame: Rect)
    -> [Drawable]
  {
    guard let detail else {
      return [.label(Label(title, style, theme.text, in: frame, keepsEnd: true))]
    }
    return [
      .label(
        Label(title, style, theme.text, in: frame.offset(by: Point(x: 0, y: -9)), keepsEnd: true)),
      .label(
        Label(
          detail, .caption, theme.secondaryText, in: frame.offset(by: Point(x: 0, y: 11)),
          keepsEnd: true)),
    ]
  }

  private func fieldDrawables(_ text: String) -> [Drawable] {
    let line = Rect(
      x: chooser.field.x + 12, y: chooser.field.y, width: chooser.field.width - 24,
      height: chooser.field.height)
    return [.fill(Shape(chooser.field, radius: 10), theme.well)]
      + TypedLine(text: text, prompt: Chooser.usualName, frame: line).drawables(
        hasCaret: true, theme: theme, measure: measure)
  }
}
