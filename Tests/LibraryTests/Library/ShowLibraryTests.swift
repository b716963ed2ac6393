import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

struct ShowLibraryTests {
  private let folder: ScratchFolder

  init() throws {
    folder = try ScratchFolder()
    for (name, year) in [("trip/a", 2022), ("trip/sub/b", 2020), ("home/c", 2021), ("d", 2019)] {
      try folder.write(jpeg(taken: "\(year):01:01 12:00:00"), to: "\(name).jpg")
    }
  }

  private func open(_ tops: String..., startFile: String? = nil) throws -> LibraryRig {
    var options = LibraryOptions(in: folder)
    (options.query.order, options.startFile) = (.date, startFile.map { folder[$0] })
    return try LibraryRig(
      PathArguments(arguments: tops.map { folder[$0].bytes }).timeline(), options: options)
  }

  @Test func aFolderSwitchesToItsTimelineFromAnywhereBelow() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.enter(rig.pick("sub")[0]))
    #expect(rig.snapshot.isLibrary == false)
    try rig.send(.showLibrary(true))
    #expect(rig.names == ["b.jpg", "a.jpg"] && rig.snapshot.order == .date)
    #expect(rig.snapshot.isLibrary == true && !rig.snapshot.canGoUp)
    #expect(rig.snapshots.last { $0.change == .replaced(start: nil, isOpen: false) }?.count == 2)
    try rig.send(.showLibrary(false))
    #expect(rig.names == ["sub", "a.jpg"] && rig.snapshot.order == .name)
    #expect(rig.snapshot.isLibrary == false)
  }

  @Test func otherCollectionsHaveNoTimeline() throws {
    for paths in [["trip/a.jpg"], ["trip", "home"]] {
      let rig = try LibraryRig(folder, paths)
      let names = rig.names
      try rig.send(.showLibrary(true))
      #expect(rig.snapshot.isLibrary == nil && rig.names == names)
    }
  }

  @Test func severalFoldersMakeOneWatchedTimeline() throws {
    try folder.run("ln -s trip link")
    let rig = try open("trip", "home", "trip/sub", "link", "home")
    #expect(rig.names == ["b.jpg", "c.jpg", "a.jpg"] && rig.snapshot.isLibrary == true)
    try folder.run("cp d.jpg e.jpg; mkdir home/new; cp d.jpg home/new; rm trip/a.jpg")
    try rig.wait { rig.names == ["d.jpg", "b.jpg", "c.jpg"] }
    try rig.send(.trash(rig.pick("c.jpg")))
    let later = try open("trip", "home")
    try later.send(.undo)
    #expect(later.names == ["d.jpg", "b.jpg", "c.jpg"])
    try later.send(.showLibrary(false))
    #expect(later.names == ["home", "trip"] && later.snapshot.folderCount == 2)
    try later.send(.enter(later.pick("home")[0]), .showLibrary(true))
    #expect(later.names == ["d.jpg", "b.jpg", "c.jpg"])
  }

  @Test func oneOfSeveralFoldersMayLeaveAndReturn() throws {
    let rig = try open("trip", "home")
    try folder.run("mv home away")
    try rig.wait { rig.names == ["b.jpg", "a.jpg"] && !rig.notices.isEmpty }
    try folder.run("mv away home")
    try rig.wait { rig.names == ["b.jpg", "c.jpg", "a.jpg"] }
    #expect(rig.notices.map(\.text) == ["home was moved or removed"])
  }

  @Test func theOutputFollowsMarksAcrossTheSwitch() throws {
    let rig = try open("trip")
    try rig.send(.mark(rig.snapshot.ids, true), .showLibrary(false))
    #expect(rig.output == ["b.jpg", "a.jpg"])
    try rig.send(.mark(rig.pick("a.jpg"), false))
    #expect(rig.output == ["b.jpg"])
  }

  @Test func itBeginsAtARememberedPictureThatIsStillThere() throws {
    let rig = try open("trip", startFile: "trip/sub/b.jpg")
    #expect(rig.library.first.change == .replaced(start: rig.pick("b.jpg")[0], isOpen: false))
    #expect(
      try open("trip", startFile: "trip/sub/b").library.first.change
        == .replaced(start: nil, isOpen: false))
  }

  @Test(arguments: ["d.jpg", "gone"]) func onlyFoldersMakeALibrary(wrong: String) {
    #expect(
      #expect(throws: SourceError.self) { try open("trip", wrong) }?.message.hasSuffix(wrong)
        == true)
  }
}
