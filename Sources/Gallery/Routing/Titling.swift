import Layout
import Model

/// The open picture's title, and the dates that it needs.
extension Gallery {
  /// Pictures to each side of the open one whose dates are read ahead.
  private static let dateReach: Int = 3

  /// When it was taken, or else modified. Nil until that is known. A server's listing only guesses.
  func date(of id: AssetID) -> LocalTime? {
    let (listed, read) = (snapshot.attributes[id].date, shotDates[id]?.time)
    return holdsFiles ? listed ?? read : read ?? listed
  }

  /// The date, over the name. A picture that its feed gives a title has that over its date.
  func title(of index: Int, between buttons: [Button]) -> ViewerTitle {
    let (asset, id) = (snapshot[index], snapshot.ids[index])
    let dates: [String] =
      asset.date.map { [$0] }
      ?? date(of: id).map { [$0.takenText, $0.dayText] } ?? []
    // The name doesn't stand in for a date that is about to come.
    let isAwaited: Bool = holdsFiles && dates.isEmpty && shotDates[id]?.isAnswered != true
    let leadsWithName: Bool = asset.title != nil || (dates.isEmpty && !isAwaited)
    let details: [String?] = [
      leadsWithName ? dates.last : asset.name, snapshot.positionText(of: index),
      snapshot.attributes.markedCount > 0 ? snapshot.allMarkedText : nil,
    ]
    return ViewerTitle(
      mains: leadsWithName ? [asset.name] : dates, details: details.compactMap { $0 },
      between: Button.titleRoom(between: buttons, in: viewport.size), window: viewport.size,
      measure: measure)
  }

  /// Asks for those of the open picture and its neighbours. One on a server must be here first.
  mutating func followDates() {
    guard let open = openIndex, hasBars, !isPresenting else { return }
    let near: Range<Int> = (open - Self.dateReach..<open + Self.dateReach + 1)
      .clamped(to: snapshot.pictures)
    var wanted: [AssetID] = []
    for index in near {
      let id: AssetID = snapshot.ids[index]
      guard shotDates[id] == nil,
        holdsFiles
          ? snapshot.attributes[id].date == nil
          : loadedFacts(of: id).isReady && snapshot[index].title == nil
      else { continue }
      wanted.insert(id, at: index == open ? 0 : wanted.count)
    }
    guard !wanted.isEmpty else { return }
    shotDates = shotDates.filter { snapshot.index(of: $0.key).map(near.contains) == true }
    for id in wanted { shotDates[id] = DateReading() }
    if holdsFiles { send(.dates(of: wanted)) } else { for id in wanted { send(.details(of: id)) } }
  }

  mutating func take(date: LocalTime?, of id: AssetID) {
    shotDates[id]? = DateReading(isAnswered: true, time: date)
  }
}

/// A date that the library has been asked for.
struct DateReading {
  var isAnswered: Bool = false
  var time: LocalTime?
}
