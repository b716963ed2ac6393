import Layout
import Model

/// Asks before pictures are trashed, or marks cleared. The request is made as they are counted,
/// so that agreeing takes those and no others.
struct Question {
  /// Where its parts are in the window.
  struct Card {
    var frame: Rect
    var text: Rect
    /// Declining, then agreeing. They stand for Escape and Return.
    var buttons: [Button]
  }

  private static let width: Double = 340
  private static let padding: Double = 18
  private static let gap: Double = 10

  let text: String
  let request: Request
  private let verb: String

  /// `adjective` says which pictures they are.
  init(trashing ids: [AssetID], _ adjective: String, sparing keepers: Request.Keepers) {
    text = "Trash \(ids.count.counting("\(adjective) picture"))?"
    (request, verb) = (.trash(ids, sparing: keepers), "Trash")
  }

  init(clearingMarks count: Int) {
    (text, request, verb) = ("Clear \(count.counting("mark"))?", .clearMarks, "Clear")
  }

  func card(in window: Size, measure: TextMeasure) -> Card {
    let width: Double = max(1, min(Self.width, window.width - 16) - 2 * Self.padding)
    let textHeight: Double = measure(text, .headline, width).height + 2 * Self.gap
    let inner = Rect(
      center: Rect(size: window).center,
      size: Size(width: width, height: textHeight + Self.gap + Button.side))
    let half: Double = max(1, (width - Self.gap) / 2)
    let left = Rect(x: inner.x, y: inner.maxY - Button.side, width: half, height: Button.side)
    return Card(
      frame: inner.inset(by: -Self.padding),
      text: Rect(x: inner.x, y: inner.y, width: width, height: textHeight),
      buttons: [
        Button(command: .back, look: .pill("Cancel", .plain), frame: left),
        Button(
          command: .open, look: .pill(verb, .destructive),
          frame: left.offset(by: Point(x: half + Self.gap, y: 0))),
      ])
  }
}
