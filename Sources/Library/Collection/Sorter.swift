import Model
import Posix

/// Carries out a query.
struct Sorter: Sendable {
  var query: Query
  /// Of the random order.
  var seed: UInt64 = .random(in: 0 ... .max)

  /// Every picture, whatever the filters. Ties go by name, and pictures without a date come last.
  func sorted(_ collection: inout OpenCollection) -> [AssetID] {
    var sorted: [AssetID]
    switch query.effectiveOrder(given: collection.source.capabilities) {
    case nil: sorted = collection.inventory.pictures
    case .name: sorted = collection.inventory.byName()
    case .random: sorted = collection.sorted(by: .random(seed: seed))
    case .size: sorted = collection.sorted(by: .size)
    case .modified: sorted = collection.sorted(by: .modified)
    case .date: sorted = collection.sorted(by: .date)
    }
    guard query.isReversed else { return sorted }
    let end: Int =
      query.order == .date
      ? sorted.lastIndex { collection.dates[$0] != nil }.map { $0 + 1 } ?? 0 : sorted.count
    sorted[..<end].reverse()
    sorted[end...].reverse()
    return sorted
  }

  /// Those of the assets that pass both filters.
  func passing(_ ids: [AssetID], in collection: inout OpenCollection) -> [AssetID] {
    var ids: [AssetID] = ids
    if !collection.leaving.isEmpty { ids.removeAll(where: collection.leaving.contains) }
    if query.showsOnlyMarked { ids = ids.filter { collection.attributes[$0].isMarked } }
    let search = Search(query.text)
    return search.isEmpty ? ids : collection.matching(ids, search)
  }

  /// All that the collection itself decides of a snapshot.
  func snapshot(of collection: inout OpenCollection) -> Snapshot {
    let folders: [AssetID] = passing(collection.inventory.folders, in: &collection)
    let pictures: [AssetID] = passing(sorted(&collection), in: &collection)
    var snapshot = Snapshot(
      title: collection.title, ids: folders.isEmpty ? pictures : folders + pictures,
      asset: collection.assetMaker)
    (snapshot.folderCount, snapshot.totalCount) = (
      folders.count, max(0, collection.inventory.pictures.count - collection.leaving.count)
    )
    (snapshot.query, snapshot.availability) = (query, collection.availability)
    (snapshot.capabilities, snapshot.style) = (
      collection.source.capabilities, collection.source.style
    )
    snapshot.shortfall = collection.shortfall
    snapshot.miniatures = collection.index.miniatures
    snapshot.isSearching = !query.text.isEmpty && collection.isReadingWords
    snapshot.setAttributes(collection.attributes, showsAll: !query.isFiltered)
    if query.order == .modified {
      snapshot.sortDate = { [stamps = collection.stamps] in stamps[$0].flatMap(LocalTime.init) }
    } else if query.order == .date {
      snapshot.sortDate = { [attributes = collection.attributes] in attributes[$0].date }
      snapshot.sections = collection.dates.sections(of: pictures, from: folders.count)
    }
    return snapshot
  }
}
