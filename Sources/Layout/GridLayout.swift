/// Equal cells in rows, placed by arithmetic, so no question costs more for a million cells
/// than for ten.
///
///     let grid = GridLayout(count: 500, columns: 3, width: 390, spacing: 2)
///     for index in grid.indices(from: scroll, to: scroll + 844) { draw(grid.frame(of: index)) }
///
/// Coordinates start at the top left of the content.
public struct GridLayout: CellLayout, Hashable, Sendable {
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

  /// A run of cells that starts on a row of its own.
  private struct Run: Hashable {
    var indices: Range<Int>
    /// Empty places before its first cell.
    var gap: Int
    var firstRow: Int
    /// Where its first row starts.
    var top: Double
  }

  public let count: Int
  public let columns: Int
  public let width: Double
  public let spacing: Double
  public let padding: Double
  /// Empty places before the first cell. They let any cell stand in any column.
  public private(set) var leadingGap: Int
  public let cellSize: Size
  public private(set) var rows: Int = 0
  public private(set) var contentHeight: Double
  private var runs: [Run] = []

  /// `spacing` lies between cells, `padding` around them all, and `topInset` above that.
  ///
  /// Each of `sectionStarts` is a cell that begins a new row, under `sectionHeader` of free height.
  /// A grid with sections has no leading gap: use `shifting(_:toColumn:)`.
  public init(
    count: Int, columns: Int, width: Double, spacing: Double = 0, padding: Double = 0,
    topInset: Double = 0, rowHeight: RowHeight = .square, leadingGap: Int = 0,
    sectionStarts: [Int] = [], sectionHeader: Double = 0
  ) {
    self.count = max(0, count)
    self.columns = max(1, columns)
    self.width = width
    self.spacing = max(0, spacing)
    self.padding = padding
    let starts: Set<Int> = Set(sectionStarts.filter((0..<self.count).contains))
    self.leadingGap = starts.isEmpty ? (leadingGap % self.columns + self.columns) % self.columns : 0
    let free: Double = width - 2 * padding - self.spacing * Double(self.columns - 1)
    let cellWidth: Double = max(1, free / Double(self.columns))
    cellSize = Size(
      width: cellWidth, height: max(1, cellWidth * rowHeight.perWidth + rowHeight.fixed))

    contentHeight = topInset + padding
    let bounds: [Int] = starts.union([0, self.count]).sorted()
    for (start, end) in zip(bounds, bounds.dropFirst()) {
      if starts.contains(start) { contentHeight += max(0, sectionHeader) }
      let run = Run(
        indices: start..<end, gap: self.leadingGap, firstRow: rows, top: contentHeight)
      runs.append(run)
      rows += rowCount(of: run)
      contentHeight += Double(rowCount(of: run)) * rowPitch
    }
    contentHeight += padding - (runs.isEmpty ? 0 : self.spacing)
  }

  /// The distance from one row's top to the next's, within a section.
  public var rowPitch: Double { cellSize.height + spacing }

  public func frame(of index: Int) -> Rect {
    let run: Run = lastRun { $0.indices.lowerBound <= index }
    let (row, column): (Int, Int) = place(of: index)
    return Rect(
      x: padding + Double(column) * columnPitch, y: run.top + Double(row - run.firstRow) * rowPitch,
      width: cellSize.width, height: cellSize.height)
  }

  /// The same grid, with empty places before the first cell of one cell's section, so that this cell
  /// stands in `column`. Zooming uses it to line two grids up.
  public func shifting(_ index: Int, toColumn column: Int) -> GridLayout {
    guard count > 0 else { return self }
    var grid: GridLayout = self
    let place: Int = lastPlace(in: runs) { $0.indices.lowerBound <= index }
    let gap: Int = (column - index + runs[place].indices.lowerBound) % columns
    grid.runs[place].gap = gap < 0 ? gap + columns : gap
    let added: Int = rowCount(of: grid.runs[place]) - rowCount(of: runs[place])
    for later in place + 1..<runs.count {
      grid.runs[later].firstRow += added
      grid.runs[later].top += Double(added) * rowPitch
    }
    grid.rows += added
    grid.contentHeight += Double(added) * rowPitch
    grid.leadingGap = grid.runs[0].gap
    return grid
  }

  /// Rows are counted through all the sections.
  public func place(of index: Int) -> (row: Int, column: Int) {
    let run: Run = lastRun { $0.indices.lowerBound <= index }
    let slot: Int = index - run.indices.lowerBound + run.gap
    return (run.firstRow + slot / columns, slot % columns)
  }

  /// The cell at a place, or the nearest in its row where that place is empty. Nil only for an
  /// empty grid.
  public func index(row: Int, column: Int) -> Int? {
    guard count > 0 else { return nil }
    let row: Int = min(max(row, 0), rows - 1)
    let run: Run = lastRun { $0.firstRow <= row }
    let slot: Int = (row - run.firstRow) * columns + min(max(column, 0), columns - 1)
    return run.indices.lowerBound + min(max(slot - run.gap, 0), run.indices.count - 1)
  }

  /// The cells that lie, at least in part, between two heights.
  public func indices(from top: Double, to bottom: Double) -> Range<Int> {
    /// The first cell after the rows that `y` is past.
    func boundary(at y: Double, _ rule: FloatingPointRoundingRule) -> Int {
      let run: Run = lastRun { $0.top <= y }
      let slots: Int = whole((y - run.top) / rowPitch, rule, upTo: rowCount(of: run)) * columns
      return run.indices.lowerBound + min(max(slots - run.gap, 0), run.indices.count)
    }
    let lower: Int = boundary(at: top + spacing, .down)
    return lower..<max(lower, boundary(at: bottom, .up))
  }

  /// The column nearest to `x`.
  public func column(nearest x: Double) -> Int {
    whole((x - padding + spacing / 2) / columnPitch, .down, upTo: columns - 1)
  }

  /// The cell in the row and column nearest to `point`. Nil only for an empty grid.
  public func index(nearest point: Point) -> Int? {
    let y: Double = point.y + spacing / 2
    let run: Run = lastRun { $0.top <= y }
    let row: Int = whole((y - run.top) / rowPitch, .down, upTo: rowCount(of: run) - 1)
    return index(row: run.firstRow + row, column: column(nearest: point.x))
  }

  /// The cell that holds `point`.
  public func index(at point: Point) -> Int? {
    index(nearest: point).flatMap { frame(of: $0).contains(point) ? $0 : nil }
  }

  private var columnPitch: Double { cellSize.width + spacing }

  private func rowCount(of run: Run) -> Int {
    (run.indices.count + run.gap + columns - 1) / columns
  }

  /// By binary search: the last run that has begun, or else the first.
  private func lastRun(where hasBegun: (Run) -> Bool) -> Run {
    guard !runs.isEmpty else { return Run(indices: 0..<0, gap: 0, firstRow: 0, top: contentHeight) }
    return runs[lastPlace(in: runs, where: hasBegun)]
  }
}

/// `value` rounded and limited to 0...`limit`; safe for infinities and NaN.
func whole(_ value: Double, _ rule: FloatingPointRoundingRule, upTo limit: Int) -> Int {
  value > 0 ? Int(min(value.rounded(rule), Double(limit))) : 0
}
