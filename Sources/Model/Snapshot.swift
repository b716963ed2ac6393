/// The collection as it stood at one moment: subfolders first, then pictures. It shares its
/// storage with the library, so it costs the same to hand over at any size.
package struct Snapshot: Sendable {
  /// How it follows from the one before.
  package enum Change: Equatable, Sendable {
    /// The same collection. `reloaded` are the assets whose content must be loaded again.
    case rearranged(reloaded: Set<AssetID>)
    case entered
    /// With the folder that was left, unless it is gone.
    case wentUp(from: AssetID?)
    /// Another collection, or the first, with the picture to begin at and whether it is open.
    case replaced(start: AssetID?, isOpen: Bool)
  }

  package enum Availability: Equatable, Sendable {
    case ready, loading
    case failed(String)
  }

  package struct Section: Equatable, Sendable {
    package var start: Int
    /// Such as "November 2025".
    package var title: String
    /// Nil for the pictures that have no date.
    package var year: Int?

    package init(start: Int, title: String, year: Int? = nil) {
      self.start = start
      self.title = title
      self.year = year
    }
  }

  package let title: String
  /// What is shown, in order.
  package private(set) var ids: [AssetID]
  package var folderCount: Int = 0
  /// The number of pictures, before any filter.
  package var totalCount: Int
  package var change: Change = .replaced(start: nil, isOpen: false)
  package var availability: Availability = .ready
  package var shortfall: Shortfall?
  package var capabilities: Capabilities = []
  package var style: PictureStyle = PictureStyle()
  package var query: Query = Query()
  /// True while the search may find more, as the files are read.
  package var isSearching: Bool = false
  package var canGoUp: Bool = false
  /// Whether it is the timeline of `Request.showLibrary`. Nil where that can't be asked for.
  package var isLibrary: Bool?
  /// Nil for a collection that can't be indexed.
  package var miniatures: (any MiniatureSource)?
  /// The months, in date order only. The subfolders come before the first.
  package var sections: [Section] = []
  /// The date that the order goes by, if it does.
  package var sortDate: @Sendable (AssetID) -> LocalTime? = { _ in nil }
  package private(set) var attributes: AttributeTable = AttributeTable()
  /// Of those that are shown.
  package private(set) var markedCount: Int = 0
  /// By `AssetID.number`, with -1 for what isn't shown.
  private var places: [Int32]
  private let makeAsset: @Sendable (AssetID) -> Asset

  package init(title: String, ids: [AssetID], asset: @escaping @Sendable (AssetID) -> Asset) {
    self.title = title
    self.ids = ids
    totalCount = ids.count
    makeAsset = asset
    places = Self.places(of: ids)
  }

  private static func places(of ids: [AssetID]) -> [Int32] {
    var places = [Int32](repeating: -1, count: ids.max().map { $0.number + 1 } ?? 0)
    for (index, id) in ids.enumerated() { places[id.number] = Int32(index) }
    return places
  }

  @inlinable package var count: Int { ids.count }
  @inlinable package var indices: Range<Int> { ids.indices }
  @inlinable package var pictures: Range<Int> { folderCount..<count }
  /// Nil is the order in which a list or a feed gave them.
  package var order: Query.Order? { query.effectiveOrder(given: capabilities) }

  package subscript(index: Int) -> Asset { makeAsset(ids[index]) }

  /// Nil for what isn't shown.
  package func index(of id: AssetID) -> Int? {
    guard id.number < places.count, places[id.number] >= 0 else { return nil }
    return ids[Int(places[id.number])] == id ? Int(places[id.number]) : nil
  }

  package func asset(_ id: AssetID) -> Asset? { index(of: id).map { self[$0] } }
  @inlinable package func isMarked(_ index: Int) -> Bool {
    indices.contains(index) && attributes[ids[index]].isMarked
  }

  /// The pictures that are shown, in order, with a mark or without.
  package func pictureIDs(marked: Bool) -> [AssetID] {
    ids[pictures].filter { attributes[$0].isMarked == marked }
  }

  /// Goes over the whole collection, unless `showsAll` says that the table has no marks of assets
  /// that aren't shown. It is for the library's thread.
  package mutating func setAttributes(_ table: AttributeTable, showsAll: Bool = false) {
    attributes = table
    markedCount =
      showsAll || table.markedCount == 0 ? table.markedCount : ids.count { table[$0].isMarked }
  }

  /// Takes pictures out, as trashing them will.
  package mutating func remove(_ pictures: [AssetID]) {
    let gone: [Int] = Set(pictures.compactMap(index)).sorted()
    guard !gone.isEmpty else { return }
    markedCount -= gone.count(where: isMarked)
    totalCount -= gone.count
    for index in gone {
      places[ids[index].number] = -1
      attributes[ids[index]].isMarked = false
    }
    ids = ids.filter { places[$0.number] >= 0 }
    places = Self.places(of: ids)
    let starts: [Int] =
      sections.map { section in section.start - gone.count { $0 < section.start } } + [count]
    sections = sections.indices.filter { starts[$0] < starts[$0 + 1] }.map {
      Section(start: starts[$0], title: sections[$0].title, year: sections[$0].year)
    }
  }

  /// Costs what it changes. Assets that aren't shown are passed over.
  package mutating func apply(_ edit: Edit, to edited: [AssetID]) {
    for id in edited where index(of: id) != nil {
      if attributes[id].isMarked { markedCount -= 1 }
      edit.apply(to: &attributes[id])
      if attributes[id].isMarked { markedCount += 1 }
    }
  }
}
