/// What the library knows of an asset, apart from its files.
package struct Attributes: Equatable, Sendable {
  package var isMarked: Bool = false
  /// When it was taken, or else modified. Nil until it has been indexed.
  package var date: LocalTime?
  /// Width over height, as it is shown. Nil until it has been indexed.
  package var shape: Float?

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
  /// Goes up whenever a `shape` changes, so that a layout can tell when it is out of date.
  package var shapeRevision: Int = 0
  /// For each subfolder that has been counted, the pictures in it and below it.
  package var pictureCounts: [AssetID: Int] = [:]

  package init() {}

  @inlinable package subscript(id: AssetID) -> Attributes {
    get { values[id] }
    set { values[id] = newValue }
  }
}
