/// What the library knows of an asset, apart from its files.
@usableFromInline package struct Attributes: Equatable, Sendable {
  // A million of these are kept, and optionals would double their size. 0 stands for nil.
  @usableFromInline var dateRank: Int = 0
  @usableFromInline var storedShape: Float = 0
  @usableFromInline package var isMarked: Bool = false
  @usableFromInline package var judgement: Judgement = Judgement()

  /// When it was taken, or else modified. Nil until it has been indexed.
  @inlinable package var date: LocalTime? {
    get { dateRank == 0 ? nil : LocalTime(checkedRank: dateRank) }
    set { dateRank = newValue?.rank ?? 0 }
  }

  /// Width over height, before any turn. Nil until it has been indexed.
  @inlinable package var shape: Float? {
    get { storedShape == 0 ? nil : storedShape }
    set { storedShape = newValue ?? 0 }
  }

  package init() {}
}

/// A change that the user makes to attributes.
package enum Edit: Equatable, Sendable {
  case mark(Bool)
  case rate(Int)
  /// By quarters, clockwise.
  case turn(Int)

  package func apply(to attributes: inout Attributes) {
    switch self {
    case .mark(let isMarked): attributes.isMarked = isMarked
    case .rate(let rating): attributes.judgement.rating = rating
    case .turn(let quarters): attributes.judgement.turns += quarters
    }
  }
}

/// The attributes of a whole collection. A copy costs nothing, and a change what it changes.
@usableFromInline package struct AttributeTable: Sendable {
  @usableFromInline var values: AssetTable<Attributes> = AssetTable(blank: Attributes())
  /// Whatever the filter.
  @usableFromInline package internal(set) var markedCount: Int = 0
  /// How many of the run's requests to edit, trash or move had been carried out when it was made.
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
