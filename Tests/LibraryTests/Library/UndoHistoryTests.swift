import TestSupport
import Testing

@testable import Library
@testable import Posix

struct UndoHistoryTests {
  private let folder: ScratchFolder
  private var history: FilePath { folder["data/fluidview/undo.sqlite"] }

  init() throws {
    folder = try ScratchFolder(trip: "a.jpg", "a.NEF", "b.jpg", "c.jpg", "sub/x.jpg", "sub/y.jpg")
  }

  /// Each name is a step of a run that then ends.
  private func trash(_ names: String..., in path: String = "trip") throws {
    let rig = try LibraryRig(folder, [path])
    for name in names { try rig.send(.trash(rig.pick(name))) }
  }

  @Test func aFoldersStepsAreUndoneInALaterRunAndOthersAreNot() throws {
    try trash("a.jpg", "b.jpg")
    try trash("x.jpg", in: "trip/sub")
    try folder.run("ln -s trip alias")
    let rig = try LibraryRig(folder, ["alias"])
    try rig.send(.trash(rig.pick("c.jpg")), .undo, .undo, .undo, .undo)
    #expect(
      rig.notices.dropFirst().map(\.text) == [
        "Restored c.jpg", "Restored b.jpg", "Restored a.jpg and 1 other file (NEF)",
        "Nothing to undo",
      ])
    #expect(
      rig.notices[3].restored == rig.pick("a.jpg").first && rig.companions(of: "a.jpg") == ["a.NEF"]
    )
    let deep = try LibraryRig(folder, recursive: true)
    try deep.send(.undo, .undo)
    #expect(
      deep.notices.map(\.text) == ["Restored x.jpg", "Nothing to undo"] && deep.names.count == 5)
  }

  @Test func theLibraryTellsWhetherThereIsSomethingToUndo() throws {
    try trash("x.jpg", in: "trip/sub")
    let rig = try LibraryRig(folder)
    #expect(!rig.canUndo)
    try rig.send(.trash(rig.pick("c.jpg")))
    #expect(rig.canUndo)
    try rig.send(.undo)
    #expect(!rig.canUndo)
    try rig.send(.enter(rig.pick("sub")[0]))
    #expect(rig.canUndo)
    try rig.send(.undo)
    #expect(!rig.canUndo)
  }

  @Test func aStepThatHasLeftTheTrashIsPassedOver() throws {
    try trash("b.jpg", "c.jpg")
    try folder.run("cd data/Trash/files; rm c.jpg; echo stranger > c.jpg")
    let rig = try LibraryRig(folder)
    try rig.send(.undo)
    #expect(rig.names == ["sub", "a.jpg", "b.jpg"] && rig.notices.map(\.isError) == [false])
  }

  @Test func aCopyFromAnotherFolderIsNotMistakenForIt() throws {
    try folder.run("cp -p trip/b.jpg trip/sub")
    try trash("b.jpg")
    try folder.run("rm data/Trash/*/*")
    try trash("b.jpg", in: "trip/sub")
    let rig = try LibraryRig(folder)
    try rig.send(.undo)
    #expect(rig.notices.map(\.text) == ["Nothing to undo"])
  }

  /// A run that is killed never gets to `UndoHistory.add`.
  @Test func whatAKillLeavesInTheTrashIsUndone() throws {
    let (history, step) = (UndoHistory(path: history), UndoHistory.Step())
    let shot = folder["trip/a.jpg"]
    let trash = Trash(home: folder["data/Trash"])
    _ = try trash.add(shot) { #expect(shot.status != nil && history.save($0, of: shot, in: step)) }
    let raw = try trash.add(folder["trip/a.NEF"]) { _ = history.save($0, of: shot, in: step) }
    try SafeRename().move(raw.file, to: raw.original)
    let rig = try LibraryRig(folder)
    try rig.send(.undo)
    #expect(
      rig.notices.map(\.text) == ["Restored a.jpg"] && rig.companions(of: "a.jpg") == ["a.NEF"])
  }

  @Test func aFolderThatWasEmptiedStillOpensForItsUndo() throws {
    try trash("x.jpg", "y.jpg", in: "trip/sub")
    let rig = try LibraryRig(folder, ["trip/sub"])
    #expect(rig.names.isEmpty && rig.notices.map(\.canUndo) == [true])
    try rig.send(.undo)
    #expect(rig.names == ["y.jpg"])
  }

  @Test func aPrivateRunRestoresNothing() throws {
    try trash("b.jpg")
    let before = try folder.inventory()
    try LibraryRig(folder) { $0.writesToDisk = false }.send(.undo)
    #expect(try folder.inventory() == before)
  }

  @Test func aNewerFormatIsLeftAloneAndUndoLastsForTheRun() throws {
    try Database(history, isWritable: true).run("PRAGMA user_version = 2")
    let before = try history.contents()
    let rig = try LibraryRig(folder)
    try rig.send(.trash(rig.pick("b.jpg")), .undo)
    #expect(rig.notices[0].text.hasSuffix("until you quit") && rig.names.contains("b.jpg"))
    #expect(try history.contents() == before)
  }

  @Test func aDamagedHistoryStartsAfresh() throws {
    try folder.write([UInt8](repeating: 7, count: 5000), to: "data/fluidview/undo.sqlite")
    try trash("b.jpg", "c.jpg")
    let rig = try LibraryRig(folder)
    try rig.send(.undo)
    #expect(rig.notices.map(\.text) == ["Restored c.jpg"])
  }
}
