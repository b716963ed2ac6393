import Layout
import Testing

@testable import Gallery

@Suite struct LayerTests {
  @Test(arguments: [Command.menu, .help, .info]) func aMarkingClickNeverGoesThroughAnOverlay(
    opener: Command
  ) {
    var rig = Rig()
    rig.key(opener)
    rig.send(.markingClick(at(1150, 100), extends: false))
    #expect(!rig.gallery.hasMarks && !rig.report.isSelecting)
    // Beside a menu it only closes that. A panel leaves the rest of the grid in use.
    rig.send(.markingClick(at(100, 100), extends: false))
    #expect(rig.gallery.hasMarks == (opener != .menu) && rig.report.menu == nil)
  }

  @Test func aQuestionKeepsEveryKindOfInputFromTheGrid() {
    var rig = Rig { $0.actions = [.init(key: "e", .run("gimp"))] }
    rig.confirm(marked: [5])
    for command: Command in [.select, .trash, .down, .open] { rig.key(command) }
    rig.send(.wheel(at(0, -5), at: at(100, 700), zooms: false))
    rig.send(.markingClick(at(100, 700), extends: false))
    rig.send(.action(0))
    for command in Command.allCases where ![.open, .back, .quit].contains(command) {
      rig.key(command)
    }
    rig.settle()
    #expect(rig.effects.isEmpty && rig.report.scroll == 0 && rig.report.question != nil)
    rig.key(.quit)
    #expect(rig.effects == [.quit])
  }

  @Test func anotherCollectionClosesWhatWasAskedOfTheLast() {
    var rig = Rig()
    rig.confirm(marked: [5])
    for command: Command in [.select, .trash, .down, .open] { rig.key(command) }
    rig.rearrange(to: [nil]) { $0.change = .replaced(start: nil, isOpen: false) }
    #expect(rig.report.question == nil)
  }

  @Test func menusComeFromTheTable() {
    var rig = Rig { $0.actions = [.init(key: "e", .run("gimp"))] }
    rig.confirm(marked: [5])
    let always = ["gimp", "Slideshow", "Fullscreen", "Keys and gestures"]
    rig.key(.menu)
    #expect(
      rig.report.menu == ["Select", "Unmark all", "Show only marked"] + always + [
        "Trash 199 unmarked"
      ]
    )
    for command: Command in [.back, .sortMenu] { rig.key(command) }
    #expect(
      rig.report.menu == ["Name", "Date taken", "Date modified", "Size", "Random", "Reversed"])
    for command: Command in [.back, .open, .menu] { rig.key(command) }
    #expect(
      rig.report.menu == ["Info", "Turn the view left", "Turn the view right", "Copy path"] + always
    )
  }
}
