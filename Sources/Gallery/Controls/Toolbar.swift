import Layout

/// The viewer's bottom bar. Its buttons stand to either side of the filmstrip, or beneath it where
/// the window is narrow. Lengths are in points.
struct Toolbar {
  private static let rowHeight: Double = 52
  private static let stripHeight: Double = 56
  /// Of a bar that has both in one row.
  private static let sharedHeight: Double = 68
  private static let buttonPitch: Double = 56

  let frame: Rect

  init(window: Size, hasFilmstrip: Bool) {
    let y: Double = hasFilmstrip ? Self.filmstripArea(in: window).y : window.height - Self.rowHeight
    frame = Rect(x: 0, y: y, width: window.width, height: window.height - y)
  }

  static func filmstripArea(in window: Size) -> Rect {
    let inset: Double = window.isCompact ? 0 : 2 * buttonPitch + 8
    return Rect(
      x: inset, y: window.height - (window.isCompact ? rowHeight + stripHeight : sharedHeight),
      width: window.width - 2 * inset, height: window.isCompact ? stripHeight : sharedHeight)
  }

  /// Each side has two at most.
  func buttons(leading: [(Command, Button.Look)], trailing: [(Command, Button.Look)]) -> [Button] {
    let items: [(Command, Button.Look)] = leading + trailing
    let isSpread: Bool = frame.size.isCompact && items.count > 2
    let y: Double = frame.size.isCompact ? frame.maxY - Self.rowHeight / 2 : frame.center.y
    let (first, last) = (Button.side / 2 + 6, frame.width - Button.side / 2 - 6)
    return items.enumerated().map { place, item in
      let x: Double =
        isSpread
        ? first + ((last - first) * Double(place) / Double(items.count - 1)).rounded()
        : place < leading.count
          ? first + Double(place) * Self.buttonPitch
          : last - Double(items.count - 1 - place) * Self.buttonPitch
      let size = Size(width: Button.side, height: Button.side)
      return Button(
        command: item.0, look: item.1, frame: Rect(center: Point(x: x, y: y), size: size))
    }
  }
}
