import Model

/// The two states of the grid's header: selecting pictures, and typing a filter.
struct Browsing {
  /// Seconds that a finger must rest on a cell to start selecting.
  static let longPressTime: Double = 0.5

  /// While there is one, a tap marks instead of opening.
  var selection: Selection?
  /// Where a shift-click's range begins.
  var lastMarked: AssetID?
  /// The search whose results are all to be marked, as they come in.
  var markingAll: Query?
  var longPress: Countdown = Countdown()
  /// The filter as typed so far. Nil when the keys are commands.
  var typing: String?
  /// Whether a chip has made the search. Fingers have no Return to accept it with.
  var hasTappedChip: Bool = false

  var isSelecting: Bool { selection != nil }

  mutating func beginSelecting(in snapshot: Snapshot) {
    selection = selection ?? Selection(in: snapshot)
  }
}

/// Tells the marks that the user makes while selecting from all others, which are likely to be
/// keepers: those that were there before, and those that turn up from the disk meanwhile.
struct Selection {
  private let before: AttributeTable
  private var isChosen: AssetTable<Bool> = AssetTable(blank: false)

  init(in snapshot: Snapshot) { before = snapshot.attributes }

  /// Call it before the marks are made.
  mutating func choose(_ ids: [AssetID], in snapshot: Snapshot) {
    for id in ids where !snapshot.attributes[id].isMarked && !before[id].isMarked {
      isChosen[id] = true
    }
  }

  func contains(_ id: AssetID) -> Bool { isChosen[id] }
}
