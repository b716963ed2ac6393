import Layout
import Testing

@testable import Gallery
@testable import Model

@Suite struct TrashingTests {
  private func trashed(_ rig: Rig) -> [[Int]] {
    rig.requests.compactMap { if case .trash(let ids, _) = $0 { ids.map(\.number) } else { nil } }
  }

  private func choose(_ title: String, in rig: inout Rig) throws {
    let menu = try #require(rig.gallery.overlays.openMenu)
    let row = try #require(menu.items.firstIndex { $0.title == title })
    rig.tap(menu.frame.origin + menu.row(row).center)
  }

  private func press(_ command: Command, in rig: inout Rig) throws {
    let gallery = rig.gallery
    let buttons =
      gallery.overlays.openQuestion.map { gallery.card(of: $0).buttons } ?? gallery.buttons
    rig.tap(try #require(buttons.first { $0.command == command }).frame.center)
  }

  @Test func deleteSparesTheKeepers() {
    var rig = Rig(count: 5)
    rig.confirm(marked: [1, 3])
    for command: Command in [.trash, .trashUnmarked, .select, .last, .mark, .trash] {
      rig.key(command)
    }
    #expect(rig.report.menu == ["Trash the 1 just selected", "Trash all 3 marked"])
    for command: Command in [.down, .open] { rig.key(command) }
    #expect(trashed(rig) == [[0], [2, 4], [4]])
  }

  @Test(arguments: [false, true]) func keysAfterDeleteMeanTheNextPictureBeforeTheLibraryAnswers(
    isOpen: Bool
  ) {
    var rig = Rig(count: 6)
    if isOpen { rig.key(.open) }
    for _ in 0..<3 { for command: Command in [.mark, .right, .trash] { rig.key(command) } }
    #expect(
      trashed(rig) == [[1], [3], [5]]
        && rig.gallery.snapshot.pictureIDs(marked: true) == ids(0, 2, 4))
  }

  @Test func aPictureThatCouldNotBeTrashedComesBackOpen() {
    var rig = Rig.viewing(3)
    var answer = rig.gallery.snapshot
    var table = AttributeTable()
    table.editCount = 1
    answer.setAttributes(table)
    rig.key(.trash)
    #expect(rig.gallery.openID == id(4))
    rig.send(.update(.snapshot(answer)))
    rig.send(.update(.notice(Notice("Can't", isError: true, restored: id(3)))))
    #expect(rig.gallery.openID == id(3) && rig.gallery.snapshot.count == 200)
  }

  @Test func aMonthGoesWithItsLastPicture() {
    var rig = Rig(count: 4)
    rig.rearrange(to: [0, 1, 2, 3]) {
      $0.sections = zip([0, 1, 3], ["May", "June", "July"]).map { .init(start: $0, title: $1) }
    }
    rig.key(.trash)
    #expect(
      rig.gallery.snapshot.sections == [
        .init(start: 0, title: "June"), .init(start: 2, title: "July"),
      ])
  }

  @Test func deleteTakesAFreshSelectionAtOnce() {
    var rig = Rig(count: 5)
    for command: Command in [.select, .mark, .right, .mark, .trash] { rig.key(command) }
    #expect(trashed(rig) == [[0, 1]] && !rig.report.isSelecting)
  }

  @Test func marksThatLoadDuringASelectionAreNoPartOfIt() {
    var rig = Rig(count: 5)
    for command: Command in [.select, .mark] { rig.key(command) }
    rig.confirm(marked: [2, 3])
    rig.key(.trash)
    #expect(
      trashed(rig).isEmpty
        && rig.report.menu == ["Trash the 1 just selected", "Trash all 3 marked"])
    for command: Command in [.up, .open] { rig.key(command) }
    #expect(trashed(rig).isEmpty && rig.report.question == "Trash 3 marked pictures?")
  }

  @Test func trashingTheRestNeedsAKeeperAndSeesTheLatest() {
    var rig = Rig(count: 3)
    rig.key(.trashUnmarked)
    #expect(rig.effects.isEmpty && rig.report.message != nil)
    rig.key(.mark)
    rig.key(.trashUnmarked)
    #expect(rig.requests.last == .trash(ids(1, 2), sparing: .all))
  }

  @Test(arguments: [Command.open, .back]) func theMenuAsksAndTakesOnlyWhatItCounted(answer: Command)
    throws
  {
    var rig = Rig(count: 4)
    rig.confirm(marked: [1])
    rig.key(.menu)
    rig.rearrange(to: Array(repeating: nil, count: 25) + [0, 1, 2, 3])
    try choose("Trash 3 unmarked", in: &rig)
    rig.rearrange(to: Array(0..<29) + Array(repeating: nil, count: 25))
    #expect(rig.report.question == "Trash 3 unmarked pictures?" && rig.effects.isEmpty)
    rig.key(answer)
    #expect(rig.requests == (answer == .open ? [.trash(ids(0, 2, 3), sparing: .all)] : []))
    #expect(rig.report.question == nil && !rig.report.isInViewer)
  }

  @Test func theButtonAsksForSeveralAndADoubleTapDoesNotAnswer() throws {
    var rig = Rig(count: 5, width: 360, height: 640)
    for command: Command in [.select, .mark, .right, .mark] { rig.key(command) }
    try press(.trashSelection, in: &rig)
    rig.wait(0.2)
    try press(.open, in: &rig)
    #expect(rig.report.question == "Trash 2 selected pictures?")
    rig.settle()
    rig.tap(at(10, 600))
    #expect(rig.report.question == nil && rig.report.isSelecting && trashed(rig).isEmpty)
    try press(.trashSelection, in: &rig)
    rig.settle()
    try press(.open, in: &rig)
    #expect(trashed(rig) == [[0, 1]] && !rig.report.isSelecting)
  }

  @Test(arguments: [1.0, 10]) func withNoFocusInViewTheFirstDeleteOnlyShowsIt(notches: Double) {
    var rig = Rig()
    rig.send(.wheel(at(0, -notches), at: middle, zooms: false))
    rig.settle()
    let named = rig.report.focus
    #expect(rig.report.cells.contains { $0.index == named })
    rig.key(.trash)
    #expect(rig.effects.isEmpty && rig.gallery.grid.showsFocus && rig.report.focus == named)
    rig.key(.trash)
    #expect(trashed(rig) == [[named]])
  }

  @Test func anUnringedFocusThatAnotherOrderHasMovedIsShownFirst() {
    var rig = Rig(count: 4)
    rig.rearrange(to: [3, 2, 1, 0])
    rig.key(.trash)
    #expect(rig.effects.isEmpty && rig.gallery.grid.showsFocus)
  }

  @Test func severalFromTheChoiceOfMarksAreAskedAbout() {
    var rig = Rig(count: 4)
    rig.confirm(marked: [1])
    for command: Command in [.select, .markAll, .trash, .down, .open] { rig.key(command) }
    #expect(rig.report.question == "Trash 3 selected pictures?")
    rig.key(.open)
    #expect(rig.requests.last == .trash(ids(0, 2, 3), sparing: .outsideSelection))
  }

  @Test func aRingThatHasScrolledAwayPointsAtNothing() {
    var rig = Rig { $0.actions = [.init(key: "d", .run("rm"))] }
    rig.key(.right)
    for input in [Input.command(.trash), .action(0)] {
      rig.send(.wheel(at(0, -10), at: middle, zooms: false))
      rig.send(input)
    }
    #expect(rig.effects.isEmpty)
  }
}
