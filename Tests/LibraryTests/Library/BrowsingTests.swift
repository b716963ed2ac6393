import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

struct BrowsingTests {
  @Test func subfoldersComeFirstAndGetCoversAfterTheFirstListing() throws {
    let folder = try ScratchFolder(
      trip: "a.jpg", "day 10/2.jpg", "day 10/10.jpg", "day 9/x/y/deep.jpg", "notes/n.txt",
      ".git/g.jpg")
    let rig = try LibraryRig(folder)
    #expect(rig.names == ["day 9", "day 10", "notes", "a.jpg"])
    #expect((rig.snapshot.folderCount, rig.snapshot.totalCount) == (3, 1))
    #expect(rig.snapshots[0][0].thumbnail == nil)
    #expect(
      (0..<3).map { rig.snapshot[$0].thumbnail?.path }
        == [folder["trip/day 9/x/y/deep.jpg"], folder["trip/day 10/2.jpg"], nil])
    #expect(Set(rig.reloaded) == ["day 9", "day 10"])
    #expect(rig.snapshot[1].primary.uri == FileURI.encode(folder["trip/day 10"]))
    #expect(
      try LibraryRig(folder, recursive: true).names == ["a.jpg", "deep.jpg", "2.jpg", "10.jpg"])
    let one = try LibraryRig(folder, ["trip/a.jpg"])
    #expect(one.library.first.change == .replaced(start: one.snapshot.ids[3], isOpen: true))
  }

  @Test func goingDownAndUpStopsAtTheFirstFolder() throws {
    let folder = try ScratchFolder(trip: "a/1.jpg", "b/2.jpg", "b/3.jpg")
    let rig = try LibraryRig(folder)
    try rig.query { $0.text = "b" }
    try rig.send(.enter(rig.pick("b")[0]))
    #expect(rig.names == ["2.jpg", "3.jpg"])
    #expect(
      rig.snapshot.change == .entered && rig.snapshot.canGoUp && rig.snapshot.query.text == "")
    #expect(rig.snapshot.title == "b")
    try rig.send(.goUp, .goUp, .enter(rig.snapshot.ids[0]))
    #expect(rig.snapshot.change == .wentUp(from: rig.snapshot.ids[1]) && !rig.snapshot.canGoUp)
    #expect(rig.snapshot[1].thumbnail == .file(folder["trip/b/2.jpg"]))
  }

  @Test(arguments: [false, true]) func theJunkOfNetworkDrivesIsPassedOver(recursive: Bool) throws {
    let folder = try ScratchFolder(trip: "a.jpg", "@eaDir/a.jpg/thumb.jpg", "$RECYCLE.BIN/b.jpg")
    let rig = try LibraryRig(folder, recursive: recursive)
    #expect(rig.names == ["a.jpg"])
    try folder.run("cd trip; mkdir '#recycle'; mv a.jpg '#recycle'; touch z.jpg")
    try rig.wait { rig.names == ["z.jpg"] }
  }

  @Test func aFolderWithNothingInItIsAnError() throws {
    let folder = try ScratchFolder(trip: "notes.txt")
    #expect(throws: SourceError.self) { try LibraryRig(folder) }
  }

  @Test func droppedPathsReplaceTheCollection() throws {
    let folder = try ScratchFolder(trip: "a.jpg", "other one/x.jpg", "other one/y.jpg")
    let rig = try LibraryRig(folder)
    try rig.send(.open([Array(FileURI.encode(folder["trip/other one/y.jpg"]).utf8)]))
    #expect(
      rig.names == ["x.jpg", "y.jpg"]
        && rig.snapshot.change == .replaced(start: rig.snapshot.ids[1], isOpen: true))
    try rig.send(.open([folder["gone"].bytes]), .open([Array("-".utf8)]))
    #expect(rig.names == ["x.jpg", "y.jpg"])
    #expect(rig.notices.map { $0.isError && $0.text.hasPrefix("No such file") } == [true, true])
  }

  @Test func changingTheOrderKeepsIdentities() throws {
    let folder = try ScratchFolder(trip: "ccc.jpg", "aa.jpg", "b.jpg")
    let rig = try LibraryRig(folder, ["trip/ccc.jpg", "trip/aa.jpg", "trip/b.jpg"])
    try rig.send(.query(Query(order: .size, isReversed: false)))
    #expect(rig.names == ["b.jpg", "aa.jpg", "ccc.jpg"])
    #expect(rig.snapshot.ids == rig.library.first.ids.reversed())
    try rig.send(.query(Query(order: .name, isReversed: true)))
    #expect(rig.names == ["ccc.jpg", "b.jpg", "aa.jpg"] && rig.firstNames == rig.names)
    try rig.send(.query(Query(order: nil, isReversed: false)))
    #expect(
      rig.names == ["ccc.jpg", "aa.jpg", "b.jpg"]
        && rig.snapshot.sortDate(rig.snapshot.ids[0]) == nil)
  }

  @Test func theFilterMatchesEveryWordOfTheName() throws {
    let folder = try ScratchFolder(trip: "Café Rouge.jpg", "cafe noir.jpg", "b.jpg", "Cafés/x.jpg")
    let rig = try LibraryRig(folder)
    try rig.query { $0.text = "CAFE" }
    #expect(
      rig.names == ["Cafés", "cafe noir.jpg", "Café Rouge.jpg"] && rig.snapshot.totalCount == 3)
    try rig.query { $0.text = "rouge caf" }
    #expect(rig.names == ["Café Rouge.jpg"])
    try rig.query { $0.text = "trip" }
    #expect(rig.names == [])
    try rig.query { $0.text = "" }
    #expect(rig.names.count == 4)
  }

  @Test(arguments: [
    ("Cafe\u{301}", "café", true), ("Straße", "STRASSE", true), ("ΟΔΟΣ", "οδός", true),
    ("МОСКВА", "моск", true), ("Hà Nội", "ha noi", true), ("Tromsø", "tromso", true),
    ("\u{30AB}\u{3099}", "ガ", true), ("\u{1112}\u{1161}\u{11AB}", "한", true), ("ガ", "カ", false),
    ("a.jpg", "%", false), ("a.jpg", "a*", false),
  ])
  func searchIgnoresCaseAccentsAndEncoding(name: String, query: String, isFound: Bool) {
    #expect(SearchText(name).contains(SearchText(query)) == isFound)
  }

  @Test func aReshuffleNeverStartsWithTheLastPictureShown() throws {
    let rig = try LibraryRig(
      ScratchFolder(), assets: ["a", "b", "c"].map { Asset(.builtIn($0)) })
    try rig.send(.query(Query(order: .random, isReversed: false)))
    var orders: Set<[String]> = []
    for _ in 0..<60 {
      let last = rig.snapshot[2]
      try rig.send(.reshuffle(after: rig.snapshot.ids[2]))
      #expect(rig.names[0] != last.name && rig.names.sorted() == ["a", "b", "c"])
      orders.insert(rig.names)
    }
    #expect(orders.count > 2)
    let only = rig.pick("a")[0]
    for text in ["a", "z"] {
      try rig.query { $0.text = text }
      try rig.send(.reshuffle(after: only))
    }
    #expect(rig.names == [])
  }

  @Test func aSnapshotThatMustWaitHoldsBackWhatFollowsIt() throws {
    let rig = try LibraryRig(ScratchFolder(), assets: [Asset(.builtIn("a"))])
    for request in [Request.query(Query(isReversed: true)), .undo] { rig.library.send(request) }
    #expect(rig.library.finishChanges(stallSeconds: 60))
    #expect(rig.library.take(allowingSnapshot: false) == nil)
    try rig.settle()
    #expect(rig.snapshot.query.isReversed && rig.notices.map(\.text) == ["Nothing to undo"])
  }
}
