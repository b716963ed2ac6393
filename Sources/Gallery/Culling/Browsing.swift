import Model

/// The two modes of the grid's header: selecting pictures, and typing a filter.
struct Browsing {
  /// Seconds that a finger must rest on a cell to start selecting.
  static let longPressTime: Double = 0.5

  /// While selecting: the marks that were there before. Nil when not selecting.
  var earlierMarks: Set<Int>?
  /// Where a shift-click's range begins.
  var lastMarked: Int?
  var longPress: Countdown = Countdown()
  /// The filter as typed so far. Nil when the keys are commands.
  var typing: String?

  /// While selecting, a tap marks instead of opening.
  var isSelecting: Bool { earlierMarks != nil }

  mutating func beginSelecting(marked: Set<Int>) { earlierMarks = earlierMarks ?? marked }

  mutating func endSelecting() { earlierMarks = nil }

  mutating func renumber(_ renumbering: Renumbering) {
    lastMarked = lastMarked.flatMap { renumbering[$0] }
    earlierMarks = earlierMarks.map { Set($0.compactMap { renumbering[$0] }) }
  }
}
