/// Which assets are shown, and in what order.
package struct Query: Equatable, Sendable {
  package enum Order: String, CaseIterable, Sendable {
    /// Natural order, ignoring case.
    case name
    /// By the date taken, or else modified. Oldest first.
    case date
    /// Oldest first.
    case modified
    /// Smallest first.
    case size
    case random
  }

  /// Nil is the source's own order, or by name where it has none.
  package var order: Order?
  package var isReversed: Bool
  /// Words that must all match, ignoring case and accents.
  package var text: String = ""
  package var showsOnlyMarked: Bool = false

  package init(order: Order? = nil, isReversed: Bool = false) {
    self.order = order
    self.isReversed = isReversed
  }

  package var isFiltered: Bool { showsOnlyMarked || !text.isEmpty }
  package var unfiltered: Query { Query(order: order, isReversed: isReversed) }

  package func effectiveOrder(given capabilities: Capabilities) -> Order? {
    order ?? (capabilities.contains(.ownOrder) ? nil : .name)
  }
}
