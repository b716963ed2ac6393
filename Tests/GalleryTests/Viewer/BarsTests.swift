import Layout
import Model
import Testing

@testable import Gallery

private let windows = [(360.0, 640.0), (640, 360), (800, 1280), (1280, 800)]

struct BarsTests {
  private let noon = LocalTime(year: 2021, month: 3, day: 14, hour: 12, minute: 5)

  @Test(arguments: windows, Transition.allCases)
  func everyTransitionHasBothBars(window: (Double, Double), transition: Transition) {
    var rig = Rig.files(width: window.0, height: window.1) { $0.transition = transition }
    rig.keys(.open)
    let (gallery, buttons) = (rig.gallery, rig.gallery.buttons)
    let foot = buttons.filter { $0.frame.y > window.1 / 2 }.sorted { $0.frame.x < $1.frame.x }
    #expect(foot.map(\.command) == [.send, .favourite, .info, .trash])
    #expect(Set(buttons.map(\.command)).isSuperset(of: [.back, .mark, .menu]))
    let others = [
      Toolbar.filmstripArea(in: gallery.viewport.size),
      gallery.title(of: 0, between: gallery.topButtons).room,
    ]
    for (place, frame) in buttons.map(\.frame).enumerated() {
      #expect(min(frame.width, frame.height) >= 44)
      #expect(frame.intersection(gallery.viewport.frame) == frame)
      for other in buttons[..<place].map(\.frame) + others {
        #expect(frame.inset(by: 0.01).intersection(other) == nil)
      }
    }
  }

  @Test(arguments: [Transition.snapshot, .pop, .expand, .matched])
  func aClassicDemoHasNone(transition: Transition) {
    var rig = Rig(configure: { $0.transition = transition }, describe: { $0.style.isBare = true })
    rig.keys(.open)
    #expect(!rig.report.showsControls && rig.gallery.buttons.allSatisfy { $0.command == .back })
    rig.tap(at(300, 790))
    #expect(rig.report.isInViewer == (rig.gallery.transition.content == .page))
  }

  @Test func theTitleIsTheDateOverTheName() {
    var rig = Rig.files()
    rig.keys(.open)
    #expect(rig.requests.contains(.dates(of: ids(0, 1, 2, 3))))
    #expect(rig.report.heading == ["", "Photo 0 · 1 of 20"])
    rig.send(.update(.date(noon, of: id(0))))
    rig.send(.update(.date(nil, of: id(1))))
    #expect(rig.report.heading == ["14 March 2021, 12:05", "Photo 0 · 1 of 20"])
    rig.keys(.next)
    #expect(rig.report.heading == ["Photo 1", "2 of 20"])
    #expect(rig.requests.contains(.dates(of: ids(4))))
  }

  @Test func aNarrowTitleDropsTheTimeAndNeverCutsTheDate() {
    var rig = Rig.files(width: 280, height: 640)
    rig.keys(.open)
    rig.send(.update(.date(noon, of: id(0))))
    #expect(rig.report.heading?.first == "14 March 2021")
  }

  @Test(arguments: Transition.allCases, [Command.back, .menu, .send, .trash])
  func aTapWhereAFadedButtonWasBringsTheBarsBack(transition: Transition, command: Command) throws {
    var rig = Rig.files { $0.transition = transition }
    rig.keys(.open)
    let place = try rig.button(command)
    rig.wait(4)
    #expect(!rig.report.showsControls)
    // A page's own button for closing never fades.
    guard rig.gallery.buttons.allSatisfy({ !$0.frame.inset(by: -6).contains(place) }) else {
      return
    }
    rig.tap(place)
    rig.settle()
    #expect(rig.report.isInViewer && rig.report.showsControls && rig.changes.isEmpty)
  }

  @Test func aTapBesideThePictureAndAwayFromTheBarsCloses() {
    var rig = Rig.files()
    rig.keys(.open)
    rig.tap(at(30, 400))
    #expect(!rig.report.isInViewer)
  }

  /// From the grid, from faded bars and from a slideshow, at any pace that is still one gesture.
  @Test(arguments: [0.02, 0.1, 0.2, 0.29, 0.35, 0.44], [[], [Command.open], [.slideshow]])
  func aDoubleTapNeverLandsOnTheTrash(pause: Double, before: [Command]) {
    var rig = Rig.files(count: 100)
    for command in before { rig.keys(command) }
    rig.wait(4)
    for _ in 0..<4 {
      rig.tap(at(1252, 766))
      rig.wait(pause)
    }
    rig.settle()
    #expect(rig.report.isInViewer && rig.changes.isEmpty)
  }

  @Test func aDoubleTapOnTheTrashTakesOnePicture() throws {
    var rig = Rig.files()
    rig.keys(.open)
    for _ in 0..<3 { rig.tap(try rig.button(.trash)) }
    #expect(rig.changes == [.trash(ids(0), sparing: .none)])
  }

  @Test func tapsOnTheTrashAtAWorkingPaceEachTakeOne() throws {
    var rig = Rig.files()
    rig.keys(.open)
    for _ in 0..<3 {
      rig.tap(try rig.button(.trash))
      rig.wait(0.35)
    }
    #expect(rig.changes.count == 3)
  }

  @Test(
    arguments: [Command.trash, .favourite, .rate5, .reject, .rotateLeft],
    [at(-14, 0), at(0, -25), at(0, 300)])
  func aSwipeThatSetsOffFromAButtonChangesNothing(command: Command, travel: Point) throws {
    var rig = Rig.files()
    rig.keys(.open)
    let start = try rig.button(command)
    rig.drag(start, start + travel, seconds: 0.06)
    #expect(rig.changes.isEmpty)
  }

  @Test func aTapJustOffTheTrashMissesIt() throws {
    var rig = Rig.files(width: 360, height: 640)
    rig.keys(.select, .mark)
    rig.tap(try rig.button(.trashSelection) - at(0, 32))
    #expect(rig.gallery.snapshot.count == 20 && rig.gallery.snapshot.markedCount == 2)
  }

  /// One spot closes the menu over a star, and the other opens a menu of stars under the finger.
  @Test(arguments: [at(1000, 28), at(1100, 118)])
  func aDoubleTapThroughAMenuRatesNothing(spot: Point) {
    var rig = Rig.files()
    rig.keys(.open, .menu)
    for _ in 0..<2 {
      rig.tap(spot)
      rig.wait(0.1)
    }
    #expect(rig.changes.isEmpty)
  }

  @Test func aFeedsOwnDateStandsAsItIsWritten() {
    var rig = Rig.files()
    var feed = Snapshot(title: "Feed", ids: ids(0)) { _ in Asset(.builtIn("a"), date: "Summer 1970")
    }
    feed.capabilities = .files
    rig.send(.update(.snapshot(feed)))
    rig.keys(.open)
    rig.send(.update(.date(noon, of: id(0))))
    #expect(rig.report.heading?.first == "Summer 1970")
  }

  @Test func aDoubleTapOnTheLastRowKeepsThePictureThatItOpened() {
    var rig = Rig.files(count: 100)
    rig.tap(at(900, 766))
    let opened = rig.gallery.openIndex
    rig.wait(0.28)
    rig.tap(at(900, 766))
    rig.settle()
    #expect(opened != nil && rig.gallery.openIndex == opened)
  }

  @Test func aStarGivesItsRatingAndTakesItAway() throws {
    var rig = Rig.files()
    rig.keys(.open)
    let star = try rig.button(.rate3)
    for expected in [3, 0] {
      rig.tap(star)
      #expect(rig.ratings[0] == expected)
    }
  }

  @Test func aPhoneShowsItsRatingAsABadge() throws {
    var rig = Rig.files(width: 360, height: 640)
    rig.keys(.open, .rate2)
    rig.tap(try rig.button(.rateMenu))
    #expect(rig.gallery.overlays.openMenu?.items.filter(\.isChecked).map(\.title) == ["2 stars"])
  }

  @Test(arguments: windows) func aNoticeHidesNoButton(window: (Double, Double)) {
    var rig = Rig.files(width: window.0, height: window.1)
    rig.keys(.open)
    let notice = Notice("Moved a picture with a long name to the trash", canUndo: true)
    rig.send(.update(.notice(notice)))
    let gallery = rig.gallery
    let frame = gallery.overlays.frame(
      of: notice, in: gallery.viewport.size, measure: gallery.measure)
    #expect(gallery.buttons.allSatisfy { $0.frame.intersection(frame) == nil })
  }

  @Test func whatInfoCoversCannotBePressed() throws {
    var rig = Rig.files(width: 360, height: 640)
    rig.keys(.open)
    let trash = try rig.button(.trash)
    rig.keys(.info)
    rig.tap(trash + at(24, 0))
    #expect(rig.changes.isEmpty && !rig.gallery.buttons.contains { $0.command == .trash })
  }

  @Test func pagingByKeysLeavesARingInTheGrid() {
    var rig = Rig.files()
    rig.keys(.open, .right, .back)
    #expect(rig.gallery.grid.showsFocus && rig.gallery.grid.focus == 1)
  }

  @Test(arguments: [false, true]) func infoLeavesWithTheViewerOrShowsItsCell(byTouch: Bool) throws {
    var rig = Rig.files()
    rig.tap(rig.cell(2).center)
    rig.settle()
    rig.tap(try rig.button(.info))
    rig.settle()
    if byTouch { rig.tap(try rig.button(.back)) } else { rig.key(.openOrClose) }
    rig.settle()
    #expect(rig.gallery.isInGrid && (rig.gallery.overlays.openPanel == nil) == byTouch)
    #expect(rig.gallery.grid.showsFocus != byTouch)
  }
}
