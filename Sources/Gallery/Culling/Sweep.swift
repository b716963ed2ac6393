import Layout
import Model

/// A finger that marks, or unmarks, every picture from where it began to where it is.
struct Sweep {
  /// Points from the top and bottom in which the grid scrolls under the finger, and its top speed.
  private static let edge: Double = 70
  private static let fastestScroll: Double = 1400

  /// Where the finger is. Nil until it moves, so that a long press near an edge stays put.
  var finger: Point?
  private let anchor: Int
  private let before: Snapshot
  private var covered: Range<Int>

  init(from anchor: Int, in snapshot: Snapshot) {
    self.anchor = anchor
    before = snapshot
    covered = anchor..<anchor
  }

  /// Points a second.
  func scrollSpeed(in window: Size) -> Double {
    guard let y = finger?.y else { return 0 }
    let below: Double = max(0, y - window.height + Self.edge)
    let above: Double = max(0, CellStyle.headerHeight + Self.edge / 2 - y)
    return ((below - above) / Self.edge).clamped(to: -1...1) * Self.fastestScroll
  }

  /// What must change for the sweep to end at `index`. Pictures that it leaves go back as they were.
  mutating func reach(_ index: Int) -> [(ids: [AssetID], isMarked: Bool)] {
    let marks: Bool = !before.isMarked(anchor)
    let old: Range<Int> = covered
    covered = min(anchor, index)..<max(anchor, index) + 1
    func changes(in range: Range<Int>, outside other: Range<Int>) -> [AssetID] {
      let low: Range<Int> = range.clamped(to: .min..<other.lowerBound)
      let high: Range<Int> = range.clamped(to: other.upperBound..<Int.max)
      return (Array(low) + high).filter { before.isMarked($0) != marks }.map { before.ids[$0] }
    }
    return [
      (changes(in: covered, outside: old), marks), (changes(in: old, outside: covered), !marks),
    ]
    .filter { !$0.0.isEmpty }
  }
}
