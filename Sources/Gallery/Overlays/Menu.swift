import Layout
import Model

/// Groups of commands that drop from the top right, rise from a bar at the foot, or open at the
/// mouse.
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
    var icon: Icon?
    var destroys: Bool = false
    /// Whether a gap sets it apart from the one before.
    var startsGroup: Bool = false

    init(
      _ title: String, _ choice: Choice, icon: Icon? = nil, hint: String = "",
      isChecked: Bool = false
    ) {
      self.title = title
      self.choice = choice
      self.icon = icon
      self.hint = hint
      self.isChecked = isChecked
    }
  }

  private static let width: Double = 280
  private static let top: Double = 52
  private static let margin: Double = 8
  static let groupGap: Double = 7

  let items: [Item]
  /// The picture or folder that it was opened on, which is all that it may act on.
  var subject: AssetID?
  /// Where the mouse opened it.
  private(set) var anchor: Point?
  /// The item under the finger, the mouse or the keys.
  var highlight: Int?
  var scroller: Scroller = Scroller()
  private(set) var frame: Rect
  var showsKeys: Bool = true
  let rises: Bool
  /// Where each row begins.
  private let rowTops: [Double]

  /// With a `foot`, the middle of its lower edge is as near to that as it can be.
  init(items: [Item], window: Size, foot: Point? = nil) {
    (self.items, rises) = (items, foot != nil)
    var height: Double = 0
    rowTops = items.map {
      height += ($0.startsGroup ? Self.groupGap : 0) + Button.side
      return height - Button.side
    }
    let width: Double = min(Self.width, window.width - 2 * Self.margin)
    frame = Rect(
      x: window.width - Self.margin - width, y: Self.top, width: width,
      height: max(1, min(height, window.height - Self.top - Self.margin)))
    if let foot {
      frame.x = min(frame.x, max(Self.margin, foot.x - width / 2))
      frame.y = max(Self.top, foot.y - frame.height)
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
      let hidden: Double = (rowTops.last ?? 0) + Button.side - frame.height
      scroller.refit(range: 0...max(0, hidden), viewport: frame.height, offset: 0)
    }
    frame.x = x ?? (window.width - frame.width) / 2
    frame.y = start(after: point.y, length: frame.height, limit: bottom) ?? bottom - frame.height
  }

  /// In the menu's own coordinates.
  func row(_ index: Int) -> Rect {
    Rect(
      x: 0, y: rowTops[index] - scroller.offset, width: frame.width,
      height: Button.side)
  }

  func index(at point: Point) -> Int? {
    frame.contains(point) ? items.indices.first { row($0).contains(point - frame.origin) } : nil
  }

  mutating func moveHighlight(by steps: Int) {
    let index: Int = ((highlight ?? (steps > 0 ? -1 : 0)) + steps + items.count) % items.count
    highlight = index
    let top: Double = rowTops[index]
    scroller.glide(to: min(top, max(scroller.destination, top + Button.side - frame.height)))
  }
}

extension [Menu.Item] {
  /// Empty groups leave no gap.
  init(groups: [[Menu.Item]]) {
    self = []
    for var group in groups where !group.isEmpty {
      group[0].startsGroup = !isEmpty
      self += group
    }
  }
}
