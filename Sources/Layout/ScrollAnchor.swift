/// A point of one cell, pinned to a height in the viewport, so that a reflow keeps it in view.
///
///     let anchor = ScrollAnchor(in: oldGrid, scroll: scroll, at: fingers)
///     scroll = anchor?.scroll(in: newGrid) ?? 0
public struct ScrollAnchor: Hashable, Sendable {
  public var index: Int
  /// The point within the cell, in fractions of the cell's size.
  public var fraction: Point
  public var viewportY: Double

  public init(index: Int, fraction: Point, viewportY: Double) {
    self.index = index
    self.fraction = fraction
    self.viewportY = viewportY
  }

  /// Pins what lies at `point` of the viewport. Nil for an empty layout.
  public init?(in layout: some CellLayout, scroll: Double, at point: Point) {
    self.init(pinning: point, of: layout, scroll: scroll)
  }

  private init?(pinning point: Point, of layout: some CellLayout, scroll: Double) {
    let content = Point(x: point.x, y: point.y + scroll)
    guard let index = layout.index(nearest: content) else { return nil }
    let cell: Rect = layout.frame(of: index)
    self.init(
      index: index,
      fraction: Point(x: (content.x - cell.x) / cell.width, y: (content.y - cell.y) / cell.height),
      viewportY: point.y)
  }

  /// Where the pinned point lies in the content of `layout`.
  public func point(in layout: some CellLayout) -> Point { point(within: layout.frame(of: index)) }

  private func point(within cell: Rect) -> Point {
    Point(x: cell.x + fraction.x * cell.width, y: cell.y + fraction.y * cell.height)
  }

  /// The scroll offset that honours the pin. It may lie past the content's ends.
  public func scroll(in layout: some CellLayout) -> Double { point(in: layout).y - viewportY }
}

// These let a caller write `.init(...)` for the grid, or name a method as a function.
extension ScrollAnchor {
  public init?(in grid: GridLayout, scroll: Double, at point: Point) {
    self.init(pinning: point, of: grid, scroll: scroll)
  }

  public func point(in grid: GridLayout) -> Point { point(within: grid.frame(of: index)) }

  public func scroll(in grid: GridLayout) -> Double { point(in: grid).y - viewportY }
}
