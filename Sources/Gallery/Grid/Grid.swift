import Layout
import Model

/// The collection as cells: its columns, its scroll offset and the keyboard's place in it.
struct Grid {
  /// How the number of columns follows the window's width.
  private enum Density {
    case natural
    case columns(Int)
    case columnWidth(Double)
  }

  /// While a pinch lasts, the grid is magnified about the fingers to a size between two layouts.
  struct Lens {
    var anchor: ScrollAnchor
    var focus: Point
    var cellWidth: Double
  }

  let style: CellStyle
  var scroller: Scroller = Scroller()
  /// The cell that Return opens.
  var focus: Int = 0
  var showsFocus: Bool = false
  /// The scroll offset when the user last chose the focus. Nil once its cell has moved by itself.
  var offsetAtFocusing: Double? = 0
  private(set) var layout: GridLayout
  private(set) var lens: Lens?
  private(set) var window: Size
  private var density: Density
  private var sectionStarts: [Int] = []

  init(style: CellStyle, columns: Int?, window: Size) {
    self.style = style
    self.window = window
    density = columns.map(Density.columns) ?? .natural
    layout = style.layout(count: 0, columns: 1, width: window.width)
  }

  // MARK: Where things are, in the window

  func cellFrame(of index: Int) -> Rect {
    let place: Rect = layout.frame(of: index)
    guard let lens else {
      return style.cell(in: place.offset(by: Point(x: 0, y: -scroller.offset)))
    }
    let shifted: Rect = place.offset(by: lens.focus - lens.anchor.point(in: layout))
    return style.cell(in: shifted.scaled(by: magnification, about: lens.focus))
  }

  /// The cells within `margin` points of the window.
  func indices(margin: Double = 0) -> Range<Int> {
    let top: Double =
      lens.map { $0.anchor.point(in: layout).y - $0.focus.y / magnification } ?? scroller.offset
    return layout.indices(from: top - margin, to: top + window.height / magnification + margin)
  }

  /// The cell that a finger at `point` means. The thin gaps between cells count as cells.
  func index(at point: Point) -> Int? {
    let content = Point(x: point.x, y: point.y + scroller.offset)
    guard point.y >= CellStyle.headerHeight, let index = layout.index(nearest: content)
    else { return nil }
    return layout.frame(of: index).inset(by: -2).contains(content) ? index : nil
  }

  func anchor(at point: Point) -> ScrollAnchor? {
    ScrollAnchor(in: layout, scroll: scroller.offset, at: point)
  }

  /// Pins the cell with the focus if it can be seen, else the one at the window's centre.
  var anchorInView: ScrollAnchor? {
    let center: Point = cellFrame(of: focus).center
    let isSeen: Bool = showsFocus && (CellStyle.headerHeight..<window.height).contains(center.y)
    return anchor(at: isSeen ? center : Rect(size: window).center)
  }

  /// The scroll offset nearest to `offset` that shows all of a cell, or at least its top.
  func offset(revealing index: Int, from offset: Double) -> Double {
    let place: Rect = layout.frame(of: index).inset(by: -layout.padding)
    return min(max(offset, place.maxY - window.height), place.y - coveredTop)
  }

  /// Points at the window's top that the header, and a section's title, cover.
  var coveredTop: Double {
    CellStyle.headerHeight + (sectionStarts.isEmpty ? 0 : CellStyle.sectionHeight)
  }

  /// Pins the first cell in view, from the focus on, that is still in the collection.
  func anchor(surviving renumbering: Renumbering) -> ScrollAnchor? {
    let seen: Range<Int> = indices()
    let whole: [Int] = seen.filter { cellFrame(of: $0).y >= coveredTop - 1 }
    let candidates: [Int] = (showsFocus && seen.contains(focus) ? [focus] : []) + whole + seen
    guard let old = candidates.first(where: { renumbering[$0] != nil }) ?? seen.first,
      let index = renumbering.nearest(to: old)
    else { return nil }
    return ScrollAnchor(
      index: index, fraction: .zero, viewportY: layout.frame(of: old).y - scroller.offset)
  }

  var columnRange: ClosedRange<Int> {
    let range: ClosedRange<Int> = style.columnRange(in: window)
    return min(range.lowerBound, layout.columns)...max(range.upperBound, layout.columns)
  }

  func cellWidth(columns: Int) -> Double {
    style.layout(count: 0, columns: columns, width: window.width).cellSize.width
  }

  /// True when the empty places that a zoom left before the first cell have come into view.
  var showsLeadingGap: Bool {
    layout.leadingGap > 0 && lens == nil && scroller.offset < layout.rowPitch
  }

  private var magnification: Double { lens.map { $0.cellWidth / layout.cellSize.width } ?? 1 }

  // MARK: Changes

  mutating func setContents(of snapshot: Snapshot, anchor: ScrollAnchor?) {
    sectionStarts = snapshot.sections.map(\.start)
    relayout(count: snapshot.count, anchor: anchor, keepsGap: true)
  }

  mutating func resize(to size: Size) {
    var anchor: ScrollAnchor? = scroller.offset > 0 ? anchorInView : nil
    anchor?.viewportY *= size.height / window.height
    window = size
    relayout(anchor: anchor)
  }

  /// Changes the columns about `anchor`. With `x`, its cell also stays in the column there.
  mutating func setColumns(_ columns: Int, anchor: ScrollAnchor?, x: Double? = nil) {
    density = .columnWidth(window.width / Double(columns.clamped(to: columnRange)))
    relayout(anchor: anchor, x: x)
  }

  mutating func resetColumns() {
    let anchor: ScrollAnchor? = anchorInView
    density = .natural
    relayout(anchor: scroller.offset > 0 ? anchor : nil)
  }

  mutating func closeLeadingGap() { relayout(anchor: nil) }

  mutating func look(through lens: Lens) {
    self.lens = lens
    self.lens?.anchor.viewportY = lens.focus.y
    scroller.jump(to: lens.anchor.point(in: layout).y - lens.focus.y)
  }

  /// Ends a pinch, with the pinched cell as near to the fingers as a layout allows.
  mutating func removeLens() {
    guard let last = lens else { return }
    lens = nil
    relayout(anchor: last.anchor, x: last.focus.x)
  }

  private mutating func relayout(
    count: Int? = nil, anchor: ScrollAnchor?, x: Double? = nil, keepsGap: Bool = false
  ) {
    let columns: Int =
      switch density {
      case .natural: style.naturalColumns(width: window.width)
      case .columns(let count): count
      case .columnWidth(let width): max(1, Int((window.width / width).rounded()))
      }
    var gap: Int = keepsGap ? layout.leadingGap : 0
    if let anchor, let x {
      gap =
        style.layout(count: 0, columns: columns, width: window.width).column(nearest: x)
        - anchor.index
    }
    layout = style.layout(
      count: count ?? layout.count, columns: columns, width: window.width, leadingGap: gap,
      sectionStarts: sectionStarts)
    scroller.refit(
      range: 0...max(0, layout.contentHeight - window.height), viewport: window.height,
      offset: anchor?.scroll(in: layout) ?? scroller.offset)
    if showsLeadingGap { relayout(anchor: anchor) }
  }
}
