import Layout
import Testing

@testable import Gallery
@testable import Model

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
      rig.requests == [
        .edit(ids(9), .mark(true)), .edit(ids(10, 11, 12), .mark(true)),
        .edit(ids(11, 12), .mark(false)),
        .edit(ids(7, 8), .mark(true)), .edit(ids(10), .mark(false)),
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
    for case .edit(let ids, .mark(true)) in rig.requests { marked += ids.map(\.number) }
    #expect(marked == Array(0..<100))
  }

  @Test func clicksMarkOneOrARange() {
    var rig = Rig()
    rig.send(.markingClick(rig.cell(5).center, extends: false))
    rig.send(.markingClick(rig.cell(2).center, extends: true))
    #expect(rig.requests == [.edit(ids(5), .mark(true)), .edit(ids(2, 3, 4, 5), .mark(true))])
  }

  @Test func anEditShowsAtOnceAndOutlastsOlderNews() {
    var rig = Rig(count: 5)
    rig.key(.mark)
    rig.key(.mark)
    #expect(rig.requests == [.edit(ids(0), .mark(true)), .edit(ids(0), .mark(false))])
    rig.confirm(marked: [0, 3], afterEdits: 1)
    #expect(
      rig.gallery.snapshot.pictureIDs(marked: true) == ids(3)
        && rig.gallery.snapshot.markedCount == 1)
    rig.confirm(marked: [0, 3], afterEdits: 2)
    #expect(rig.gallery.snapshot.markedCount == 2)
  }

  @Test func queriesBuildOnEachOtherBeforeTheLibraryAnswers() {
    var rig = Rig()
    for command: Command in [.sortBySize, .reverse, .onlyMarked, .onlyMarked] { rig.key(command) }
    #expect(rig.requests.last == .query(Query(order: .size, isReversed: true)))
  }

  @Test func anActionWhileSelectingOffersTheChoiceThatTrashHas() {
    var rig = Rig(count: 5) { $0.actions = [.init(key: "e", .run("gimp"))] }
    rig.confirm(marked: [1])
    rig.send(.markingClick(rig.cell(4).center, extends: false))
    for downs in 1...2 {
      rig.send(.action(0))
      #expect(rig.report.menu == ["Run on the 1 just selected", "Run on all 2 marked"])
      for command in Array(repeating: Command.down, count: downs) + [.open] { rig.key(command) }
    }
    rig.key(.back)
    rig.send(.action(0))
    #expect(
      rig.requests.dropFirst() == [
        .run("gimp", on: .exactly(ids(4))), .run("gimp", on: .exactly(ids(1, 4))),
        .run("gimp", on: .marked(orElse: nil)),
      ])
  }

  @Test func kioskChangesNothing() {
    var rig = Rig { $0.isKiosk = true }
    rig.send(.markingClick(middle, extends: false))
    for command: Command in [
      .mark, .markAll, .trash, .undo, .copyPath, .quit, .fullscreen, .menu,
    ] {
      rig.key(command)
    }
    #expect(rig.report.menu == ["Slideshow", "Keys and gestures"])
    rig.key(.back)
    rig.send(.action(0))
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
