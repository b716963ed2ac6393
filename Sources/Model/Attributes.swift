/// What the library knows of an asset, apart from its files.
package struct Attributes: Equatable, Sendable {
  package var isMarked: Bool = false
  /// When it was taken, or else modified. It is read only while the order goes by it.
  package var date: LocalTime?

  package init() {}
}

/// A change that the user makes to attributes.
package enum Edit: Equatable, Sendable {
  case mark(Bool)

  package func apply(to attributes: inout Attributes) {
    switch self {
    case .mark(let isMarked): attributes.isMarked = isMarked
    }
  }
}

/// The attributes of a whole collection. A copy costs nothing, and a change what it changes.
package struct AttributeTable: Sendable {
  @usableFromInline var values: AssetTable<Attributes> = AssetTable(blank: Attributes())
  /// How many of the run's requests to edit or trash had been carried out when it was made.
  package var editCount: Int = 0

  package init() {}

  @inlinable package subscript(id: AssetID) -> Attributes {
    get { values[id] }
    set { values[id] = newValue }
  }
}
