import Glibc
import Layout

/// A pinch on the grid: it turns the fingers' spread into a number of columns.
struct GridPinch {
  /// How much further than the largest cells the fingers must spread to open one.
  private static let openingSpread: Double = 1.15
  /// The power of the spread by which tiny cells grow, so that one pinch can cross the wall.
  private static let wallGain: Double = 2

  private(set) var focus: Point
  /// The logarithm of the columns that the fingers ask for, before gain and resistance.
  private var asked: Double
  /// In the same measure: the largest cells, the first tiny ones, and the smallest.
  private let limits: (sparse: Double, tiny: Double, dense: Double)
  /// From the usual sizes, a pinch that overshoots stops at the largest cells instead.
  private let mayOpen: Bool
  /// How far past an end the zoom was when the fingers caught it. It wears off as they move.
  private var excess: Double

  init(zoom: PlaneZoom, levels: Levels) {
    let (sparse, dense) = (Double(zoom.ladder[0]), Double(zoom.ladder[zoom.ladder.count - 1]))
    let tiny: Double = max(sparse, levels.viewport.size.width / Level.tinySide)
    limits = (log(sparse), log(tiny), log(dense))
    focus = zoom.focus
    let now: Double = log(zoom.columns)
    asked = now - max(0, now - limits.tiny) * (1 - 1 / Self.wallGain)

    excess = now - now.clamped(to: limits.sparse...limits.dense)
    asked -= excess / (now > limits.tiny ? Self.wallGain : 1)
    mayOpen = zoom.columns < sparse * 1.1 || zoom.columns > 1.9 * Double(levels.natural)
  }

  var opensPhoto: Bool {
    mayOpen && asked < limits.sparse - log(Self.openingSpread)
  }

  var columns: Double {
    let gained: Double = asked + max(0, asked - limits.tiny) * (Self.wallGain - 1)
    let shown: Double = log((exp(limits.sparse)...exp(limits.dense)).resisting(exp(gained)))
    // Past the smallest cells there is nothing more to fill the window with, so it barely gives.
    return exp(shown - max(0, shown - limits.dense) * 0.85 + excess)
  }

  mutating func apply(_ stroke: Stroke) {
    asked -= log(stroke.scale)
    excess *= 0.9
    focus = focus + stroke.translation
  }
}
