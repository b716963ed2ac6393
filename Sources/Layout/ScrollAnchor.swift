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

  /// Pins what lies at `point` of the viewport. Nil for an empty grid.
  public init?(in grid: GridLayout, scroll: Double, at point: Point) {
    let content = Point(x: point.x, y: point.y + scroll)
    guard let index = grid.index(nearest: content) else { return nil }
    let cell: Rect = grid.frame(of: index)
    self.init(
      index: index,
      fraction: Point(x: (content.x - cell.x) / cell.width, y: (content.y - cell.y) / cell.height),
      viewportY: point.y)
  }

  /// Where the pinned point lies in the content of `grid`.
  public func point(in grid: GridLayout) -> Point {
    let cell: Rect = grid.frame(of: index)
    return Point(x: cell.x + fraction.x * cell.width, y: cell.y + fraction.y * cell.height)
  }

  /// The scroll offset that honours the pin. It may lie past the content's ends.
  public func scroll(in grid: GridLayout) -> Double { point(in: grid).y - viewportY }
}
