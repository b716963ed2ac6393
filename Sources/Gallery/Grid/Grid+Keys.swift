import Layout

extension Grid {
  /// The cell with the focus, or the first whole cell in view if that has scrolled away.
  var focusInView: Int? {
    let offset: Double = scroller.destination
    let top: Double = offset + coveredTop
    let seen: Range<Int> = layout.indices(from: top, to: offset + window.height)
    if seen.contains(focus) { return focus }
    return seen.first { layout.frame(of: $0).y >= top - 1 } ?? seen.first
  }

  /// Moves the focus, and scrolls to keep it in view.
  mutating func navigate(_ command: Command) {
    guard let current = focusInView else { return }
    let last: Int = layout.count - 1
    let pageRows: Int = max(1, Int((window.height - CellStyle.headerHeight) / layout.rowPitch))
    var target: Int
    switch command {
    case .left, .previous: target = current - 1
    case .right, .next: target = current + 1
    case .up: target = index(rows: -1, from: current)
    case .down: target = index(rows: 1, from: current)
    case .first: target = 0
    case .last: target = last
    case .pageUp, .pageDown:
      let rows: Int = command == .pageUp ? -pageRows : pageRows
      target = index(rows: rows, from: current)
      scroller.glide(by: Double(rows) * layout.rowPitch)
    default: return
    }
    target = target.clamped(to: 0...last)
    (focus, showsFocus) = (target, true)
    scroller.glide(to: offset(revealing: target, from: scroller.destination))
  }

  /// The place some rows away in the same column, going no further than the first or last row.
  private func index(rows: Int, from index: Int) -> Int {
    let (row, column): (Int, Int) = layout.place(of: index)
    return layout.index(row: row + rows, column: column) ?? index
  }
}
