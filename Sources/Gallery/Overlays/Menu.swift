import Layout
import Model

/// A list of commands that drops from the top right, or rises from the bar of a selection.
struct Menu {
  enum Choice {
    case command(Command)
    case action(Int)
    case request(Request)
    case question(Question)
    case chooser(Chooser.Purpose)
  }

  struct Item {
    var title: String
    var choice: Choice
    /// The key that does the same.
    var hint: String
    var isChecked: Bool

    init(_ title: String, _ choice: Choice, hint: String = "", isChecked: Bool = false) {
      self.title = title
      self.choice = choice
      self.hint = hint
      self.isChecked = isChecked
    }
  }

  private static let width: Double = 280
  private static let top: Double = 52
  private static let margin: Double = 8

  let items: [Item]
  /// The item under the finger, the mouse or the keys.
  var highlight: Int?
  var scroller: Scroller = Scroller()
  private(set) var frame: Rect

  init(items: [Item], window: Size, isAtFoot: Bool = false) {
    self.items = items
    let height: Double = Double(items.count) * Button.side
    let width: Double = min(Self.width, window.width - 2 * Self.margin)
    frame = Rect(
      x: window.width - Self.margin - width, y: Self.top, width: width,
      height: max(1, min(height, window.height - Self.top - Self.margin)))
    if isAtFoot {
      (frame.x, frame.y) = (
        (window.width - width) / 2,
        max(Self.top, window.height - ButtonBar.tallReach - frame.height)
      )
    }
    scroller.refit(range: 0...max(0, height - frame.height), viewport: frame.height, offset: 0)
  }

  /// In the menu's own coordinates.
  func row(_ index: Int) -> Rect {
    Rect(
      x: 0, y: Double(index) * Button.side - scroller.offset, width: frame.width,
      height: Button.side)
  }

  func index(at point: Point) -> Int? {
    frame.contains(point) ? items.indices.first { row($0).contains(point - frame.origin) } : nil
  }

  mutating func moveHighlight(by steps: Int) {
    let index: Int = ((highlight ?? (steps > 0 ? -1 : 0)) + steps + items.count) % items.count
    highlight = index
    let top: Double = Double(index) * Button.side
    scroller.glide(to: min(top, max(scroller.destination, top + Button.side - frame.height)))
  }
}
