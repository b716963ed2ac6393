/// A search that one tap adds or takes away.
package struct Chip: Equatable, Sendable {
  package let title: String
  /// What the search's text becomes. Nil for the one that leads to `Listing.Topic.keywords`.
  package let search: String?
  /// Whether the search has it already.
  package let isOn: Bool

  package init(_ title: String, search: String?, isOn: Bool) {
    self.title = title
    self.search = search
    self.isOn = isOn
  }
}
