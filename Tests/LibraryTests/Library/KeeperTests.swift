import Glibc
import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

/// Trashing the unmarked, asked for on the strength of a view that is out of date.
struct KeeperTests {
  private let folder: ScratchFolder
  private var marks: FilePath { folder["data/fluidview/marks.sqlite"] }

  init() throws { folder = try ScratchFolder(trip: "a.jpg", "b.jpg", "c.jpg", "c.NEF") }

  private func mark(_ path: String) throws {
    MarkStore(path: marks, isWritable: true) { Issue.record("\($0)") }.set([
      .file(folder[path]): true
    ])
  }

  @Test func aMarkThatWasSentJustBeforeCounts() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("c.jpg"), true), rig.trashUnmarked)
    #expect(try folder.tripListing() == "c.NEF c.jpg\n")
  }

  @Test func soDoesAMarkThatIsMadeWhileTheTrashWaitsForTheDisk() throws {
    try mark("trip/a.jpg")
    let rig = try LibraryRig(folder) { $0.lockSeconds = 3600 }
    let lock = try Database(marks, isWritable: true)
    try lock.run("BEGIN EXCLUSIVE")
    for request in [rig.trashUnmarked, .mark(rig.pick("c.jpg"), true)] { rig.library.send(request) }
    try lock.run("ROLLBACK")
    try rig.settle()
    #expect(try folder.tripListing() == "a.jpg c.NEF c.jpg\n")
  }

  @Test func marksThatALockKeptFromTheDiskAreHandedOnAndSavedAtTheEnd() throws {
    try mark("trip/c.jpg")
    let rig = try LibraryRig(folder) { $0.lockSeconds = 0.01 }
    let lock = try Database(marks, isWritable: true)
    try lock.run("BEGIN EXCLUSIVE")
    try rig.send(.mark(rig.pick("a.jpg"), true))
    #expect(
      rig.library.finishChanges(stallSeconds: 60) && rig.library.hasUnsavedMarks
        && rig.output == ["a.jpg", "c.jpg"])
    try lock.run("ROLLBACK")
    #expect(rig.library.finishChanges(stallSeconds: 60) && !rig.library.hasUnsavedMarks)
    #expect(try LibraryRig(folder).markedNames == ["a.jpg", "c.jpg"])
  }

  @Test func aMarkFromAnotherRunningCopyCountsAndThenShows() throws {
    let (rig, other) = (try LibraryRig(folder), try LibraryRig(folder))
    try rig.send(.mark(rig.pick("a.jpg"), true))
    try other.send(.mark(other.pick("c.jpg"), true))
    try rig.send(rig.trashUnmarked)
    #expect(
      try folder.tripListing() == "a.jpg c.NEF c.jpg\n" && rig.markedNames == ["a.jpg", "c.jpg"])
    #expect(
      rig.notices.map(\.text) == ["Moved b.jpg to the trash. Kept 1 that other marks protect"])
  }

  @Test func aFileThatIsAlsoListedThroughALinkedFolderIsOneFile() throws {
    try folder.run("ln -s trip alias")
    let rig = try LibraryRig(folder, ["trip/a.jpg", "trip/b.jpg", "alias/a.jpg", "alias/b.jpg"])
    try rig.send(.mark(rig.snapshot.ids, true), .mark([rig.snapshot.ids[3]], false))
    #expect(rig.markedNames == ["a.jpg", "a.jpg"])
    try rig.send(.trash(Array(rig.snapshot.ids.dropFirst()), sparing: .all))
    #expect(try folder.tripListing() == "a.jpg c.NEF c.jpg\n" && rig.names == ["a.jpg", "a.jpg"])
    #expect(rig.notices.map(\.isError) == [false] && rig.output == ["a.jpg"])
  }

  @Test(arguments: [
    ("ln -s c.jpg trip/link.jpg", "trip/link.jpg", "c.NEF c.jpg link.jpg"),
    ("mkdir best; ln -s ../trip/c.jpg best/x.jpg", "best/x.jpg", "c.NEF c.jpg"),
    (
      "ln -s trip alias; ln -s c.jpg trip/hop.jpg; ln -s $PWD/alias/hop.jpg x.jpg", "x.jpg",
      "c.NEF c.jpg hop.jpg"
    ),
    ("ln -s loop.jpg loop.jpg; touch trip/z.txt", "loop.jpg", "z.txt"),
    (":", "trip/c.NEF", "c.NEF c.jpg"),
    ("ln -s c.NEF trip/a.NEF", "trip/a.jpg", "a.NEF a.jpg c.NEF c.jpg"),
  ])
  func whatAMarkedFileNeedsStays(setUp: String, marked: String, left: String) throws {
    try folder.run(setUp)
    try mark(marked)
    let rig = try LibraryRig(folder)
    try rig.send(rig.trashUnmarked)
    #expect(try folder.tripListing() == left + "\n")
  }

  @Test func aKeepersOtherFilesStayWhenAListNamesThem() throws {
    try folder.write(to: "trip/c.MOV")
    try mark("trip/c.jpg")
    let rig = try LibraryRig(folder, ["trip/a.jpg", "trip/c.NEF", "trip/c.MOV"])
    try rig.send(rig.trashUnmarked)
    #expect(try folder.tripListing() == "b.jpg c.MOV c.NEF c.jpg\n")
  }

  @Test func aSelectionSparesWhatOtherMarksNeed() throws {
    try folder.run("ln -s trip/b.jpg best.jpg")
    try mark("best.jpg")
    let rig = try LibraryRig(folder)
    try mark("trip/c.jpg")
    try rig.send(
      .mark(rig.snapshot.ids, true), .trash(rig.snapshot.ids, sparing: .outsideSelection))
    #expect(try folder.tripListing() == "b.jpg c.NEF c.jpg\n")
    #expect(
      rig.notices.map(\.text) == ["Moved a.jpg to the trash. Kept 2 that other marks protect"])
  }

  @Test func aKeeperThatHasJustTakenAnothersNameStays() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("a.jpg"), true))
    try #require(rename(folder["trip/a.jpg"].text, folder["trip/b.jpg"].text) == 0)
    try rig.send(rig.trashUnmarked)
    #expect(try folder.run("cat trip/*") == "a.jpg")
  }

  @Test func whatAFilterHasHiddenMeanwhileStays() throws {
    let rig = try LibraryRig(folder)
    var query = Query()
    query.text = "b"
    try rig.send(.query(query), rig.trashUnmarked)
    #expect(try folder.tripListing() == "a.jpg c.NEF c.jpg\n")
  }

  @Test func marksThatWereLockedAtLaunchAreShownBeforeAnythingGoes() throws {
    try mark("trip/c.jpg")
    let lock = try Database(marks, isWritable: true)
    try lock.run("BEGIN EXCLUSIVE")
    let rig = try LibraryRig(folder) { $0.lockSeconds = 0.01 }
    try rig.send(.mark(rig.pick("a.jpg"), true))
    try rig.send(rig.trashUnmarked)
    try lock.run("ROLLBACK")
    try rig.send(rig.trashUnmarked)
    #expect(rig.notices.count { $0.isError && $0.text.hasPrefix("Nothing was trashed") } == 2)
    #expect(rig.names.count == 3 && rig.markedNames == ["a.jpg", "c.jpg"])
    try rig.send(rig.trashUnmarked)
    #expect(try folder.tripListing() == "a.jpg c.NEF c.jpg\n")
  }

  @Test(arguments: [false, true]) func marksThatAreDamagedOrNewerStopIt(isNewer: Bool) throws {
    if isNewer {
      try Database(marks, isWritable: true).run("PRAGMA user_version = 2")
    } else {
      try folder.write([UInt8](repeating: 7, count: 5000), to: "data/fluidview/marks.sqlite")
    }
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("a.jpg"), true), rig.trashUnmarked)
    #expect(rig.names.count == 3 && rig.notices.last?.text.hasPrefix("Nothing was trashed") == true)
  }

  @Test func quittingGivesUpOnALibraryThatGetsNoFurther() throws {
    try mark("trip/c.jpg")
    let rig = try LibraryRig(folder) { $0.lockSeconds = 3600 }
    let lock = try Database(marks, isWritable: true)
    try lock.run("BEGIN EXCLUSIVE")
    #expect(rig.library.finishChanges(stallSeconds: 0))
    rig.library.send(.mark(rig.pick("a.jpg"), true))
    #expect(
      !rig.library.finishChanges(stallSeconds: 0.01)
        && rig.library.markedFiles(stallSeconds: 0.01) == nil)
    try lock.run("ROLLBACK")
    #expect(rig.output == ["a.jpg", "c.jpg"])
  }
}
