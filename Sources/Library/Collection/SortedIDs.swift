import Model

/// An order that is mended after a few changes, instead of being sorted again.
struct SortedIDs: Sendable {
  private var ids: [AssetID]
  /// Those whose places no longer hold, and those that need new ones.
  private var leaving: IDSet = IDSet()
  private var arriving: Set<AssetID> = []
  private var isBeyondMending: Bool = false

  init(_ ids: [AssetID]) { self.ids = ids }

  /// For an asset that is new, or whose key has changed.
  mutating func place(_ id: AssetID) {
    guard !isBeyondMending else { return }
    leaving.insert(id)
    arriving.insert(id)
    // Each costs some twenty comparisons, which by name are a hundred times as dear as a sort's.
    guard arriving.count > max(32, ids.count / 512) else { return }
    (ids, arriving, isBeyondMending) = ([], [], true)
  }

  mutating func remove(_ id: AssetID) {
    leaving.insert(id)
    arriving.remove(id)
  }

  /// Nil when so much has changed that sorting afresh is quicker.
  mutating func mended(by precedes: (AssetID, AssetID) -> Bool) -> [AssetID]? {
    guard !isBeyondMending else { return nil }
    guard !leaving.isUnused else { return ids }
    let new: [AssetID] = arriving.sorted().sorted(by: precedes)
    ids = [AssetID](unsafeUninitializedCapacity: ids.count + new.count) { [leaving] mended, count in
      for id in ids where !leaving.contains(id) {
        mended.initializeElement(at: count, to: id)
        count += 1
      }
      var end: Int = count
      for (before, id) in new.enumerated().reversed() {
        var (low, high): (Int, Int) = (0, end)
        while low < high {
          let middle: Int = (low + high) / 2
          if precedes(id, mended[middle]) { high = middle } else { low = middle + 1 }
        }
        if let start = mended.baseAddress.map({ $0 + low }) {
          (start + before + 1).moveInitialize(from: start, count: end - low)
        }
        mended.initializeElement(at: low + before, to: id)
        end = low
      }
      count += new.count
    }
    (leaving, arriving) = (IDSet(), [])
    return ids
  }
}
