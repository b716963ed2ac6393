import TestSupport
import Testing

@testable import Library
@testable import Model

struct CullingTests {
  private let folder: ScratchFolder

  init() throws { folder = try ScratchFolder(trip: "a.jpg", "b.jpg", "c.jpg", "d.jpg") }

  @Test func marksOutliveTheRunAndFollowTheOrder() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("a.jpg"), false))
    #expect(folder["data"].status == nil && rig.markedNames.isEmpty)
    let strays = [AssetID(collection: 0, number: 9), AssetID(collection: 1, number: 3)]
    try rig.send(.mark(rig.snapshot.ids.prefix(3) + strays, true), .mark(rig.pick("b.jpg"), false))
    #expect(rig.markedNames == ["a.jpg", "c.jpg"] && rig.snapshot.attributes.editCount == 3)
    try rig.query { ($0.isReversed, $0.text) = (true, "a") }
    #expect(rig.markedNames == ["a.jpg"] && rig.snapshot.markedCount == 1)
    #expect(rig.output == ["c.jpg", "a.jpg"])
    #expect(try LibraryRig(folder).markedNames == ["a.jpg", "c.jpg"])
  }

  @Test func anIdentityMeansTheSamePictureInAnyOrder() throws {
    let rig = try LibraryRig(folder)
    let first = rig.pick("a.jpg")
    rig.library.send(.query(Query(isReversed: true)))
    for _ in 0..<50 { rig.library.send(.mark(first, true)) }
    #expect(rig.output == ["a.jpg"])
  }

  @Test func aPictureThatIsListedTwiceIsHandedOnOnce() throws {
    let rig = try LibraryRig(folder, ["trip/a.jpg", "trip/b.jpg", "trip/a.jpg"])
    try rig.send(.mark(rig.snapshot.ids, true))
    #expect(rig.output == ["a.jpg", "b.jpg"])
  }

  @Test func onlyTheMarkedCanBeShown() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("b.jpg", "d.jpg"), true))
    try rig.query { $0.showsOnlyMarked = true }
    #expect(rig.names == ["b.jpg", "d.jpg"])
    try rig.send(.mark(rig.pick("b.jpg"), false))
    #expect(rig.names == ["d.jpg"])
  }

  @Test func theOutputCoversEveryFolderThatWasOpened() throws {
    try folder.write(to: "trip/sub/x.jpg")
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("sub", "b.jpg"), true), .enter(rig.pick("sub")[0]))
    try rig.send(.mark(rig.pick("x.jpg"), true))
    #expect(rig.output == ["b.jpg", "x.jpg"])
    try rig.send(.goUp)
    #expect(rig.markedNames == ["b.jpg"])
    #expect(rig.output == ["b.jpg", "x.jpg"])
  }

  @Test func undoGoesBackStepByStepWithTheMarks() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("b.jpg"), true), .trash(rig.pick("b.jpg", "c.jpg")))
    #expect(rig.names == ["a.jpg", "d.jpg"])
    try rig.send(.trash(rig.pick("a.jpg")))
    #expect(try folder.run("ls trip") == "d.jpg\n" && rig.output.isEmpty)
    try rig.send(.undo, .undo, .undo)
    #expect(
      rig.notices == [
        Notice("Moved 2 pictures to the trash", canUndo: true),
        Notice("Moved a.jpg to the trash", canUndo: true),
        Notice("Restored a.jpg", restored: rig.snapshot.ids[0]),
        Notice("Restored 2 pictures", restored: rig.snapshot.ids[1]), Notice("Nothing to undo"),
      ])
    #expect(rig.markedNames == ["b.jpg"])
    #expect(try folder.run("cat trip/*; find data/Trash -type f") == "a.jpgb.jpgc.jpgd.jpg")
    // Once a later change shows, the watcher's echo of the undo has come and gone.
    try folder.write(to: "trip/e.jpg")
    try rig.wait { rig.names.count == 5 }
    #expect(rig.reloaded.allSatisfy { $0 == "e.jpg" })
  }

  @Test func undoPutsAListBackInItsOrder() throws {
    let rig = try LibraryRig(folder, ["trip/c.jpg", "trip/a.jpg", "trip/d.jpg", "trip/a.jpg"])
    try rig.send(.trash([1, 3].map { rig.snapshot.ids[$0] }))
    #expect(rig.names == ["c.jpg", "d.jpg"] && rig.notices.map(\.isError) == [false])
    try rig.send(.undo)
    #expect(rig.names == ["c.jpg", "a.jpg", "d.jpg", "a.jpg"])
  }

  @Test func anUndoThatPartlyFailsSaysSo() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.trash(rig.pick("a.jpg", "b.jpg")))
    try folder.write(Array("new".utf8), to: "trip/a.jpg")
    try rig.send(.undo)
    #expect(rig.notices.last?.text.hasPrefix("Restored b.jpg, but not a.jpg: another file") == true)
    #expect(try folder.run("cat trip/a.jpg data/Trash/files/*") == "newa.jpg")
  }

  @Test func privateModeReadsMarksAndWritesNothing() throws {
    try folder.run("mkdir trip/sub; for n in $(seq 30); do touch trip/$n.jpg; done")
    let earlier = try LibraryRig(folder)
    try earlier.send(.mark(earlier.pick("a.jpg", "b.jpg"), true))
    let before = try folder.inventory()
    let rig = try LibraryRig(folder, order: .date) { $0.writesToDisk = false }
    try rig.send(.mark(rig.pick("c.jpg"), true), .mark(rig.pick("a.jpg"), false))
    try rig.send(.trash(rig.pick("d.jpg")), .enter(rig.pick("sub")[0]), .goUp)
    #expect(rig.markedNames == ["b.jpg", "c.jpg"])
    #expect(rig.notices.map { $0.text.contains("private") } == [true])
    #expect(try folder.inventory() == before)
  }

  @Test func aKioskChangesNothing() throws {
    let before = try folder.inventory()
    let rig = try LibraryRig(folder) { $0.isReadOnly = true }
    try rig.send(
      .mark(rig.pick("a.jpg"), true), .trash(rig.pick("a.jpg")), .open([folder.path.bytes]),
      .run("touch", on: .marked(orElse: rig.pick("a.jpg")[0])))
    #expect(rig.notices.map { $0.text.hasSuffix("read-only") } == [true, true, true, true])
    #expect(try folder.inventory() == before && rig.markedNames.isEmpty)
  }

  @Test func builtInMarksStayOffTheDisk() throws {
    let rig = try LibraryRig(folder, assets: [Asset(.builtIn("sea"))])
    try rig.send(.mark(rig.pick("sea"), true), .run("true", on: .marked(orElse: nil)))
    #expect(rig.markedNames == ["sea"] && folder["data"].status == nil)
    #expect(rig.notices.map(\.text) == ["Can't run a command on built-in pictures"])
  }

  @Test func anActionTakesTheMarkedPicturesOrElseTheGivenOne() throws {
    let rig = try LibraryRig(folder)
    let action = Request.run(
      "cat >> '\(folder["log"].text)'", on: .marked(orElse: rig.pick("a.jpg")[0]))
    rig.library.send(action)
    try rig.wait { rig.notices.count == 1 }
    try rig.send(.mark(rig.pick("d.jpg", "b.jpg"), true), action)
    try rig.wait { rig.notices.count == 2 }
    #expect(try folder.run("cat log") == "a.jpgb.jpgd.jpg")
  }
}
