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
    #expect(folder["data"].status == nil && rig.markChanges.isEmpty)
    try rig.send(.mark(Selection(-5..<3, in: rig.listing), true), .mark(rig.pick("b.jpg"), false))
    #expect(rig.markChanges.map(\.changed) == [[0, 1, 2], [1]])
    try rig.send(.setOrder(.name, reversed: true), .setFilter("a"))
    #expect(rig.listing.marked == [0] && rig.listing.markedCount == 2)
    #expect(rig.library.finish().map(\.name) == ["c.jpg", "a.jpg"])
    #expect(try LibraryRig(folder).markedNames == ["a.jpg", "c.jpg"])
  }

  @Test func aSelectionMeansThePicturesOfItsOwnListing() throws {
    let rig = try LibraryRig(folder)
    let first = rig.pick("a.jpg")
    rig.library.send(.setOrder(.name, reversed: true))
    for _ in 0..<50 { rig.library.send(.mark(first, true)) }
    #expect(rig.library.finish().map(\.name) == ["a.jpg"])
  }

  @Test func aPictureThatIsListedTwiceIsHandedOnOnce() throws {
    let rig = try LibraryRig(folder, ["trip/a.jpg", "trip/b.jpg", "trip/a.jpg"])
    try rig.send(.mark(Selection(0..<3, in: rig.listing), true))
    #expect(rig.library.finish().map(\.name) == ["a.jpg", "b.jpg"])
  }

  @Test func onlyTheMarkedCanBeShown() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("b.jpg", "d.jpg"), true), .showOnlyMarked(true))
    #expect(rig.names == ["b.jpg", "d.jpg"])
    try rig.send(.mark(rig.pick("b.jpg"), false))
    #expect(rig.listing.change == .rearranged(newIndexOfOld: [-1, 0], changed: []))
  }

  @Test func theOutputCoversEveryFolderThatWasOpened() throws {
    try folder.write(to: "trip/sub/x.jpg")
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("sub", "b.jpg"), true), .enter(folder["trip/sub"]))
    try rig.send(.mark(rig.pick("x.jpg"), true))
    #expect(rig.library.finish().map(\.name) == ["b.jpg", "x.jpg"])
    try rig.send(.goUp)
    #expect(rig.markedNames == ["b.jpg"])
    #expect(rig.library.finish().map(\.name) == ["b.jpg", "x.jpg"])
  }

  @Test func undoGoesBackStepByStepWithTheMarks() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("b.jpg"), true), .trash(rig.pick("b.jpg", "c.jpg")))
    #expect(rig.listing.change == .rearranged(newIndexOfOld: [0, -1, -1, 1], changed: []))
    try rig.send(.trash(rig.pick("a.jpg")))
    #expect(try folder.run("ls trip") == "d.jpg\n" && rig.library.finish().isEmpty)
    try rig.send(.undo, .undo, .undo)
    #expect(
      rig.notices == [
        LibraryNotice("Moved 2 pictures to the trash", canUndo: true),
        LibraryNotice("Moved a.jpg to the trash", canUndo: true),
        LibraryNotice("Restored a.jpg", restored: [0]),
        LibraryNotice("Restored 2 pictures", restored: [1, 2]), LibraryNotice("Nothing to undo"),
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
    try rig.send(.trash(Selection([1, 3], in: rig.listing)))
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
    try rig.send(.trash(rig.pick("d.jpg")), .enter(folder["trip/sub"]), .goUp)
    #expect(rig.markedNames == ["b.jpg", "c.jpg"])
    #expect(rig.notices.map { $0.text.contains("private") } == [true])
    #expect(try folder.inventory() == before)
  }

  @Test func aKioskChangesNothing() throws {
    let before = try folder.inventory()
    let rig = try LibraryRig(folder) { $0.isReadOnly = true }
    try rig.send(
      .mark(rig.pick("a.jpg"), true), .trash(rig.pick("a.jpg")), .open([folder.path.bytes]),
      .runAction("touch", orOn: .file(folder["trip/a.jpg"])))
    #expect(rig.notices.map { $0.text.hasSuffix("read-only") } == [true, true, true, true])
    #expect(try folder.inventory() == before && rig.listing.marked.isEmpty)
  }

  @Test func builtInMarksStayOffTheDisk() throws {
    let rig = try LibraryRig(folder, items: [Item(image: .builtIn("sea"))])
    try rig.send(.mark(rig.pick("sea"), true), .runAction("true", orOn: nil))
    #expect(rig.markedNames == ["sea"] && folder["data"].status == nil)
    #expect(rig.notices.map(\.text) == ["Can't run a command on built-in pictures"])
  }

  @Test func anActionTakesTheMarkedPicturesOrElseTheGivenOne() throws {
    let rig = try LibraryRig(folder)
    let action = LibraryRequest.runAction(
      "cat >> '\(folder["log"].text)'", orOn: .file(folder["trip/a.jpg"]))
    rig.library.send(action)
    try rig.wait { rig.notices.count == 1 }
    try rig.send(.mark(rig.pick("d.jpg", "b.jpg"), true), action)
    try rig.wait { rig.notices.count == 2 }
    #expect(try folder.run("cat log") == "a.jpgb.jpgd.jpg")
  }
}
