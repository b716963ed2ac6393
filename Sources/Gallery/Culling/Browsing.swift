/// The two modes of the grid's header: selecting pictures, and typing a filter.
struct Browsing {
  /// Seconds that a finger must rest on a cell to start selecting.
  static let longPressTime: Double = 0.5

  /// While selecting, a tap marks instead of opening.
  var isSelecting: Bool = false
  /// Where a shift-click's range begins.
  var lastMarked: Int?
  var longPress: Countdown = Countdown()
  /// The filter as typed so far. Nil when the keys are commands.
  var typing: String?
}
