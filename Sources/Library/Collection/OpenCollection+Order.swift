import Model
import Posix

/// The pictures in an order that goes by a number, with ties by name.
struct KeyedOrder: Sendable {
  enum Key: Equatable, Sendable {
    case date, modified, size
    /// The seed and an identity decide a picture's place, so those that come and go never disturb
    /// the others.
    case random(seed: UInt64)
  }

  let key: Key
  var ids: SortedIDs
}

extension OpenCollection {
  /// Ascending. The latest order is kept, and asking for it again costs what has changed.
  mutating func sorted(by key: KeyedOrder.Key) -> [AssetID] {
    if var kept = exchange(&keyedOrder, with: nil), kept.key == key {
      let mended: [AssetID]? = kept.ids.mended { first, second in
        let (left, right) = (rank(of: first, by: key), rank(of: second, by: key))
        return left == right ? inventory.assets.precedesByName(first, second) : left < right
      }
      keyedOrder = kept
      if let mended { return mended }
    }
    let start: [AssetID] = if case .random = key { inventory.pictures } else { inventory.byName() }
    var ranked: [(rank: Int, id: AssetID)] = start.map { (rank(of: $0, by: key), $0) }
    ranked.sort { $0.rank < $1.rank }
    let sorted: [AssetID] = ranked.map(\.id)
    keyedOrder = KeyedOrder(key: key, ids: SortedIDs(sorted))
    return sorted
  }

  /// Puts pictures straight after another in the random order. `step` is negative if that is reversed.
  mutating func promote(_ ids: [AssetID], behind anchor: AssetID, step: Int, seed: UInt64) {
    var place: Int = rank(of: anchor, by: .random(seed: seed))
    for id in ids {
      place &+= step
      promotions[id] = place
      keyedOrder?.ids.place(id)
    }
  }

  /// Pictures without a date come last.
  private mutating func rank(of id: AssetID, by key: KeyedOrder.Key) -> Int {
    switch key {
    case .date: return dates[id]?.instant ?? .max
    case .modified: return stamp(id)?.moment ?? 0
    case .size: return stamp(id)?.byteCount ?? 0
    case .random(let seed):
      if !promotions.isEmpty, let place = promotions[id] { return place }
      // SplitMix64's mixing step.
      var value: UInt64 = seed &+ UInt64(id.number) &* 0x9E37_79B9_7F4A_7C15
      value = (value ^ value >> 30) &* 0xBF58_476D_1CE4_E5B9
      value = (value ^ value >> 27) &* 0x94D0_49BB_1331_11EB
      return Int(truncatingIfNeeded: value ^ value >> 31)
    }
  }
}

extension FileStamp {
  /// Nanoseconds since 1970, with times more than 250 years away counted as that far.
  fileprivate var moment: Int {
    min(max(seconds, -8_000_000_000), 8_000_000_000) * 1_000_000_000 + nanoseconds
  }
}
