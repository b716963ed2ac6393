import Model
import Posix

/// Carries out a query.
struct Sorter: Sendable {
  var query: Query
  /// With an identity, decides a picture's place in the random order. So pictures that come and go
  /// never disturb the others.
  var seed: UInt64 = .random(in: 0 ... .max)

  /// Every picture, whatever the filters. Ties go by name, and pictures without a date come last.
  func sorted(_ collection: inout OpenCollection) -> [AssetID] {
    var sorted: [AssetID]
    switch query.effectiveOrder(given: collection.source.capabilities) {
    case nil: sorted = collection.inventory.pictures
    case .name: sorted = collection.inventory.byName()
    case .random: sorted = Self.sort(collection.inventory.pictures, by: randomRank)
    case .size:
      sorted = Self.sort(collection.inventory.byName()) { collection.stamp($0)?.byteCount ?? 0 }
    case .modified:
      sorted = Self.sort(collection.inventory.byName()) { collection.stamp($0)?.moment ?? 0 }
    case .date:
      let undated: Int = query.isReversed ? .min : .max
      sorted = Self.sort(collection.inventory.byName()) {
        collection.dates[$0]?.instant ?? undated
      }
    }
    if query.isReversed { sorted.reverse() }
    return sorted
  }

  /// Those of the assets that pass both filters.
  func passing(_ ids: [AssetID], in collection: inout OpenCollection) -> [AssetID] {
    let words: [SearchText] = SearchText(query.text).words
    guard query.showsOnlyMarked || !words.isEmpty else { return ids }
    return ids.filter { id in
      (!query.showsOnlyMarked || collection.attributes[id].isMarked)
        && words.allSatisfy { collection.searchText(id).contains($0) }
    }
  }

  /// All that the collection itself decides of a snapshot.
  func snapshot(of collection: inout OpenCollection) -> Snapshot {
    let folders: [AssetID] = passing(collection.inventory.folders, in: &collection)
    let pictures: [AssetID] = passing(sorted(&collection), in: &collection)
    var snapshot = Snapshot(
      title: collection.title, ids: folders.isEmpty ? pictures : folders + pictures,
      asset: collection.assetMaker)
    (snapshot.folderCount, snapshot.totalCount) = (
      folders.count, collection.inventory.pictures.count
    )
    (snapshot.query, snapshot.availability) = (query, collection.availability)
    (snapshot.capabilities, snapshot.style) = (
      collection.source.capabilities, collection.source.style
    )
    snapshot.miniatures = collection.index.miniatures
    snapshot.setAttributes(collection.attributes)
    if query.order == .modified {
      snapshot.sortDate = { [stamps = collection.stamps] in stamps[$0].flatMap(LocalTime.init) }
    } else if query.order == .date {
      snapshot.sortDate = { [attributes = collection.attributes] in attributes[$0].date }
      snapshot.sections = collection.dates.sections(of: pictures, from: folders.count)
    }
    return snapshot
  }

  /// SplitMix64's mixing step.
  private func randomRank(_ id: AssetID) -> Int {
    var value: UInt64 = seed &+ UInt64(id.number) &* 0x9E37_79B9_7F4A_7C15
    value = (value ^ value >> 30) &* 0xBF58_476D_1CE4_E5B9
    value = (value ^ value >> 27) &* 0x94D0_49BB_1331_11EB
    return Int(truncatingIfNeeded: value ^ value >> 31)
  }

  /// Stable, and asks for each key once.
  private static func sort(_ ids: [AssetID], by key: (AssetID) -> Int) -> [AssetID] {
    ids.map { (key: key($0), id: $0) }.sorted { $0.key < $1.key }.map(\.id)
  }
}

extension FileStamp {
  /// Nanoseconds since 1970, with times more than 250 years away counted as that far.
  fileprivate var moment: Int {
    min(max(seconds, -8_000_000_000), 8_000_000_000) * 1_000_000_000 + nanoseconds
  }
}
