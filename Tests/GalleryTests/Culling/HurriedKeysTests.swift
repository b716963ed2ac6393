import Model
import Posix
import Testing

@testable import Gallery

/// Keys that come before the library has answered the ones ahead of them.
struct HurriedKeysTests {
  private func searching() -> Rig {
    var rig = Rig.files { $0.actions = [.init(key: "e", .transfer(.move, to: FilePath("/a")))] }
    rig.key(.filter)
    rig.send(.typed("stars:4"))
    rig.key(.open)
    rig.effects = []
    return rig
  }

  @Test func markAllTakesAllThatTheSearchFindsAndNothingElse() {
    var rig = searching()
    let all = rig.gallery.snapshot
    rig.key(.markAll)
    #expect(rig.changes.isEmpty)
    for (found, isSearching) in [(ids(3), true), (ids(3, 9), false), (ids(3, 9, 12), false)] {
      var next = Snapshot.photos(found)
      (next.capabilities, next.query.text, next.isSearching) = (
        all.capabilities, "stars:4", isSearching
      )
      rig.send(.update(.snapshot(next)))
    }
    #expect(rig.changes == [.edit(ids(3), .mark(true)), .edit(ids(9), .mark(true))])
  }

  @Test(arguments: [Command.trash, .trashUnmarked, .moveTo, .rate1, nil])
  func nothingIsTakenFromTheResultsOfTheSearchBefore(command: Command?) {
    var rig = searching()
    rig.confirm(marked: [2])
    rig.send(command.map(Input.command) ?? .action(0))
    #expect(rig.changes.isEmpty && rig.report.message?.hasPrefix("Still searching") == true)
  }

  @Test func movingWithMarksAboutAsksAndReturnMeansThemAll() {
    var rig = Rig.files(count: 4)
    rig.keys(.markAll, .moveTo)
    #expect(rig.report.menu == ["Move all 4 marked", "Move only Photo 0"])
    rig.keys(.open)
    #expect(rig.gallery.overlays.openChooser?.title == "Move 4 pictures to…")
  }

  @Test func theChooserKeepsKeysUntilItHasItsRows() {
    var rig = Rig.files()
    let folder = FilePath("/keepers")
    for key: Command in [.moveTo, .down, .open, .open] { rig.key(key) }
    rig.send(.update(.listing(Listing(.places, rows: [Listing.Row("keepers", .folder(folder))]))))
    #expect(rig.changes.last == .transfer(ids(0), .move, to: folder))
  }
}
