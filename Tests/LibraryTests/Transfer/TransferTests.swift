import Foundation
import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

@Suite struct TransferTests {
  /// Whether memory holds another drive than the scratch folders'.
  static let hasTwoDrives =
    (try? runShell(
      #"[ -w /dev/shm ] && [ "$(stat -c %d /dev/shm)" != "$(stat -c %d "${TMPDIR:-/tmp}")" ]"#))
    != nil
  static let drives = hasTwoDrives ? [false, true] : [false]

  private let folder: ScratchFolder

  init() throws {
    folder = try ScratchFolder(
      trip: "a.jpg", "a.NEF", "a.jpg.xmp", "b.jpg", "b.png", "b.xmp", "c $(x).jpg")
    try folder.run("touch -d '2020-02-03 04:05:06.789' trip/*")
  }

  /// With `out` as the destination, on this drive or another.
  private func withDestination(isFar: Bool, _ body: (FilePath) throws -> Void) throws {
    let far = "/dev/shm/fluidview-\(UUID())"
    try folder.run(isFar ? "mkdir \(far); ln -s \(far) out" : "mkdir out")
    defer { _ = try? runShell("rm -rf \(far)") }
    try body(folder["out"])
  }

  /// Names, times and contents.
  private func listing(_ name: String) throws -> [String] {
    try folder.run(
      #"cd \#(name); LC_ALL=C ls -A | while read -r f; do echo "$f=$(head -c 40 "$f") $(stat -c %.3Y "$f")"; done"#
    ).split(separator: "\n").map(String.init)
  }

  private func names(_ name: String) throws -> [String] {
    try listing(name).map { String($0.prefix { $0 != "=" }) }
  }

  @Test(arguments: [Request.Transfer.copy, .move], drives)
  func wholeShotsGoWithTheirMarksAndComeBack(kind: Request.Transfer, isFar: Bool) throws {
    try withDestination(isFar: isFar) { out in
      let (before, rig) = (try listing("trip"), try LibraryRig(folder))
      try rig.send(
        .mark(rig.pick("a.jpg"), true),
        .transfer(rig.pick("a.jpg", "b.jpg", "c $(x).jpg"), kind, to: out))
      #expect(try listing("out") == before.filter { !$0.hasPrefix("b.png") })
      #expect(try names("trip").count == (kind == .copy ? 7 : 2) && names("trip").contains("b.xmp"))
      #expect(rig.names.count == (kind == .copy ? 4 : 1) && rig.notices.last?.canUndo == true)
      #expect(try LibraryRig(folder, ["out"]).markedNames == ["a.jpg"])
      try rig.send(.undo)
      #expect(try listing("trip") == before && listing("out") == [])
      #expect(
        rig.names.count == 4 && rig.markedNames == ["a.jpg"] && rig.notices.last?.isError == false)
    }
  }

  @Test(arguments: [Request.Transfer.copy, .move], ["a.jpg", "A.JPG", "a.CR2", "a.xmp"])
  func aShotNeverReplacesOrJoinsAStranger(kind: Request.Transfer, stranger: String) throws {
    try folder.run("mkdir out; printf other > out/\(stranger); touch -r trip/a.jpg out/*")
    let (before, rig) = (try listing("out"), try LibraryRig(folder))
    try rig.send(.transfer(rig.pick("a.jpg"), kind, to: folder["out"]))
    #expect(try Set(names("out")) == [stranger, "a-2.jpg", "a-2.NEF", "a-2.jpg.xmp"])
    try rig.send(.undo)
    #expect(try listing("out") == before && names("trip").count == 7)
  }

  @Test func aSecondCopyOnlyAddsWhatIsMissing() throws {
    let rig = try LibraryRig(folder)
    try folder.run("mkdir out; cp trip/a.jpg out")
    let copy = Request.transfer(rig.pick("a.jpg"), .copy, to: folder["out"])
    try rig.send(copy, copy)
    #expect(
      try names("out") == ["a.NEF", "a.jpg", "a.jpg.xmp"] && rig.notices.last?.canUndo == false)
    try rig.send(.undo)
    #expect(try names("out") == ["a.jpg"])
  }

  @Test(arguments: [
    "rm trip/a.NEF", ": > trip/a.jpg.xmp", "echo new > out/a.xmp", "echo edit >> out/a.jpg",
    "ln -sf ../out/a.jpg trip/a.jpg",
  ])
  func aCopyThatMattersByNowIsNotUndone(change: String) throws {
    let rig = try LibraryRig(folder)
    try rig.send(.transfer(rig.pick("a.jpg"), .copy, to: folder["out"]))
    try folder.run(change)
    try rig.send(.undo)
    #expect(try names("out").count >= 3 && rig.notices.last?.isError == true)
  }

  @Test(arguments: ["trip", "link", "away/deep", "trip/b.png"])
  func aMoveThatCantBeMadeBringsTheCellsBack(target: String) throws {
    try folder.run("ln -s trip link")
    let (before, rig) = (try listing("trip"), try LibraryRig(folder))
    try rig.send(
      .mark(rig.pick("a.jpg"), true), .transfer(rig.pick("a.jpg"), .move, to: folder[target]))
    #expect(
      rig.notices.map(\.isError) == [true] && rig.markedNames == ["a.jpg"]
        && rig.snapshot.attributes.editCount == 2)
    #expect(try listing("trip") == before)
  }

  @Test(arguments: drives) func requestsThatDontWaitLoseNothing(isFar: Bool) throws {
    try withDestination(isFar: isFar) { out in
      let (before, rig) = (try listing("trip"), try LibraryRig(folder))
      let (first, last) = (rig.pick("a.jpg"), rig.pick("c $(x).jpg"))
      try rig.send(
        .transfer(first, .move, to: out), .transfer(first, .move, to: out), .trash(first),
        .transfer(last, .copy, to: out), .trash(last))
      #expect(try names("out") == ["a.NEF", "a.jpg", "a.jpg.xmp", "c $(x).jpg"])
      try rig.send(
        .transfer(rig.pick("b.jpg", "b.png"), .move, to: out), .undo, .undo, .undo, .undo)
      #expect(try listing("trip") == before && listing("out") == [])
    }
  }

  @Test func anUndoThatFailsCanBeTriedAgainAndHoldsUpThoseBehindIt() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.trash(rig.pick("b.png")), .transfer(rig.pick("a.jpg"), .move, to: folder["out"]))
    try folder.run("echo other > trip/a.jpg; rm out/a.jpg.xmp")
    try rig.send(.undo)
    #expect(try names("out") == ["a.NEF", "a.jpg"] && rig.notices.last?.isError == true)
    try folder.run("rm trip/a.jpg")
    try rig.send(.undo, .undo)
    #expect(try names("out") == [] && names("trip").count == 6)
    #expect(rig.notices.suffix(2).map(\.text) == ["Moved a.jpg back from out", "Restored b.png"])
  }

  @Test func darktablesVersionsAndTakeoutsFilesStayWithANumberedShot() throws {
    try folder.run(
      "mkdir out; touch out/a.png 'out/d(1).png'; cd trip; touch a_01.NEF.xmp 'd(1).jpg' 'd.jpg(1).json'"
    )
    let rig = try LibraryRig(folder)
    try rig.send(.transfer(rig.pick("a.jpg", "d(1).jpg"), .move, to: folder["out"]))
    #expect(
      try Set(names("out")).isSuperset(of: [
        "a-2.NEF", "a-2_01.NEF.xmp", "d(1)-2.jpg", "d(1)-2.jpg.json",
      ]))
  }

  private func delivery(_ kind: Request.Transfer, to out: FilePath) -> Delivery {
    let plan = TrashPlan([folder["trip/a.jpg"], folder["trip/c $(x).jpg"]], sparing: [])
    let parcels = Parcel.all(
      of: plan, leaving: kind == .move, isMarked: { _ in true }, hasCell: { _ in false })
    return Delivery(number: 1, kind: kind, folder: out, parcels: parcels)
  }

  private var marks: MarkStore {
    MarkStore(path: folder["data/marks.sqlite"], isWritable: true) { Issue.record("\($0)") }
  }

  /// What is on the disk between two steps is what a kill would leave.
  @Test(arguments: [Request.Transfer.copy, .move], drives)
  func atEveryStepEachFileIsWholeAndMarkedSomewhere(kind: Request.Transfer, isFar: Bool) throws {
    try withDestination(isFar: isFar) { out in
      try folder.run("head -c 2500000 /dev/urandom > trip/a.NEF")
      let files = try ["a.jpg", "a.NEF", "a.jpg.xmp", "c $(x).jpg"].map {
        ($0, try folder["trip/\($0)"].contents())
      }
      marks.set([.file(folder["trip/a.jpg"]): true])
      var (delivery, stepCount) = (delivery(kind, to: out), 0)
      let check = {
        stepCount += 1
        for (name, bytes) in files {
          let present = [folder["trip/\(name)"], out.appending(name)].filter { $0.status != nil }
          #expect(!present.isEmpty && present.allSatisfy { (try? $0.contents()) == bytes })
          if name == "a.jpg" {
            #expect(marks.marked(among: present, location: Location.file) == present)
          }
        }
      }
      delivery.run(marks: marks, rename: SafeRename(checkpoint: check)) { _ in }
      check()
      #expect(stepCount > 4 && delivery.tally.done.count == 2)
    }
  }

  @Test(arguments: [Request.Transfer.copy, .move], drives) func cancellingAtAnyStepLeavesWholeShots(
    kind: Request.Transfer, isFar: Bool
  ) throws {
    try withDestination(isFar: isFar) { out in
      try folder.run("cp -a trip kept")
      var outcomes: Set<Int> = []
      for last in 1...12 {
        try folder.run("rm -f out/*; cp -a kept/. trip")
        var (delivery, step) = (delivery(kind, to: out), 0)
        let rename = SafeRename { [stop = delivery.stop] in
          step += 1
          if step == last { stop.cancel() }
        }
        delivery.run(marks: marks, rename: rename) { _ in }
        let arrived = try names("out").count
        #expect(
          try [0, 3, 4].contains(arrived)
            && names("trip").count == (kind == .copy ? 7 : 7 - arrived))
        #expect(delivery.wasCancelled == (arrived < 4))
        outcomes.insert(arrived)
      }
      #expect(outcomes.count > 1)
    }
  }

  @Test(
    .enabled(if: hasTwoDrives),
    arguments: ["for f in out/.fluidview-*; do printf X 1<> $f; done", "echo more >> trip/a.jpg"])
  func aSourceStaysUnlessItsCopyIsTheSame(mishap: String) throws {
    try withDestination(isFar: true) { out in
      var (delivery, step) = (delivery(.move, to: out), 0)
      // The third step lies between the picture's sync and its check.
      let rename = SafeRename {
        step += 1
        if step == 3 { _ = try? folder.run(mishap) }
      }
      delivery.run(marks: marks, rename: rename) { _ in }
      let (arrived, stayed) = (try names("out"), try names("trip"))
      #expect(arrived == ["c $(x).jpg"] && stayed.count == 6)
      #expect(delivery.notice.isError)
    }
  }

  @Test func anyShotThatWasTrashedFromHereCanBeRestored() throws {
    let first = try LibraryRig(folder)
    try first.send(.trash(first.pick("a.jpg", "c $(x).jpg")), .trash(first.pick("b.png")))
    let rig = try LibraryRig(folder)
    try rig.send(.list(.trashed))
    #expect(rig.listing?.rows.map(\.title) == ["b.png", "c $(x).jpg", "a.jpg"])
    guard case .trashed(let file) = rig.listing?.rows[2].target else { return }
    try rig.send(.restore(file))
    #expect(rig.companions(of: "a.jpg") == ["a.NEF", "a.jpg.xmp"] && rig.listing?.rows.count == 2)
    try rig.send(.undo, .undo)
    #expect(rig.names.count == 4 && !rig.notices.contains(where: \.isError))
  }
}
