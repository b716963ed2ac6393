/// Finds pictures' numbers by a hash of their names, in some 12 bytes for each. It holds no names and
/// forgets nothing, so what it finds has to be checked.
struct NameLookup: Sendable {
  private static let end: Int32 = -1

  /// By hash, the first entry of a chain.
  private var heads: [Int32]
  private var entries: [(number: Int32, next: Int32)] = []

  init(capacity: Int) {
    heads = Array(
      repeating: Self.end, count: 1 << (Int.bitWidth - (capacity + 32).leadingZeroBitCount))
    entries.reserveCapacity(heads.count)
  }

  /// Whether it should be made again, to stay quick.
  var isFull: Bool { entries.count >= 2 * heads.count }

  mutating func add(_ number: Int, hash: Int) {
    let next: Int32 = exchange(&heads[hash & (heads.count - 1)], with: Int32(entries.count))
    entries.append((Int32(number), next))
  }

  func forEachCandidate(hash: Int, _ visit: (Int) -> Void) {
    var place: Int32 = heads[hash & (heads.count - 1)]
    while place != Self.end {
      visit(Int(entries[Int(place)].number))
      place = entries[Int(place)].next
    }
  }
}
