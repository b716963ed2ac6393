import Layout
import Testing

@testable import Gallery

@Suite struct CullingTests {
  @Test func longPressThenSweepMarksARangeAndTakesItBack() {
    var rig = Rig()
    rig.down(rig.cell(9).center)
    rig.wait(0.49)
    #expect(rig.effects.isEmpty)
    rig.wait(0.02)
    for cell in [12, 10, 7] { rig.move(rig.cell(cell).center) }
    rig.up()
    #expect(
      rig.effects == [
        .mark([9], true), .mark([10, 11, 12], true), .mark([11, 12], false), .mark([7, 8], true),
        .mark([10], false),
      ])
    #expect(rig.report.isSelecting && !rig.report.isInViewer)
  }

  @Test func sweepAtTheEdgeScrollsToTheEnd() {
    var rig = Rig(count: 100)
    rig.down(rig.cell(0).center)
    rig.settle()
    rig.move(at(1270, 799))
    rig.settle()
    rig.wait(0.1)
    var marked: [Int] = []
    for case .mark(let indices, true) in rig.effects { marked += indices }
    #expect(marked == Array(0..<100))
  }

  @Test func clicksMarkOneOrARange() {
    var rig = Rig()
    rig.send(.markingClick(rig.cell(5).center, extends: false))
    rig.send(.markingClick(rig.cell(2).center, extends: true))
    #expect(rig.effects == [.mark([5], true), .mark([2, 3, 4, 5], true)])
  }

  @Test func deleteSparesTheKeepers() {
    var rig = Rig(count: 5)
    rig.send(.marks([1, 3]))
    for command: Command in [.trash, .trashUnmarked, .select] { rig.key(command) }
    rig.send(.marks([1, 3, 4]))
    rig.key(.trash)
    #expect(rig.report.menu == ["Trash the 1 just selected", "Trash all 3 marked"])
    for command: Command in [.down, .open] { rig.key(command) }
    #expect(rig.effects == [.trash([0]), .trash([0, 2, 4]), .trash([4])])
  }

  @Test func deleteTakesAFreshSelectionAtOnce() {
    var rig = Rig(count: 5)
    rig.key(.select)
    rig.send(.marks([1, 3]))
    rig.key(.trash)
    #expect(rig.effects == [.trash([1, 3])] && !rig.report.isSelecting)
  }

  @Test func trashingTheRestNeedsAKeeper() {
    var rig = Rig()
    rig.key(.trashUnmarked)
    #expect(rig.effects.isEmpty && rig.report.message != nil)
  }

  @Test func kioskChangesNothing() {
    var rig = Rig { $0.isKiosk = true }
    rig.send(.markingClick(middle, extends: false))
    for command: Command in [
      .mark, .markAll, .trash, .undo, .action(0), .copyPath, .quit, .fullscreen, .menu,
    ] {
      rig.key(command)
    }
    #expect(rig.report.menu == ["Slideshow", "Keys and gestures"])
    rig.key(.back)
    rig.down(middle)
    rig.wait(1)
    #expect(rig.effects.isEmpty)
  }

  @Test func turnedViewFitsAndFliesHomeTheShortWay() {
    var rig = Rig.viewing(10)
    rig.key(.turnRight)
    #expect(rig.pose.angle == 0)
    rig.settle()
    #expect(rig.pose.uprightFrame.distance(to: Rect(x: 340, y: 0, width: 600, height: 800)) < 1e-6)
    rig.key(.turnRight)
    rig.key(.turnRight)
    rig.settle()
    #expect(rig.pose.angle == -.pi / 2)
  }
}
