import Layout

/// Two to four pictures side by side, under one loupe.
struct Comparison {
  static let counts: ClosedRange<Int> = 2...4
  /// Points between two panes, and under each for its name.
  private static let gap: Double = 4
  static let captionHeight: Double = 28

  /// Their indices, in the order of the panes.
  var panes: [Int]
  /// The place of the one that keys and the bar act on.
  var active: Int
  /// Width over height of the first picture. It decides the rows, which a swap then leaves alone.
  let shape: Double
  /// Whether Escape goes back to the viewer, and not to the grid.
  let cameFromViewer: Bool
  var loupe: Loupe = Loupe()
  /// How far a finger has taken all the panes down, or the active one sideways.
  var pull: Point = .zero
  /// Of the bars and the names.
  var level: Fader = Fader()

  var current: Int { panes[active] }
  var isMoving: Bool { loupe.isMoving || level.isFading }

  /// What a picture may fill, within `room`, in as many columns as make the pictures largest.
  func area(ofPane place: Int, in room: Rect) -> Rect {
    func size(columns: Int) -> Size {
      let rows: Int = (panes.count + columns - 1) / columns
      return Size(
        width: max(1, (room.width + Self.gap) / Double(columns) - Self.gap),
        height: max(1, room.height / Double(rows) - Self.captionHeight))
    }
    func width(columns: Int) -> Double {
      min(size(columns: columns).width, size(columns: columns).height * shape)
    }
    // Side by side wins unless it is clearly smaller.
    let columns: Int =
      [1, 2, panes.count].max {
        width(columns: $0) * (1 + 0.1 * Double($0)) < width(columns: $1) * (1 + 0.1 * Double($1))
      } ?? 1
    let (pane, (row, column)) = (
      size(columns: columns), place.quotientAndRemainder(dividingBy: columns)
    )
    return Rect(
      x: room.x + Double(column) * (pane.width + Self.gap),
      y: room.y + Double(row) * (pane.height + Self.captionHeight),
      width: pane.width, height: pane.height)
  }

  /// The picture that takes the active one's place: onward, the first that none of them has passed.
  func successor(onward: Bool, among pictures: Range<Int>) -> Int? {
    guard onward else { return (pictures.lowerBound..<current).last { !panes.contains($0) } }
    let last: Int = panes.max() ?? current
    return last + 1 < pictures.upperBound
      ? last + 1 : (current..<last).first { !panes.contains($0) }
  }
}
