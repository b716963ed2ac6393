/// Keeps the most recently used values, up to a number of entries and a total cost.
struct BoundedCache<Key: Hashable, Value> {
  private struct Entry {
    let value: Value
    let cost: Int
    var lastUse: Int
  }

  private let countLimit: Int
  private let costLimit: Int
  private var entries: [Key: Entry] = [:]
  private var useCount: Int = 0
  private(set) var totalCost: Int = 0

  init(countLimit: Int, costLimit: Int = .max) {
    self.countLimit = countLimit
    self.costLimit = costLimit
  }

  var count: Int { entries.count }

  mutating func value(for key: Key) -> Value? {
    guard let index = entries.index(forKey: key) else { return nil }
    useCount += 1
    entries.values[index].lastUse = useCount
    return entries.values[index].value
  }

  /// The new value is always kept, even when it alone is over the limit.
  mutating func insert(_ value: Value, for key: Key, cost: Int = 0) {
    totalCost -= entries.removeValue(forKey: key)?.cost ?? 0
    if entries.count >= countLimit || totalCost + cost > costLimit { makeRoom(for: cost) }
    useCount += 1
    entries[key] = Entry(value: value, cost: cost, lastUse: useCount)
    totalCost += cost
  }

  /// Frees a quarter at once, so that the sort is paid for rarely.
  private mutating func makeRoom(for cost: Int) {
    for (key, entry) in entries.sorted(by: { $0.value.lastUse < $1.value.lastUse }) {
      if entries.count <= countLimit * 3 / 4 && totalCost + cost <= costLimit / 4 * 3 { return }
      entries[key] = nil
      totalCost -= entry.cost
    }
  }
}
