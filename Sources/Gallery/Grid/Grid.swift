import Layout
import Model

/// The collection as cells: its level, its scroll offset and the keyboard's place in it.
struct Grid {
  /// How the number of columns follows the window's width and the collection's size.
  enum Density: Equatable {
    case natural
    case columns(Int)
    case columnWidth(Double)
    /// The far end of the wall, where everything fits.
    case whole
  }

  /// What a new layout keeps of the last, by the new numbers of the cells.
  struct Bearings {
    var anchor: ScrollAnchor?
    var gap: Level.Gap?
    var rowStarts: [Int] = []
  }

  var scroller: Scroller = Scroller()
  /// The cell that Return opens.
  var focus: Int = 0
  var showsFocus: Bool = false
  /// The scroll offset when the user last chose the focus. Nil once its cell has moved by itself.
  var offsetAtFocusing: Double? = 0
  var density: Density
  private(set) var levels: Levels
  /// While it zooms, this is the level that shows most, and the scroller is that level's.
  var layout: Level
  var zoom: PlaneZoom?
  /// Where a zoom has put `layout`. Nil leaves that to the scroller.
  var lens: (origin: Point, scale: Double)?
  /// Until a gap that a zoom has left in view is closed. A further zoom finds the same picture.
  var gapDelay: Countdown = Countdown()
  /// Points by which it scrolls on past its last row.
  var bottomInset: Double = 0

  init(style: CellStyle, columns: Int?, viewport: Viewport) {
    density = columns.map(Density.columns) ?? .natural
    levels = Levels(style: style, viewport: viewport, contents: .init(), asked: columns)
    layout = levels.level(columns: 1)
  }

  var style: CellStyle { levels.style }

  var window: Size { levels.viewport.size }
  /// Points of the window above the first row.
  var top: Double { levels.contents.top }
  private var footRoom: Double { layout.isWall ? 0 : bottomInset }

  // MARK: Where things are, in the window

  var plane: Plane {
    Plane(
      level: layout, origin: lens?.origin ?? Point(x: 0, y: -scroller.offset),
      scale: lens?.scale ?? 1, window: window)
  }

  func cellFrame(of index: Int) -> Rect {
    guard lens == nil else { return style.cell(in: plane.frame(of: index)) }
    return style.cell(in: layout.frame(of: index).offset(by: Point(x: 0, y: -scroller.offset)))
  }

  /// The cells within `margin` points of the window.
  func indices(margin: Double = 0) -> Range<Int> { plane.indices(margin: margin) }

  /// The cell that a finger at `point` means. The thin gaps between cells count as cells.
  func index(at point: Point) -> Int? {
    let content: Point = plane.content(at: point)
    guard point.y >= top, let index = layout.index(nearest: content)
    else { return nil }
    return layout.frame(of: index).inset(by: -2).contains(content) ? index : nil
  }

  func anchor(at point: Point) -> ScrollAnchor? {
    var anchor = ScrollAnchor(in: layout, scroll: 0, at: plane.content(at: point))
    anchor?.viewportY = point.y
    return anchor
  }

  /// The cell with the focus if it can be seen, else the window's centre.
  var pointOfInterest: Point {
    let center: Point = cellFrame(of: focus).center
    let isSeen: Bool = showsFocus && (top..<window.height).contains(center.y)
    return isSeen ? center : Rect(size: window).center
  }

  /// The scroll offset nearest to `offset` that shows all of a cell, or at least its top.
  func offset(revealing index: Int, from offset: Double) -> Double {
    let place: Rect = layout.frame(of: index).inset(by: -layout.grid.padding)
    return min(max(offset, place.maxY + footRoom - window.height), place.y - coveredTop)
  }

  /// Points at the window's top that the header, and a section's title, cover.
  var coveredTop: Double {
    top + (layout.sectionStarts.isEmpty ? 0 : CellStyle.sectionHeight)
  }

  /// The first cell that nothing covers, or else the first in view.
  var firstWholeCell: Int? {
    let seen: Range<Int> = indices()
    return seen.first { cellFrame(of: $0).y >= coveredTop - 1 } ?? seen.first
  }

  var isAtEnd: Bool { scroller.destination >= scroller.range.upperBound - footRoom - 0.5 }

  /// True when the empty places that a zoom left are in view. On the wall they are too small to mind.
  var showsGap: Bool {
    guard let gap = layout.gap, zoom == nil, !layout.isWall else { return false }
    return indices().contains(gap.start)
  }

  /// Pins the first cell in view, from the focus on, that is still in the collection.
  func bearings(after renumbering: Renumbering) -> Bearings {
    let seen: Range<Int> = indices()
    var bearings = Bearings()
    let candidates: [Range<Int>] = [
      showsFocus && seen.contains(focus) ? focus..<focus + 1 : 0..<0,
      (firstWholeCell ?? seen.upperBound)..<seen.upperBound, seen,
    ]
    if let old = candidates.joined().first(where: { renumbering[$0] != nil }) ?? seen.first,
      let index = renumbering.nearest(to: old)
    {
      bearings.anchor = ScrollAnchor(
        index: index, fraction: .zero, viewportY: plane.frame(of: old).y)
    }
    guard renumbering.old.query == renumbering.new.query else { return bearings }
    if let gap = layout.gap, let start = renumbering.nearest(to: gap.start) {
      bearings.gap = Level.Gap(start: start, places: gap.places)
    }
    bearings.rowStarts = rowStartsInView.compactMap(renumbering.nearest)
    return bearings
  }

  /// With the row that follows, so that the last one in view has an end too.
  var rowStartsInView: [Int] {
    guard layout.mosaic != nil else { return [] }
    let seen: Range<Int> = indices()
    return layout.rowStarts(among: seen.lowerBound..<min(layout.count, seen.upperBound + 1))
  }

  // MARK: Changes

  mutating func set(style: CellStyle? = nil, contents: Levels.Contents, keeping bearings: Bearings)
  {
    levels = Levels(
      style: style ?? self.style, viewport: levels.viewport, contents: contents, asked: levels.asked
    )
    relayout(keeping: bearings)
  }

  mutating func resize(to viewport: Viewport) {
    var bearings = Bearings(anchor: scroller.offset > 0 ? anchor(at: pointOfInterest) : nil)
    bearings.anchor?.viewportY *= viewport.size.height / window.height
    let (columns, gap, rowStarts) = (layout.columns, layout.gap, rowStartsInView)
    levels = Levels(
      style: style, viewport: viewport, contents: levels.contents, asked: levels.asked)
    if wantedColumns == columns { (bearings.gap, bearings.rowStarts) = (gap, rowStarts) }
    relayout(keeping: bearings)
  }

  /// The section's title, and all above it, stay where they are.
  mutating func closeGap() { relayout(keeping: Bearings()) }

  mutating func relayout(keeping bearings: Bearings) {
    (zoom, lens) = (nil, nil)
    layout = levels.level(columns: wantedColumns, rowStarts: bearings.rowStarts)
    if let gap = bearings.gap, density != .whole {
      layout.shift(layout.section(of: gap.start).lowerBound, toColumn: gap.places)
    }
    fitScroller(offset: bearings.anchor?.scroll(in: layout) ?? scroller.offset)
  }

  mutating func fitScroller(offset: Double) {
    scroller.refit(
      range: 0...max(0, layout.contentHeight + footRoom - window.height), viewport: window.height,
      offset: offset)
  }

  private var wantedColumns: Int {
    switch density {
    case .natural: return levels.natural
    case .columns(let count): return count
    case .whole: return levels.range.upperBound
    case .columnWidth(let width):
      let columns: Int = max(1, Int((window.width / width).rounded()))
      // A wall's cells would be absurd for a few pictures, as after a filter.
      let isUsable: Bool = width > 2 * Level.tinySide && columns <= levels.beforeWall
      return isUsable ? columns : min(columns, levels.range.upperBound)
    }
  }
}
