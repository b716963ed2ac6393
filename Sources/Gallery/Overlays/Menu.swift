import Layout
import Model

/// A list of commands that drops from the top right, rises from the bar of a selection, or opens
/// at the mouse.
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
    var destroys: Bool = false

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
  /// The picture or folder that it was opened on, which is all that it may act on.
  var subject: AssetID?
  /// Where the mouse opened it.
  private(set) var anchor: Point?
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

  /// Beside the point and never under it, so that a second click chooses nothing.
  init(items: [Item], window: Size, beside point: Point) {
    self.init(items: items, window: window)
    anchor = point
    let (right, bottom) = (window.width - Self.margin, window.height - Self.margin)
    func start(after place: Double, length: Double, limit: Double) -> Double? {
      place + 2 + length <= limit
        ? place + 2 : place - 2 - length >= Self.margin ? place - 2 - length : nil
    }
    let x: Double? = start(after: point.x, length: frame.width, limit: right)
    if x == nil {
      let room: Double = max(point.y - Self.margin, bottom - point.y) - 2
      frame.height = max(1, min(frame.height, room.rounded(.down)))
      let hidden: Double = Double(items.count) * Button.side - frame.height
      scroller.refit(range: 0...max(0, hidden), viewport: frame.height, offset: 0)
    }
    frame.x = x ?? (window.width - frame.width) / 2
    frame.y = start(after: point.y, length: frame.height, limit: bottom) ?? bottom - frame.height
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
