import Layout

/// The collection laid out at one size of cell.
struct Level: CellLayout {
  /// Points under which a cell of the wall is too small to choose.
  static let tinySide: Double = 24

  /// Empty places before the first cell of a section, which put one of its cells under the fingers.
  struct Gap {
    var start: Int
    var places: Int
  }

  /// Under a mosaic, it only gives the measurements.
  private(set) var grid: GridLayout
  var mosaic: MosaicLayout?
  /// The cells that have a title above them, in order.
  let sectionStarts: [Int]
  /// Whether it is drawn from miniatures, a band of rows at a time.
  let isWall: Bool
  private(set) var gap: Gap?

  init(grid: GridLayout, sectionStarts: [Int] = [], isWall: Bool = false) {
    self.grid = grid
    self.sectionStarts = sectionStarts
    self.isWall = isWall
  }

  var count: Int { grid.count }
  var columns: Int { grid.columns }
  var cellSize: Size { grid.cellSize }
  var rows: Int { mosaic?.rows ?? grid.rows }
  var contentHeight: Double { mosaic?.contentHeight ?? grid.contentHeight }
  var isTiny: Bool { isWall && cellSize.width < Self.tinySide }

  /// From a cell to where it would be if the row above went on to the right.
  var wrap: Point {
    Point(x: Double(columns) * (cellSize.width + grid.spacing), y: -grid.rowPitch)
  }

  func frame(of index: Int) -> Rect { mosaic?.frame(of: index) ?? grid.frame(of: index) }

  func indices(from top: Double, to bottom: Double) -> Range<Int> {
    mosaic?.indices(from: top, to: bottom) ?? grid.indices(from: top, to: bottom)
  }

  func index(nearest point: Point) -> Int? {
    mosaic?.index(nearest: point) ?? grid.index(nearest: point)
  }

  /// The cell some rows above or below, going no further than the first or last row.
  func index(rows: Int, from index: Int) -> Int {
    guard let mosaic else {
      let (row, column) = grid.place(of: index)
      return grid.index(row: row + rows, column: column) ?? index
    }
    let row: Range<Int> = mosaic.indices(inRow: mosaic.row(of: index) + rows)
    let point = Point(x: frame(of: index).center.x, y: frame(of: row.lowerBound).center.y)
    return mosaic.index(nearest: point) ?? index
  }

  /// The cells that share a section with one.
  func section(of index: Int) -> Range<Int> {
    (sectionStarts.last { $0 <= index } ?? 0)..<(sectionStarts.first { $0 > index } ?? count)
  }

  /// Those of some cells that begin a row.
  func rowStarts(among indices: Range<Int>) -> [Int] {
    indices.filter { $0 == indices.lowerBound || frame(of: $0).y != frame(of: $0 - 1).y }
  }

  /// Opens the gap that puts a cell in a column.
  mutating func shift(_ index: Int, toColumn column: Int) {
    guard mosaic == nil, count > 0 else { return }
    grid = grid.shifting(index, toColumn: column)
    let start: Int = section(of: index).lowerBound
    let places: Int = grid.place(of: start).column
    gap = places > 0 ? Gap(start: start, places: places) : nil
  }
}
