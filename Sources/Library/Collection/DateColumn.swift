import Model

/// The dates of a collection, by `AssetID.number`.
struct DateColumn: Sendable {
  /// `ShotDate.bits`, or 0 for none.
  private var bits: [Int]
  /// `LocalTime.monthNumber`, or 0. Finding the months goes over all, so they are kept small.
  private var months: [Int32]

  /// Each date has then to be set, which finds its month.
  init(bits: [Int] = []) {
    self.bits = bits
    months = Array(repeating: 0, count: bits.count)
  }

  subscript(id: AssetID) -> ShotDate? {
    id.number < bits.count ? ShotDate(bits: bits[id.number]) : nil
  }

  /// Returns the time to show.
  mutating func set(_ date: ShotDate?, for id: AssetID) -> LocalTime? {
    bits.grow(toHold: id.number)
    months.grow(toHold: id.number)
    let local: LocalTime? = date?.local
    if bits[id.number] != date?.bits ?? 0 { bits[id.number] = date?.bits ?? 0 }
    months[id.number] = Int32(local?.monthNumber ?? 0)
    return local
  }

  /// A section for each run of one month. Without any date, there are none.
  func sections(of ids: [AssetID], from start: Int) -> [Snapshot.Section] {
    var sections: [Snapshot.Section] = []
    var current: Int32 = -1
    for index in ids.indices {
      let month: Int32 = ids[index].number < months.count ? months[ids[index].number] : 0
      guard month != current else { continue }
      current = month
      let local: LocalTime? = self[ids[index]]?.local
      sections.append(
        Snapshot.Section(
          start: start + index, title: local?.monthText ?? "No date", year: local?.year))
    }
    return sections.contains { $0.year != nil } ? sections : []
  }
}
