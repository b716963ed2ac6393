import Layout
import Model

struct Button {
  /// Points on the side of a round button, which is the least that a finger needs.
  static let side: Double = 44
  /// Points from the top bar's buttons to the window's edges.
  private static let margin: Double = 6

  /// Looked up on every frame, so taken from the table once.
  private static let icons: [Command: Icon] = Command.allCases.reduce(into: [:]) {
    $0[$1] = $1.entry.icon
  }

  enum Emphasis {
    case plain, accent, destructive
  }

  enum Look {
    case icon(Icon)
    /// The badge of a marked picture, or an empty ring.
    case mark(isOn: Bool)
    /// On a dark disc, for use over anything.
    case disc(Icon)
    case pill(String, Emphasis)
    case link(String)
    /// An icon in the colour of what it stands for, while that is so.
    case toggle(Icon, lit: Color?)
    /// An icon over its name.
    case labelled(Icon, String, Emphasis)
    /// A small capsule in the middle of its frame.
    case badge(String, Icon?)
  }

  var command: Command
  var look: Look
  var frame: Rect

  /// The place of a round button in the top bar, counted from the left, or from -1 at the right.
  static func slot(_ number: Int, in window: Size) -> Rect {
    let x: Double = Double(number) * side + (number < 0 ? window.width - margin : margin)
    return Rect(x: x, y: margin, width: side, height: side)
  }

  /// Where a touch counts. The top bar's buttons reach to the window's edge, and into its corners.
  static func aim(at point: Point, in window: Size) -> Point {
    guard point.y < CellStyle.headerHeight else { return point }
    let right: Double = max(margin, window.width - margin - 1)
    return Point(x: point.x.clamped(to: margin...right), y: max(margin, point.y))
  }

  static func back(in window: Size) -> Button {
    Button(command: .back, look: .icon(.back), frame: slot(0, in: window))
  }

  /// What the top bar has left between its buttons.
  static func titleRoom(between buttons: [Button], in window: Size) -> Rect {
    let frames: [Rect] = buttons.map(\.frame)
    let left: Double = frames.first { $0.x < side }.map { $0.maxX + 4 } ?? 16
    let right: Double = frames.filter { $0.x >= side }.map(\.x).min() ?? window.width
    return Rect(x: left, y: 0, width: max(0, right - left - 4), height: CellStyle.headerHeight)
  }

  /// As much of `room` as lies evenly about the window's middle.
  static func centered(_ room: Rect, in window: Size) -> Rect {
    let inset: Double = max(room.x, window.width - room.maxX)
    return Rect(x: inset, y: room.y, width: window.width - 2 * inset, height: room.height)
  }

  /// Reject, and five stars. A tap on the last star that is lit takes them away.
  static func stars(showing rating: Int, theme: Theme) -> [(Command, Look)] {
    [(.reject, .toggle(.reject, lit: rating == Judgement.rejected ? theme.warning : nil))]
      + (1...5).map {
        (
          .rating($0 == rating ? 0 : $0),
          .toggle($0 <= rating ? .filledStar : .star, lit: $0 <= rating ? theme.star : nil)
        )
      }
  }

  static func favourite(showing rating: Int, theme: Theme) -> (Command, Look) {
    let isOn: Bool = rating == Judgement.favourite
    return (.favourite, .toggle(isOn ? .filledHeart : .heart, lit: isOn ? theme.warning : nil))
  }

  /// Round buttons that end at the top bar's right, with their commands' icons. The one for `mark`
  /// shows the mark.
  static func trailing(_ commands: [Command], isMarked: Bool = false, in window: Size) -> [Button] {
    commands.enumerated().map { place, command in
      Button(
        command: command,
        look: command == .mark ? .mark(isOn: isMarked) : .icon(icons[command] ?? .more),
        frame: slot(place - commands.count, in: window))
    }
  }
}
