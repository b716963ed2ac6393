import Layout

/// The text of a field and its caret.
struct TypedLine {
  let text: String
  /// What stands there until something is typed.
  let prompt: String
  let frame: Rect

  func drawables(hasCaret: Bool, theme: Theme, measure: TextMeasure) -> [Drawable] {
    // The bar makes a space at the end count.
    let end: Double = measure(text + "|", .body, 4000).width - measure("|", .body, 4000).width
    let caret = Rect(
      x: frame.x + min(end, frame.width) + (text.isEmpty ? -2 : 1), y: frame.center.y - 10,
      width: 2, height: 20)
    return [
      .label(
        text.isEmpty
          ? Label(prompt, .body, theme.secondaryText, in: frame)
          : Label(text, .body, theme.text, in: frame, keepsEnd: true)),
      .fill(Shape(caret), theme.accent.opacity(hasCaret ? 1 : 0)),
    ]
  }
}
