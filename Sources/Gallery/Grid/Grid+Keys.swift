import Layout

extension Grid {
  enum Move {
    case cells(Int)
    case rows(Int)
    case screens(Int)
    case first, last
  }

  /// Whether the user can tell which cell a key would act on: the focus is in view, and either has
  /// its ring or hasn't moved since it was put there.
  var isFocusEvident: Bool {
    focusInView == focus
      && (showsFocus || abs(scroller.destination - (offsetAtFocusing ?? .infinity)) < 1)
  }

  mutating func setFocus(_ index: Int, showing shows: Bool = false) {
    (focus, offsetAtFocusing) = (index, scroller.destination)
    if shows { showsFocus = true }
  }

  /// The cell with the focus, or the first whole cell in view if that has scrolled away.
  var focusInView: Int? {
    let offset: Double = scroller.destination
    let top: Double = offset + coveredTop
    let seen: Range<Int> = layout.indices(from: top, to: offset + window.height)
    if seen.contains(focus) { return focus }
    return seen.first { layout.frame(of: $0).y >= top - 1 } ?? seen.first
  }

  /// Moves the focus, and scrolls to keep it in view.
  mutating func navigate(_ move: Move) {
    guard let current = focusInView else { return }
    let last: Int = layout.count - 1
    let pageRows: Int = max(1, Int((window.height - CellStyle.headerHeight) / layout.grid.rowPitch))
    var target: Int
    switch move {
    case .cells(let count): target = current + count
    case .rows(let count): target = layout.index(rows: count, from: current)
    case .first: target = 0
    case .last: target = last
    case .screens(let count):
      target = layout.index(rows: count * pageRows, from: current)
      scroller.glide(by: Double(count * pageRows) * layout.grid.rowPitch)
    }
    target = target.clamped(to: 0...last)
    scroller.glide(to: offset(revealing: target, from: scroller.destination))
    setFocus(target, showing: true)
  }

}
