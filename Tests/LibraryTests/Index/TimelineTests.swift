import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

struct TimelineTests {
  private let folder: ScratchFolder

  /// Twenty pictures whose names run against their dates, and an undated one modified in between.
  init() throws {
    folder = try ScratchFolder()
    for number in 0..<20 {
      let taken = "\(number < 10 ? "2025:11" : "2023:01"):\(30 - number) 12:00:00"
      try folder.write(jpeg(taken: taken), to: "trip/\(number).jpg")
    }
    try folder.run("touch -d '2024-06-15 12:00' trip/plain.jpg; mkdir trip/sub")
  }

  @Test func theTimelineHasMonthsAndTakesNewFiles() throws {
    let rig = try LibraryRig(folder, order: .date)
    #expect(rig.snapshots[0].sections.isEmpty && rig.firstNames == rig.names)
    #expect([1, 10, 11, 21].map { rig.names[$0] } == ["19.jpg", "10.jpg", "plain.jpg", "0.jpg"])
    #expect(rig.snapshot.sections.map(\.title) == ["January 2023", "June 2024", "November 2025"])
    #expect(rig.snapshot.sections.map(\.start) == [1, 11, 12])
    #expect(
      rig.snapshot.ids.prefix(2).map { rig.snapshot.sortDate($0)?.dayText } == [
        nil, "11 January 2023",
      ])
    try folder.write(jpeg(taken: "2020:01:01 00:00:00"), to: "trip/new.jpg")
    try folder.write(jpeg(taken: "2030:01:01 00:00:00"), to: "trip/19.jpg")
    try rig.wait { rig.names[1] == "new.jpg" && rig.names.last == "19.jpg" }
    try rig.send(.query(Query()), .details(of: rig.pick("plain.jpg")[0]))
    #expect(rig.snapshot.sections.isEmpty)
    #expect(
      rig.details.map(\.date) == ["15 June 2024, 12:00"] && rig.details[0].dateKind == .modified)
  }

  @Test func aFeedGoesByItsOwnDatesWithTheUndatedLast() throws {
    let items = [("a", nil), ("b", "2025-11-20"), ("c", "2024-02-01T10:00:00Z")]
    let rig = try LibraryRig(folder, assets: items.map { Asset(.builtIn($0), date: $1) })
    try rig.send(.query(Query(order: .date, isReversed: true)))
    #expect(rig.names == ["b", "c", "a"] && rig.snapshot.sections.last?.title == "No date")
  }
}
