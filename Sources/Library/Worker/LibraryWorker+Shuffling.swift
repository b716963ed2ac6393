import Model
import Posix

/// The random order of a slideshow. Pictures are only ever moved up within a round, so each is
/// still shown once in it.
extension LibraryWorker {
  func reshuffle(after last: AssetID) {
    let avoided: Location? = collection.inventory.asset(last)?.primary
    collection.promotions = [:]
    collection.rota = collection.rota.map {
      Rota(today: $0.today, firstNewNumber: $0.firstNewNumber)
    }
    var pictures: [AssetID]
    repeat {
      sorter.seed = .random(in: 0 ... .max)
      pictures = sorter.passing(sorter.sorted(&collection), in: &collection)
    } while sorter.query.order == .random
      && pictures.contains { collection.location($0) != avoided }
      && collection.location(pictures[0]) == avoided
    publish()
  }

  func notePresenting(_ ids: [AssetID], on today: LocalTime?) {
    guard let first = ids.first, first.collection == collection.number else { return }
    let isFirst: Bool = collection.rota == nil
    var rota: Rota = collection.rota.take() ?? Rota(firstNewNumber: collection.inventory.nextNumber)
    rota.current = first
    for id in ids { rota.shown.insert(id) }
    if exchange(&rota.today, with: today)?.isoDayText != today?.isoDayText {
      rota.needsAnniversaries = true
    }
    collection.rota = rota
    if isFirst { readDates() }
    if favourPictures() { publish() }
  }

  /// Moves new arrivals to just after the next slide, which may have been decoded already, and this
  /// day's pictures to every other slide from there. Returns whether any moved.
  @discardableResult func favourPictures() -> Bool {
    guard var rota = collection.rota, sorter.query.order == .random,
      rota.needsAnniversaries || rota.firstNewNumber < collection.inventory.nextNumber
    else { return false }
    let order: [AssetID] = sorter.passing(sorter.sorted(&collection), in: &collection)
    var (new, dated, others): ([AssetID], [AssetID], [AssetID]) = ([], [], [])
    let start: Int = rota.current.flatMap(order.firstIndex) ?? 0
    for id in order[start...] + order[..<start] {
      let mayMove: Bool =
        id != order[start] && !rota.shown.contains(id) && collection.promotions[id] == nil
      if mayMove, id.number >= rota.firstNewNumber {
        new.append(id)
      } else if mayMove, others.count >= 2, rota.isAnniversary(collection.attributes[id].date) {
        dated.append(id)
      } else if others.isEmpty || !rota.shown.contains(id) {
        others.append(id)
      }
    }
    (rota.needsAnniversaries, rota.firstNewNumber) = (false, collection.inventory.nextNumber)
    collection.rota = rota
    // `others` begins with the slide that is showing.
    let anchors: ArraySlice<AssetID> = others.dropFirst(others.count > 1 ? 1 : 0)
    guard let next = anchors.first else { return false }
    let step: Int = sorter.query.isReversed ? -1 : 1
    collection.promote(new, behind: next, step: step, seed: sorter.seed)
    for (id, anchor) in zip(dated, anchors) {
      collection.promote([id], behind: anchor, step: step * (new.count + 1), seed: sorter.seed)
    }
    return !new.isEmpty || !dated.isEmpty
  }
}
