import Glibc
import Layout

/// A pinch on the grid: it turns the fingers' spread into a lens and a number of columns.
struct GridPinch {
  /// How much further than the largest cells the fingers must spread to open one.
  private static let openingSpread: Double = 1.15
  /// The logarithm of how much better another layout must fit before it takes over, so that
  /// trembling fingers don't flip between two.
  private static let hysteresis: Double = 0.02

  private(set) var lens: Grid.Lens
  /// The cell width that the fingers ask for, in points, before resistance.
  private var askedWidth: Double
  /// The layouts to choose from, widest first.
  private let choices: [(columns: Int, cellWidth: Double)]
  private let widths: ClosedRange<Double>
  private let beganAtLargest: Bool

  init?(grid: Grid, focus: Point) {
    guard let anchor = grid.anchor(at: focus) else { return nil }
    let columns: ClosedRange<Int> = grid.columnRange
    askedWidth = grid.layout.cellSize.width
    lens = Grid.Lens(anchor: anchor, focus: focus, cellWidth: askedWidth)
    choices = columns.map { ($0, grid.cellWidth(columns: $0)) }
    widths = choices[choices.count - 1].cellWidth...choices[0].cellWidth
    beganAtLargest = grid.layout.columns == columns.lowerBound
  }

  var opensPhoto: Bool { beganAtLargest && askedWidth > widths.upperBound * Self.openingSpread }

  mutating func apply(_ stroke: Stroke) {
    askedWidth *= stroke.scale
    lens.cellWidth = widths.resisting(askedWidth)
    lens.focus = stroke.to + (lens.focus - stroke.from) * stroke.scale
  }

  /// The number of columns whose cells are nearest in size to the lens's.
  func columns(in grid: Grid) -> Int {
    func misfit(_ choice: (columns: Int, cellWidth: Double)) -> Double {
      abs(log(choice.cellWidth / lens.cellWidth))
        - (choice.columns == grid.layout.columns ? Self.hysteresis : 0)
    }
    return choices.min { misfit($0) < misfit($1) }?.columns ?? grid.layout.columns
  }
}
