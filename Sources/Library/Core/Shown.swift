/// The identities in a listing, from which the way to the next listing is worked out.
final class Shown {
  let identities: [Int]
  private lazy var indices: [Int: Int] = Dictionary(
    uniqueKeysWithValues: zip(identities, identities.indices))

  init(_ identities: [Int]) { self.identities = identities }

  func index(of identity: Int) -> Int? { indices[identity] }

  /// For a single question, this is quicker than `index(of:)`, which prepares for many.
  func search(for identity: Int) -> Int? { identities.firstIndex(of: identity) }

  /// In order, and without those that aren't shown.
  func indices(of some: some Sequence<Int>) -> [Int] { some.compactMap(index).sorted() }

  func change(from old: Shown, changed: Set<Int>) -> Listing.Change {
    .rearranged(
      newIndexOfOld: old.identities.map { Int32(index(of: $0) ?? -1) },
      changed: indices(of: changed.lazy.filter { old.index(of: $0) != nil }))
  }
}
