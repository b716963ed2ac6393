import Layout
import Model

/// A row of buttons on a capsule that floats near the foot of the window. Lengths are in points.
struct ButtonBar {
  static let margin: Double = 12
  static let tallHeight: Double = 56
  /// What the bar of a selection takes of the window's foot, and the bar of stars.
  static let tallReach: Double = tallHeight + 2 * margin
  static let reach: Double = Button.side + 8

  let frame: Rect
  let buttons: [Button]

  /// Centred, with its buttons narrowed where the window is.
  private init(_ items: [(Command, Button.Look)], size: Size, bottom: Double, window: Size) {
    let width: Double = min(size.width, (window.width - 8) / Double(items.count))
    let whole: Double = width * Double(items.count)
    let frame = Rect(
      x: (window.width - whole) / 2, y: bottom - size.height, width: whole, height: size.height)
    self.frame = frame
    buttons = items.enumerated().map { place, item in
      Button(
        command: item.0, look: item.1,
        frame: Rect(
          x: frame.x + Double(place) * width, y: frame.y, width: width, height: frame.height))
    }
  }

  /// What can be done with a picture that is being compared.
  init(comparingAt rating: Int, bottom: Double, window: Size, theme: Theme) {
    let items: [(Command, Button.Look)] =
      Button.stars(showing: rating, theme: theme)
      + [Button.favourite(showing: rating, theme: theme), (.swap, .icon(.swap))]
    self.init(
      items, size: Size(width: Button.side, height: Button.side), bottom: bottom, window: window)
  }

  /// What can be done with a selection.
  init(forSelectionIn window: Size) {
    let items: [(Command, Button.Look)] = [
      (.copyTo, .labelled(.copy, "Copy", .plain)), (.moveTo, .labelled(.move, "Move", .plain)),
      (.openWith, .labelled(.openWith, window.width < 420 ? "Open" : "Open with", .plain)),
      (.rateMenu, .labelled(.star, "Rate", .plain)),
      (.compare, .labelled(.compare, "Compare", .plain)),
      (.trashSelection, .labelled(.trash, "Trash", .destructive)),
    ]
    self.init(
      items, size: Size(width: 76, height: Self.tallHeight), bottom: window.height - Self.margin,
      window: window)
  }

  /// The count of the marks, which leads to their bar, and a way to clear them.
  init(marks text: String, textWidth: Double, window: Size) {
    frame = Rect(
      x: Self.margin, y: window.height - Self.margin - Button.side,
      width: textWidth + 20 + Button.side, height: Button.side)
    buttons = [
      Button(
        command: .select, look: .link(text),
        frame: Rect(x: frame.x + 8, y: frame.y, width: textWidth + 12, height: frame.height)),
      Button(
        command: .clearMarks, look: .icon(.close),
        frame: Rect(
          x: frame.maxX - Button.side, y: frame.y, width: Button.side, height: frame.height)),
    ]
  }
}
