import Foundation
import TestSupport
import Testing

@testable import Library

struct WatchingTests {
  private let folder: ScratchFolder

  init() throws { folder = try ScratchFolder(trip: "a.jpg", "b.jpg", "c.jpg", "sub/x.jpg") }

  /// With no watches allowed, the same changes must be found by polling.
  private func open(polling: Bool, recursive: Bool = false) throws -> LibraryRig {
    try LibraryRig(folder, recursive: recursive) {
      if polling { $0.watching = WatchLimits(folderCount: recursive ? 1 : 0, pollSeconds: 0.02) }
    }
  }

  @Test(arguments: [false, true]) func filesComeChangeAndGo(polling: Bool) throws {
    let rig = try open(polling: polling)
    try folder.run(
      "cd trip; touch d.jpg n.txt .h.jpg; mkfifo p.jpg; rm a.jpg; echo more >> b.jpg; mkdir new .git"
    )
    try rig.wait {
      rig.names == ["new", "sub", "b.jpg", "c.jpg", "d.jpg"] && rig.reloaded.contains("b.jpg")
    }
    try folder.run("rm -r trip/sub")
    try rig.wait { rig.snapshot.folderCount == 1 }
    #expect(!rig.reloaded.contains("c.jpg"))
  }

  @Test func aRenamedFileKeepsItsIdentityAndMark() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("a.jpg"), true))
    try #require(rename(folder["trip/a.jpg"].text, folder["trip/z.jpg"].text) == 0)
    try rig.wait { rig.names == ["sub", "b.jpg", "c.jpg", "z.jpg"] }
    #expect(rig.firstNames == ["sub", "b.jpg", "c.jpg", "a.jpg"] && rig.markedNames == ["z.jpg"])
    #expect(rig.reloaded == ["sub"])
    try folder.write(to: "trip/a.jpg")
    #expect(try LibraryRig(folder).markedNames == ["z.jpg"])
  }

  @Test(arguments: [false, true]) func marksFollowARenamedFolder(recursive: Bool) throws {
    let flat = try LibraryRig(folder, ["trip/sub"])
    try flat.send(.mark(flat.pick("x.jpg"), true))
    let rig = try open(polling: false, recursive: recursive)
    try folder.run("mv trip/sub trip/album")
    try rig.wait {
      (recursive ? rig.snapshot[1].primary : rig.snapshot[0].thumbnail)
        == .file(folder["trip/album/x.jpg"])
    }
    #expect(rig.firstNames.contains(recursive ? "x.jpg" : "sub"))
    #expect(try LibraryRig(folder, ["trip/album"]).markedNames == ["x.jpg"])
    try flat.wait { flat.names.isEmpty }
  }

  @Test func aHalfCopiedFileIsChangedOnceComplete() throws {
    let rig = try LibraryRig(folder)
    let copy = Glibc.open(folder["trip/d.jpg"].text, O_WRONLY | O_CREAT | O_CLOEXEC, 0o644)
    #expect(write(copy, "half", 4) == 4)
    try rig.wait { rig.names.contains("d.jpg") }
    #expect(write(copy, "rest", 4) == 4 && !rig.reloaded.contains("d.jpg"))
    close(copy)
    try rig.wait { rig.reloaded.contains("d.jpg") }
  }

  @Test func aFileSavedOverAnotherTakesItsPlaceAndMark() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("b.jpg"), true))
    try folder.run("cd trip; echo edited > .draft; mv .draft b.jpg")
    try rig.wait { rig.reloaded.contains("b.jpg") }
    #expect(rig.markedNames == ["b.jpg"] && rig.snapshots.allSatisfy { $0.totalCount == 3 })
  }

  /// The library is given each step before the next is made, as when an editor is slow.
  @Test(
    arguments: [
      ("a.jpg~", "echo new > a.jpg"), ("a.jpg.bak", "echo new > a.jpg"),
      (".a.jpg.swp", "echo new > a.jpg"),
      ("a.jpg~", "echo new > tmpk3j2.jpg; mv tmpk3j2.jpg a.jpg"),
      ("a.jpg~", "echo new > a.tmp; mv a.tmp a.jpg"),
    ], [false, true])
  func aBackupDoesNotTakeTheMark(saving: (backup: String, write: String), isSlow: Bool) throws {
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("a.jpg"), true))
    try folder.run(
      "cd trip; cp $cases/grey.jpg a.jpg; mv a.jpg \(saving.backup); \(isSlow ? "" : saving.write)")
    if isSlow {
      try rig.wait { !rig.names.contains("a.jpg") }
      #expect(try LibraryRig(folder, ["trip/b.jpg"]).markedNames == rig.markedNames)
      try folder.run("cd trip; \(saving.write)")
    }
    try folder.write(to: "trip/z.jpg")
    try rig.wait { rig.names.contains("a.jpg") && rig.names.contains("z.jpg") }
    #expect(rig.markedNames == ["a.jpg"])
    #expect(try LibraryRig(folder).markedNames == ["a.jpg"])
  }

  @Test(arguments: ["a_original.jpg", "tmp81"]) func whatMayNotBeABackupKeepsAMarkToo(name: String)
    throws
  {
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("a.jpg"), true))
    try folder.run("cd trip; cp $cases/grey.jpg a.jpg; mv a.jpg \(name); echo new > a.jpg")
    try rig.wait { rig.markedNames == ["a.jpg", name] }
    #expect(try LibraryRig(folder).markedNames == ["a.jpg", name])
  }

  @Test(arguments: [false, true]) func marksFollowASwapThroughAScratchName(isSlow: Bool) throws {
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("b.jpg"), true))
    for (step, move) in [("b.jpg", "t"), ("c.jpg", "b.jpg"), ("t", "c.jpg")].enumerated() {
      try #require(rename(folder["trip/" + move.0].text, folder["trip/" + move.1].text) == 0)
      guard isSlow || step == 2 else { continue }
      try folder.write(to: "trip/\(step).jpg")
      try rig.wait { rig.names.contains("\(step).jpg") }
    }
    // Seen step by step, the second rename looks like a save, and leaves that name marked too.
    #expect(rig.markedNames.last == "c.jpg" && (!isSlow || rig.markedNames == ["b.jpg", "c.jpg"]))
    #expect(try LibraryRig(folder).markedNames == rig.markedNames)
  }

  @Test(arguments: [false, true]) func newSubfoldersAreWatchedToo(polling: Bool) throws {
    let rig = try open(polling: polling, recursive: true)
    try folder.run("mkdir -p trip/new/deep; touch trip/new/deep/1.jpg")
    try rig.wait { rig.names.contains("1.jpg") }
    try folder.run("touch trip/new/deep/2.jpg")
    try rig.wait { rig.names.contains("2.jpg") }
    try folder.run("mv trip/sub elsewhere")
    try rig.wait { rig.names == ["a.jpg", "b.jpg", "c.jpg", "1.jpg", "2.jpg"] }
  }

  @Test func aNewSubfolderGetsACoverOnceItHasAPicture() throws {
    let rig = try LibraryRig(folder)
    try folder.run("mkdir trip/new")
    try rig.wait { rig.names.first == "new" }
    let cover = try folder.write(to: "trip/new/1.jpg")
    try rig.wait { rig.snapshot[0].thumbnail == .file(cover) }
  }

  @Test func aListFollowsOnlyItsOwnFiles() throws {
    let rig = try LibraryRig(folder, ["trip/c.jpg", "trip/sub/x.jpg", "trip/a.jpg"])
    try folder.run("cd trip; touch other.jpg; rm c.jpg; mv sub/x.jpg sub/y.jpg")
    try rig.wait { rig.names == ["y.jpg", "a.jpg"] }
    try folder.run("touch trip/c.jpg")
    try rig.wait { rig.names == ["c.jpg", "y.jpg", "a.jpg"] }
  }

  @Test(arguments: ["rm -r trip", "mv trip away"]) func theFolderMayLeaveAndReturn(how: String)
    throws
  {
    let rig = try LibraryRig(folder)
    try folder.run(how)
    try rig.wait { rig.names.isEmpty && !rig.notices.isEmpty }
    try folder.run("mkdir trip; touch trip/back.jpg")
    try rig.wait { rig.names == ["back.jpg"] }
    #expect(rig.notices.map(\.text) == ["trip was moved or removed"])
  }

  @Test func theRandomOrderOfTheOthersStays() throws {
    try folder.run("for n in $(seq 40); do touch trip/$n.jpg; done")
    let rig = try LibraryRig(folder, order: .random)
    let before = rig.names.map { $0 == "a.jpg" ? "z.jpg" : $0 }.filter { $0 != "7.jpg" }
    try folder.run("cd trip; rm 7.jpg; mv a.jpg z.jpg; touch new.jpg")
    try rig.wait { rig.names.contains("new.jpg") }
    #expect(rig.names.filter { $0 != "new.jpg" } == before)
  }
}
