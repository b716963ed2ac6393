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

  /// Whether the viewer's stars fit beside a notice, where a thumb finds them too.
  static func fitsInCorner(of window: Size) -> Bool { window.width >= 1240 }

  /// Centred unless it ends at `right`, with its buttons narrowed where the window is.
  private init(
    _ items: [(Command, Button.Look)], size: Size, bottom: Double, right: Double? = nil,
    window: Size
  ) {
    let width: Double = min(size.width, (window.width - 8) / Double(items.count))
    let whole: Double = width * Double(items.count)
    let frame = Rect(
      x: right.map { $0 - whole } ?? (window.width - whole) / 2, y: bottom - size.height,
      width: whole, height: size.height)
    self.frame = frame
    buttons = items.enumerated().map { place, item in
      Button(
        command: item.0, look: item.1,
        frame: Rect(
          x: frame.x + Double(place) * width, y: frame.y, width: width, height: frame.height))
    }
  }

  /// Reject, five stars, favourite, and one more. A tap on the last star that is lit takes them away.
  init(rating: Int, last: Command, bottom: Double, right: Double? = nil, window: Size, theme: Theme)
  {
    let stars: [(Command, Button.Look)] = (1...5).map {
      (
        .rating($0 == rating ? 0 : $0),
        .toggle($0 <= rating ? .filledStar : .star, lit: $0 <= rating ? theme.star : nil)
      )
    }
    let isFavourite: Bool = rating == Judgement.favourite
    let items: [(Command, Button.Look)] =
      [(.reject, .toggle(.reject, lit: rating == Judgement.rejected ? theme.warning : nil))] + stars
      + [
        (
          .favourite,
          .toggle(isFavourite ? .filledHeart : .heart, lit: isFavourite ? theme.warning : nil)
        ),
        (last, .icon(last == .swap ? .swap : .rotate)),
      ]
    self.init(
      items, size: Size(width: Button.side, height: Button.side), bottom: bottom, right: right,
      window: window)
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
