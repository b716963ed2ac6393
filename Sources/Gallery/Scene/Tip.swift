import Layout

/// A button's name and key, on a small card beside it.
struct Tip {
  /// In points.
  private static let height: Double = 28
  private static let padding: Double = 10
  private static let margin: Double = 4

  let title: String
  let key: String?
  let target: Rect

  func drawables(in window: Size, theme: Theme, opacity: Double, measure: TextMeasure) -> [Drawable]
  {
    let keyWidth: Double = key.map { measure($0, .subhead, 200).width + 1 + Self.padding } ?? 0
    let room: Double = window.width - 2 * (Self.margin + Self.padding) - keyWidth
    let titleWidth: Double = max(1, min(measure(title, .subhead, 4000).width + 1, room))
    let width: Double = titleWidth + keyWidth + 2 * Self.padding
    let reach: Double = min(target.height, ButtonBar.tallHeight) / 2 + Self.margin
    let frame = Rect(
      x: max(Self.margin, min(target.center.x - width / 2, window.width - Self.margin - width)),
      y: target.center.y > 0.6 * window.height
        ? target.center.y - reach - Self.height : target.center.y + reach,
      width: width, height: Self.height)
    let words = Rect(x: frame.x + Self.padding, y: frame.y, width: titleWidth, height: frame.height)
    let keys = Rect(x: words.maxX + Self.padding, y: frame.y, width: keyWidth, height: frame.height)
    return [
      .fill(Shape(frame.inset(by: -1), radius: 9), theme.secondaryText.opacity(0.3 * opacity)),
      .fill(Shape(frame, radius: 8), theme.sheet.opacity(opacity)),
      .label(Label(title, .subhead, theme.text.opacity(opacity), in: words)),
      .label(Label(key ?? "", .subhead, theme.secondaryText.opacity(opacity), in: keys)),
    ]
  }
}
