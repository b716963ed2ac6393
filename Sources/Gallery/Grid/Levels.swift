import Glibc
import Layout

/// The sizes at which one collection can be laid out in one window, each named by its columns.
///
/// They run from cells that nearly fill the window, through those that are just big enough to use,
/// to the wall, which ends where the whole collection fits.
struct Levels {
  /// Of the columns, from one level of a pinch to the next, which so shows twice the cells.
  private static let ratio: Double = 2.0.squareRoot()
  /// The logarithm of the ratio under which two levels are too alike to stop at both.
  private static let leastStep: Double = 0.2
  /// Rows that the average month must fill to keep its header among small cells. With fewer, the
  /// short rows would make a staircase.
  private static let rowsForAHeader: Int = 4

  /// What the layouts need to know of the collection.
  struct Contents {
    var count: Int = 0
    var sectionStarts: [Int] = []
    /// Width over height, for a mosaic only.
    var shapes: [Float] = []
    var hasMiniatures: Bool = false
    /// Points above the first row: the header, and any row of chips.
    var top: Double = CellStyle.headerHeight
  }

  let style: CellStyle
  let viewport: Viewport
  let contents: Contents
  /// The columns that were asked for at launch.
  let asked: Int?
  let natural: Int
  /// The most columns that aren't the wall.
  let beforeWall: Int
  private(set) var range: ClosedRange<Int>

  init(style: CellStyle, viewport: Viewport, contents: Contents, asked: Int?) {
    self.style = style
    self.viewport = viewport
    self.contents = contents
    self.asked = asked
    natural = style.naturalColumns(width: viewport.size.width)
    range = style.columnRange(in: viewport.size)
    let hasWall: Bool = style.isEdgeToEdge && contents.hasMiniatures
    let usable = Int(viewport.size.width / (Level.tinySide + 2))
    beforeWall = hasWall ? max(range.upperBound, (asked ?? 0) <= usable ? asked ?? 0 : 0) : .max
    let most: Int = max(range.upperBound, asked ?? 0, hasWall ? columnsThatFitAll() : 0)
    range = min(range.lowerBound, asked ?? .max)...most
  }

  /// A mosaic begins rows at `rowStarts` where it can.
  func level(columns: Int, rowStarts: [Int] = []) -> Level {
    let width: Double = viewport.size.width
    guard columns <= beforeWall else { return Level(grid: wall(columns: columns), isWall: true) }
    let starts: [Int] = hasHeaders(columns: columns) ? contents.sectionStarts : []
    let grid: GridLayout = style.layout(
      count: contents.count, columns: columns, width: width, top: contents.top,
      sectionStarts: starts)
    var level = Level(grid: grid, sectionStarts: starts)
    guard style == .mosaic else { return level }
    level.mosaic = MosaicLayout(
      shapes: contents.shapes, width: width, rowHeight: grid.cellSize.height, spacing: grid.spacing,
      topInset: contents.top, sectionStarts: starts,
      sectionHeader: CellStyle.sectionHeight, rowStarts: rowStarts)
    return level
  }

  /// The same level, with the pinned point of a cell as near to `x` as it can be.
  func level(_ plain: Level, placing anchor: ScrollAnchor, at x: Double) -> Level {
    var level: Level = plain
    guard plain.mosaic != nil else {
      level.shift(anchor.index, toColumn: plain.grid.column(nearest: x))
      return level
    }
    func width(_ index: Int) -> Double { Double(contents.shapes[index]) * plain.cellSize.height }
    let first: Int = plain.section(of: anchor.index).lowerBound
    var (start, room) = (anchor.index, x - anchor.fraction.x * width(anchor.index))
    var free: Double = viewport.size.width - width(anchor.index)
    while start > first, room > width(start - 1) / 2, free > width(start - 1) / 2 {
      start -= 1
      (room, free) = (room - width(start), free - width(start))
    }
    return self.level(columns: plain.columns, rowStarts: [start])
  }

  /// The levels that a zoom passes, in order: `fixed`, the two that are showing and none `between`
  /// them, and others by even ratios from those.
  func stops(with fixed: [Int], notBetween between: ClosedRange<Int>) -> [Int] {
    func isClear(_ columns: Int, of others: [Int]) -> Bool {
      others.allSatisfy { abs(log(Double(columns) / Double($0))) > Self.leastStep }
    }
    var stops: [Int] = fixed + [between.lowerBound, between.upperBound]
    stops += [range.lowerBound, range.upperBound].filter { !between.contains($0) }
    let ladder: [Int] = (1...24).flatMap { (steps: Int) -> [Int] in
      let factor: Double = pow(Self.ratio, Double(steps))
      return [Double(between.lowerBound) / factor, Double(between.upperBound) * factor].map {
        Int($0.rounded())
      }
    }
    for columns in [natural, beforeWall] + ladder
    where range.contains(columns) && !between.contains(columns) && isClear(columns, of: stops) {
      stops.append(columns)
    }
    return Set(stops).sorted()
  }

  /// Where a key goes: a fifth of the columns at a time, and on the wall a whole level.
  func step(from columns: Int, isInward: Bool) -> Int {
    let fifth: Int = columns + (isInward ? -1 : 1) * max(1, columns / 5)
    guard columns > (isInward ? beforeWall : beforeWall - 1) else {
      return min(fifth, beforeWall).clamped(
        to: min(range.lowerBound, columns)...max(range.upperBound, columns))
    }
    let all: [Int] = stops(with: [], notBetween: columns...columns)
    return (isInward ? all.last { $0 < columns } : all.first { $0 > columns }) ?? columns
  }

  private func hasHeaders(columns: Int) -> Bool {
    guard style.isEdgeToEdge, columns > max(natural, asked ?? 0) else { return true }
    let least: Int = Self.rowsForAHeader * columns * contents.sectionStarts.count
    return columns < min(beforeWall, range.upperBound) && contents.count >= least
  }

  /// The gaps shrink with the cells. While there are any, rows are whole pixels apart, which keeps
  /// the gaps even.
  private func wall(columns: Int) -> GridLayout {
    let (width, scale) = (viewport.size.width, viewport.scale)
    let pitch: Double = width / Double(columns)
    let gap: Double = pitch < 16 ? 0 : max(1, (scale * pitch / 40).rounded()) / scale
    let rowPitch: Double = gap > 0 ? (pitch * scale + 0.25).rounded(.down) / scale : pitch
    return GridLayout(
      count: contents.count, columns: columns, width: width, spacing: gap,
      topInset: contents.top, rowHeight: .init(fixed: rowPitch - gap))
  }

  /// No cell is narrower than a point.
  private func columnsThatFitAll() -> Int {
    let size: Size = viewport.size
    let height: Double = max(1, size.height - contents.top)
    var columns = Int((Double(contents.count) * size.width / height).squareRoot() * 0.95) + 1
    while columns < Int(size.width), wall(columns: columns).contentHeight > size.height {
      columns += 1
    }
    // Uncropped pictures take more room, so a mosaic that is near to fitting ends on the wall too.
    let isNear: Bool = style == .mosaic && Double(columns) > Double(beforeWall) * 0.65
    return min(isNear ? max(columns, beforeWall + 1) : columns, Int(size.width))
  }
}
