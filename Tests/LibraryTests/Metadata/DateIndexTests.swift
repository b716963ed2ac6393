import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

struct DateIndexTests {
  private let folder: ScratchFolder
  private let files: [DateIndexer.File]

  /// Twenty pictures whose names run against their dates, and an undated one modified in between.
  init() throws {
    let folder = try ScratchFolder()
    files = try (0..<20).map {
      let taken = "\($0 < 10 ? "2025:11" : "2023:01"):\(30 - $0) 12:00:00"
      return (
        AssetID(collection: 0, number: $0),
        try folder.write(jpeg(taken: taken), to: "trip/\($0).jpg")
      )
    }
    try folder.run("touch -d '2024-06-15 12:00' trip/plain.jpg; mkdir trip/sub")
    self.folder = folder
  }

  private func index(interval: Double = 1e9) -> [DateIndexer.Report] {
    var reports: [DateIndexer.Report] = []
    DateIndexer(
      cache: DateCache(folder: folder["cache"], isWritable: true), stop: Cancellation(),
      progressInterval: interval, datesInterval: 1e9
    ).index(files) { reports.append($0) }
    return reports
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
    #expect(rig.details.map(\.date) == ["15 June 2024, 12:00"] && !rig.details[0].isDateTaken)
  }

  @Test func aFeedGoesByItsOwnDatesWithTheUndatedLast() throws {
    let items = [("a", nil), ("b", "2025-11-20"), ("c", "2024-02-01T10:00:00Z")]
    let rig = try LibraryRig(folder, assets: items.map { Asset(.builtIn($0), date: $1) })
    try rig.send(.query(Query(order: .date, isReversed: true)))
    #expect(rig.names == ["b", "c", "a"] && rig.snapshot.sections.last?.title == "No date")
  }

  @Test func progressComesOftenAndDatesSeldom() {
    let reports = index(interval: 0)
    #expect(reports.map(\.done) == Array(0...20))
    #expect(reports.filter { !$0.dates.isEmpty }.map(\.done) == [0, 20])
  }

  @Test func onlyChangedFilesAreReadAgain() throws {
    let first = index()[0].dates
    try folder.write(jpeg(taken: "1999:01:01 00:00:00") + [0], to: "trip/3.jpg")
    let reports = index(interval: 0)
    #expect(reports.map(\.done) == [19, 20])
    #expect(
      reports[0].dates[files[4].id] == first[files[4].id]
        && reports[1].dates[files[3].id]?.dayText == "1 January 1999")
  }

  @Test func aDamagedOrUnwritableCacheCostsOnlyTime() throws {
    let dates = index()[0].dates
    try folder.write([UInt8](repeating: 7, count: 5000), to: "cache/\(DateCache.fileName)")
    #expect(index()[0].dates == dates && index(interval: 0).count == 1)
    try folder.run("rm -r cache; touch cache")
    #expect(index()[0].dates == dates)
  }
}
