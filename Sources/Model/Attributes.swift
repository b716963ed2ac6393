/// What the library knows of an asset, apart from its files.
@usableFromInline package struct Attributes: Equatable, Sendable {
  // A million of these are kept, and optionals would double their size. 0 stands for nil.
  @usableFromInline var dateRank: Int = 0
  @usableFromInline var storedShape: Float = 0
  @usableFromInline package var isMarked: Bool = false

  /// When it was taken, or else modified. Nil until it has been indexed.
  package var date: LocalTime? {
    get { dateRank == 0 ? nil : LocalTime(checkedRank: dateRank) }
    set { dateRank = newValue?.rank ?? 0 }
  }

  /// Width over height, as it is shown. Nil until it has been indexed.
  @inlinable package var shape: Float? {
    get { storedShape == 0 ? nil : storedShape }
    set { storedShape = newValue ?? 0 }
  }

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
@usableFromInline package struct AttributeTable: Sendable {
  @usableFromInline var values: AssetTable<Attributes> = AssetTable(blank: Attributes())
  @usableFromInline var markedCount: Int = 0
  /// How many of the run's requests to edit or trash had been carried out when it was made.
  package var editCount: Int = 0
  /// Goes up whenever a `shape` changes, so that a layout can tell when it is out of date.
  package var shapeRevision: Int = 0
  /// For each subfolder that has been counted, the pictures in it and below it.
  package var pictureCounts: [AssetID: Int] = [:]

  package init() {}

  /// With attributes, none of them marked, for each of the first `count` numbers in order.
  package init(count: Int, attributes: (Int) -> Attributes) {
    values = AssetTable(blank: Attributes(), count: count, value: attributes)
  }

  @inlinable package subscript(id: AssetID) -> Attributes {
    get { values[id] }
    set {
      markedCount += (newValue.isMarked ? 1 : 0) - (values[id].isMarked ? 1 : 0)
      values[id] = newValue
    }
  }
}
