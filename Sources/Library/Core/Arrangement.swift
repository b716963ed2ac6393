import Model
import Posix

/// Which of a place's items are shown, and in what order.
struct Arrangement: Sendable {
  var order: CollectionOrder?
  var reversed: Bool
  var filter: String = ""
  var showsOnlyMarked: Bool = false
  /// With an identity, decides a picture's place in the random order. So pictures that come and go
  /// never disturb the others.
  var seed: UInt64 = .random(in: 0 ... .max)

  mutating func clearFilters() { (filter, showsOnlyMarked) = ("", false) }

  /// A folder has no given order, so it goes by name.
  func order(in place: Place) -> CollectionOrder? { order ?? (place.folder == nil ? nil : .name) }

  /// Every picture, whatever the filters. Ties go by name, and pictures without a date come last.
  func sorted(_ place: inout Place) -> [Int] {
    var sorted: [Int]
    switch order(in: place) {
    case nil: sorted = place.shelf.pictures
    case .name: sorted = place.shelf.byName()
    case .random: sorted = Self.sort(place.shelf.pictures, by: randomRank)
    case .size: sorted = Self.sort(place.shelf.byName()) { place.stamp($0)?.byteCount ?? 0 }
    case .modified: sorted = Self.sort(place.shelf.byName()) { place.stamp($0)?.moment ?? 0 }
    case .date:
      let undated: Int = reversed ? .min : .max
      sorted = Self.sort(place.shelf.byName()) { place.dates[$0]?.rank ?? undated }
    }
    if reversed { sorted.reverse() }
    return sorted
  }

  /// Those of the items that pass both filters.
  func passing(_ identities: [Int], in place: inout Place) -> [Int] {
    let words: [SearchText] = SearchText(filter).words
    guard showsOnlyMarked || !words.isEmpty else { return identities }
    return identities.filter { identity in
      (!showsOnlyMarked || place.marked.contains(identity))
        && words.allSatisfy { place.searchText(identity).contains($0) }
    }
  }

  /// By identity: the dates that the order goes by, if it does. Call `sorted` first.
  func dates(in place: Place) -> @Sendable (Int) -> LocalTime? {
    switch order {
    case .date: return { [dates = place.dates] in dates[$0] }
    case .modified: return { [stamps = place.stamps] in stamps[$0].flatMap(LocalTime.init) }
    default: return { _ in nil }
    }
  }

  /// SplitMix64's mixing step.
  private func randomRank(_ identity: Int) -> Int {
    var value: UInt64 = seed &+ UInt64(identity) &* 0x9E37_79B9_7F4A_7C15
    value = (value ^ value >> 30) &* 0xBF58_476D_1CE4_E5B9
    value = (value ^ value >> 27) &* 0x94D0_49BB_1331_11EB
    return Int(truncatingIfNeeded: value ^ value >> 31)
  }

  /// Stable, and asks for each key once.
  private static func sort(_ identities: [Int], by key: (Int) -> Int) -> [Int] {
    identities.map { (key: key($0), identity: $0) }.sorted { $0.key < $1.key }.map(\.identity)
  }
}

extension FileStamp {
  /// Nanoseconds since 1970, with times more than 250 years away counted as that far.
  fileprivate var moment: Int {
    min(max(seconds, -8_000_000_000), 8_000_000_000) * 1_000_000_000 + nanoseconds
  }
}
