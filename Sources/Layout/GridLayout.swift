/// Equal cells in rows, placed by arithmetic, so no question costs more for a million cells
/// than for ten.
///
///     let grid = GridLayout(count: 500, columns: 3, width: 390, spacing: 2)
///     for index in grid.indices(from: scroll, to: scroll + 844) { draw(grid.frame(of: index)) }
///
/// Coordinates start at the top left of the content.
public struct GridLayout: Hashable, Sendable {
  /// A cell's height, as a multiple of its width plus a fixed part such as a caption.
  public struct RowHeight: Hashable, Sendable {
    public static let square: RowHeight = RowHeight(perWidth: 1)

    public var perWidth: Double
    public var fixed: Double

    public init(perWidth: Double = 0, fixed: Double = 0) {
      self.perWidth = perWidth
      self.fixed = fixed
    }
  }

  public let count: Int
  public let columns: Int
  public let width: Double
  public let spacing: Double
  public let padding: Double
  public let topInset: Double
  /// Empty places before the first cell. They let any cell stand in any column.
  public let leadingGap: Int
  public let cellSize: Size

  /// `spacing` lies between cells, `padding` around them all, and `topInset` above that.
  public init(
    count: Int, columns: Int, width: Double, spacing: Double = 0, padding: Double = 0,
    topInset: Double = 0, rowHeight: RowHeight = .square, leadingGap: Int = 0
  ) {
    self.count = max(0, count)
    self.columns = max(1, columns)
    self.width = width
    self.spacing = max(0, spacing)
    self.padding = padding
    self.topInset = topInset
    self.leadingGap = (leadingGap % self.columns + self.columns) % self.columns
    let free: Double = width - 2 * padding - self.spacing * Double(self.columns - 1)
    let cellWidth: Double = max(1, free / Double(self.columns))
    cellSize = Size(
      width: cellWidth, height: max(1, cellWidth * rowHeight.perWidth + rowHeight.fixed))
  }

  public var rows: Int { count == 0 ? 0 : (count + leadingGap + columns - 1) / columns }

  /// The distance from one row's top to the next's.
  public var rowPitch: Double { cellSize.height + spacing }

  public var contentHeight: Double {
    topInset + 2 * padding + max(0, Double(rows) * rowPitch - spacing)
  }

  public func frame(of index: Int) -> Rect {
    let (row, column): (Int, Int) = (index + leadingGap).quotientAndRemainder(dividingBy: columns)
    return Rect(
      x: padding + Double(column) * columnPitch, y: firstRowTop + Double(row) * rowPitch,
      width: cellSize.width, height: cellSize.height)
  }

  /// The cells that lie, at least in part, between two heights.
  public func indices(from top: Double, to bottom: Double) -> Range<Int> {
    let first: Int = whole((top - firstRowTop + spacing) / rowPitch, .down, upTo: rows)
    let end: Int = whole((bottom - firstRowTop) / rowPitch, .up, upTo: rows)
    let lower: Int = min(count, max(0, first * columns - leadingGap))
    return lower..<max(lower, min(count, end * columns - leadingGap))
  }

  /// The column nearest to `x`.
  public func column(nearest x: Double) -> Int {
    whole((x - padding + spacing / 2) / columnPitch, .down, upTo: columns - 1)
  }

  /// The cell in the row and column nearest to `point`, or the first or last cell where that place
  /// is empty. Nil only for an empty grid.
  public func index(nearest point: Point) -> Int? {
    guard count > 0 else { return nil }
    let row: Int = whole((point.y - firstRowTop + spacing / 2) / rowPitch, .down, upTo: rows - 1)
    return min(count - 1, max(0, row * columns + column(nearest: point.x) - leadingGap))
  }

  /// The cell that holds `point`.
  public func index(at point: Point) -> Int? {
    index(nearest: point).flatMap { frame(of: $0).contains(point) ? $0 : nil }
  }

  private var firstRowTop: Double { topInset + padding }
  private var columnPitch: Double { cellSize.width + spacing }
}

/// `value` rounded and limited to 0...`limit`; safe for infinities and NaN.
func whole(_ value: Double, _ rule: FloatingPointRoundingRule, upTo limit: Int) -> Int {
  value > 0 ? Int(min(value.rounded(rule), Double(limit))) : 0
}
