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
    #expect((rig.listing.folderCount, rig.listing.totalCount) == (3, 1))
    #expect(rig.listings[0].album[0].thumbnail == nil)
    #expect(
      (0..<3).map { rig.listing.album[$0].thumbnail?.path }
        == [folder["trip/day 9/x/y/deep.jpg"], folder["trip/day 10/2.jpg"], nil])
    #expect(Set(rig.reloaded) == ["day 9", "day 10"])
    #expect(rig.listing.album[1].uri == FileURI.encode(folder["trip/day 10"]))
    #expect(
      try LibraryRig(folder, recursive: true).names == ["a.jpg", "deep.jpg", "2.jpg", "10.jpg"])
    #expect(try LibraryRig(folder, ["trip/a.jpg"]).openIndex == 3)
  }

  @Test func goingDownAndUpStopsAtTheFirstFolder() throws {
    let folder = try ScratchFolder(trip: "a/1.jpg", "b/2.jpg", "b/3.jpg")
    let rig = try LibraryRig(folder)
    try rig.send(.setFilter("b"), .enter(folder["trip/b"]))
    #expect(rig.names == ["2.jpg", "3.jpg"])
    #expect(rig.listing.change == .entered && rig.listing.canGoUp && rig.listing.filter == "")
    #expect(rig.listing.album.title == "b")
    try rig.send(.goUp, .goUp, .enter(folder.path))
    #expect(rig.listing.change == .wentUp(folderIndex: 1) && !rig.listing.canGoUp)
    #expect(rig.listing.album[1].thumbnail == .file(folder["trip/b/2.jpg"]))
  }

  @Test func aFolderWithNothingInItIsAnError() throws {
    let folder = try ScratchFolder(trip: "notes.txt")
    #expect(throws: CollectionError.self) { try LibraryRig(folder) }
  }

  @Test func droppedPathsReplaceTheCollection() throws {
    let folder = try ScratchFolder(trip: "a.jpg", "other one/x.jpg", "other one/y.jpg")
    let rig = try LibraryRig(folder)
    try rig.send(.open([Array(FileURI.encode(folder["trip/other one/y.jpg"]).utf8)]))
    #expect(rig.names == ["x.jpg", "y.jpg"] && rig.listing.change == .replaced(openIndex: 1))
    try rig.send(.open([folder["gone"].bytes]), .open([Array("-".utf8)]))
    #expect(rig.names == ["x.jpg", "y.jpg"])
    #expect(rig.notices.map { $0.isError && $0.text.hasPrefix("No such file") } == [true, true])
  }

  @Test func changingTheOrderKeepsIdentities() throws {
    let folder = try ScratchFolder(trip: "ccc.jpg", "aa.jpg", "b.jpg")
    let rig = try LibraryRig(folder, ["trip/ccc.jpg", "trip/aa.jpg", "trip/b.jpg"])
    try rig.send(.setOrder(.size, reversed: false))
    #expect(rig.names == ["b.jpg", "aa.jpg", "ccc.jpg"])
    #expect(rig.listing.change == .rearranged(newIndexOfOld: [2, 1, 0], changed: []))
    try rig.send(.setOrder(.name, reversed: true))
    #expect(rig.names == ["ccc.jpg", "b.jpg", "aa.jpg"] && rig.firstNames == rig.names)
    try rig.send(.setOrder(nil, reversed: false))
    #expect(rig.names == ["ccc.jpg", "aa.jpg", "b.jpg"] && rig.listing.dateText(at: 0) == nil)
  }

  @Test func theFilterMatchesEveryWordOfTheName() throws {
    let folder = try ScratchFolder(trip: "Café Rouge.jpg", "cafe noir.jpg", "b.jpg", "Cafés/x.jpg")
    let rig = try LibraryRig(folder)
    try rig.send(.setFilter("CAFE"))
    #expect(
      rig.names == ["Cafés", "cafe noir.jpg", "Café Rouge.jpg"] && rig.listing.totalCount == 3)
    try rig.send(.setFilter("rouge caf"))
    #expect(rig.names == ["Café Rouge.jpg"])
    try rig.send(.setFilter("trip"))
    #expect(rig.names == [])
    try rig.send(.setFilter(""))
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
      ScratchFolder(), items: ["a", "b", "c"].map { Item(image: .builtIn($0)) })
    try rig.send(.setOrder(.random, reversed: false))
    var orders: Set<[String]> = []
    for _ in 0..<60 {
      let last = rig.listing.album[2]
      try rig.send(.reshuffle(after: last.image))
      #expect(rig.names[0] != last.name && rig.names.sorted() == ["a", "b", "c"])
      orders.insert(rig.names)
    }
    #expect(orders.count > 2)
    try rig.send(
      .setFilter("a"), .reshuffle(after: .builtIn("a")), .setFilter("z"), .reshuffle(after: nil))
    #expect(rig.names == [])
  }

  @Test func aRefreshedFeedKeepsIdentitiesAndMarks() throws {
    func item(_ name: String, title: String? = nil) -> Item {
      Item(image: .remote("https://example.invalid/\(name)"), title: title)
    }
    let folder = try ScratchFolder()
    let rig = try LibraryRig(folder, items: [item("a"), item("b"), item("c")])
    let fresh = [item("new"), item("c", title: "Sea"), item("a"), item("a")]
    try rig.send(.mark(rig.pick("b", "c"), true), .replace(Album(title: "Later", items: fresh)))
    #expect(rig.listing.change == .rearranged(newIndexOfOld: [2, -1, 1], changed: []))
    #expect(rig.markedNames == ["Sea"] && rig.listing.album.title == "Later")
    #expect(try LibraryRig(folder, items: fresh).markedNames == ["Sea"])
    try rig.send(.trash(rig.pick("Sea")))
    #expect(rig.notices.map(\.isError) == [true] && rig.names.count == 4)
  }
}
