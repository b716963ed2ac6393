import Layout
import Model
import Testing

@testable import Gallery

extension Rig {
  fileprivate mutating func click(_ point: Point) {
    send(.hover(point))
    send(.down(.mouse, point))
    send(.up(.mouse))
    settle()
  }

  fileprivate mutating func choose(_ title: String) throws {
    let menu = try #require(gallery.overlays.openMenu)
    let row = try #require(menu.items.firstIndex { $0.title == title })
    click(menu.frame.origin + menu.row(row).center)
  }

  fileprivate func button(_ name: String) throws -> Point {
    try #require(report.buttons.first { $0.name == name }).frame.center
  }
}

@Suite struct MouseTests {
  @Test func theRightButtonActsOnWhatWasClickedAlone() throws {
    var rig = Rig { $0.actions = [.init(key: "e", .run("gimp"))] }
    rig.send(.markingClick(rig.cell(1).center, extends: false))
    rig.send(.menuClick(rig.cell(9).center))
    #expect(rig.report.menu == ["Open", "Mark", "Info", "Copy path", "gimp", "Move to the trash"])
    try rig.choose("gimp")
    #expect(rig.requests.last == .run("gimp", on: .exactly(ids(9))))
    rig.send(.menuClick(rig.cell(9).center))
    try rig.choose("Move to the trash")
    #expect(
      rig.requests.contains(.trash(ids(9), sparing: .none)) && rig.gallery.snapshot.isMarked(1))
  }

  @Test func inASelectionItAsksBeforeTrashingThat() throws {
    var rig = Rig()
    for number in [1, 2] { rig.send(.markingClick(rig.cell(number).center, extends: false)) }
    rig.send(.menuClick(rig.cell(2).center))
    try rig.choose("Trash the selection…")
    #expect(rig.report.question == "Trash 2 selected pictures?")
  }

  @Test func anEarlierMarkIsNotOfTheSelection() throws {
    var rig = Rig()
    rig.key(.mark)
    rig.send(.markingClick(rig.cell(2).center, extends: false))
    rig.send(.menuClick(rig.cell(0).center))
    try rig.choose("Move to the trash")
    #expect(rig.requests.contains(.trash(ids(0), sparing: .none)))
    #expect(rig.gallery.snapshot.count == 199)
  }

  @Test func onTheFilmstripItTakesThatThumbnail() throws {
    var rig = Rig.viewing(3)
    rig.send(.hover(middle))
    let strip = rig.gallery.controls.filmstrip
    rig.send(.menuClick(strip.frame(of: 6, in: rig.gallery.viewport.size).center))
    try rig.choose("Move to the trash")
    #expect(rig.requests.contains(.trash(ids(6), sparing: .none)))
  }

  @Test(arguments: [false, true]) func aMenuWhosePictureHasGoneTakesNoOther(isOpen: Bool) throws {
    var rig = isOpen ? Rig.viewing(3) : Rig()
    rig.send(.menuClick(isOpen ? middle : rig.cell(3).center))
    rig.rearrange(to: Array(0..<200).filter { $0 != 3 })
    rig.settle()
    try rig.choose("Move to the trash")
    #expect(rig.gallery.snapshot.count == 199)
  }

  @Test(arguments: [(1280.0, 800.0), (360, 640), (640, 240)])
  func theMenuIsInTheWindowAndNotUnderTheMouse(width: Double, height: Double) throws {
    for (x, y) in [(0.01, 0.3), (0.5, 0.5), (0.99, 0.99), (0.5, 0.99), (0.7, 0.02)] {
      var rig = Rig(width: width, height: height)
      rig.send(.menuClick(at(x * width, y * height)))
      let frame = try #require(rig.gallery.overlays.openMenu).frame
      #expect(frame.x >= 0 && frame.y >= 0 && frame.maxX <= width && frame.maxY <= height)
      #expect(!frame.contains(at(x * width, y * height)))
    }
  }

  @Test func aKiosksMenuOffersNothingThatNeedsTrust() {
    var rig = Rig { ($0.isKiosk, $0.actions) = (true, [.init(key: "e", .run("gimp"))]) }
    rig.send(.menuClick(rig.cell(9).center))
    #expect(rig.report.menu == ["Open", "Info"])
  }

  @Test func arrowsPageAndAClickTooManyDoesNotClose() throws {
    var rig = Rig.viewing(1)
    #expect(!rig.report.buttons.contains { $0.name == "next" })
    rig.send(.hover(middle))
    rig.click(try rig.button("next"))
    #expect(rig.report.photo?.index == 2)
    let previous = try rig.button("previous")
    for _ in 0..<4 {
      rig.click(previous)
      rig.wait(5)
    }
    #expect(rig.report.isInViewer && rig.report.photo?.index == 0 && rig.report.showsControls)
    rig.send(.mouseLeft)
    rig.wait(5)
    #expect(!rig.report.showsControls && rig.isAtRest && rig.gallery.deadline == nil)
  }

  @Test func aFingerNeverMeetsTheArrows() throws {
    var rig = Rig.viewing(1)
    rig.send(.hover(middle))
    rig.tap(try rig.button("next"))
    #expect(!rig.report.isInViewer)
  }

  @Test func aTipComesAfterAPauseWithTheKeyInForce() throws {
    var rig = Rig.viewing(1) { $0.changedKeys = [.trash: ["alt+d"], .mark: []] }
    rig.send(.hover(try rig.button("trash")))
    rig.wait(0.3)
    #expect(rig.report.tip == nil)
    rig.wait(0.4)
    #expect(rig.report.tip == ["Move to the trash", "alt+d"])
    rig.send(.hover(try rig.button("mark")))
    #expect(rig.report.tip == ["Mark or unmark"])
    rig.key(.right)
    rig.wait(2)
    #expect(rig.report.tip == nil)
  }

  @Test func theGuideAndTheMenuShowTheKeysInForce() {
    var rig = Rig { $0.changedKeys = [.left: [], .slideshow: ["F9"]] }
    rig.key(.menu)
    #expect(rig.gallery.overlays.openMenu?.items.first { $0.title == "Slideshow" }?.hint == "F9")
    rig.key(.help)
    #expect(rig.report.panel?.contains(PanelRow("Right, l", "Move right")) == true)
    #expect(rig.report.panel?.contains(PanelRow("F9", "Slideshow")) == true)
  }

  @Test func forwardUndoesBackAndAgreesToNothing() {
    var rig = Rig.viewing(5)
    for command: Command in [.back, .forward] { rig.key(command) }
    #expect(rig.report.isInViewer && rig.report.photo?.index == 5)
    for command: Command in [.back, .mark, .clearMarks, .forward] { rig.key(command) }
    #expect(rig.report.question != nil)
  }
}
