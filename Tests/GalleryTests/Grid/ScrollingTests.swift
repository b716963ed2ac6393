import Layout
import Testing

@testable import Gallery

@Suite struct ScrollingTests {
  @Test(arguments: [(1280.0, 8), (390, 3), (360, 3), (3840, 24)])
  func cellsAreAbout160Points(width: Double, columns: Int) {
    #expect(Rig(width: width).report.columns == columns)
  }

  @Test func flingFollowsTheFingerAndThenCoasts() {
    var rig = Rig()
    rig.drag(at(600, 700), at(600, 400), seconds: 0.25)
    #expect(abs(rig.report.scroll - 300) < 1e-6)
    rig.settle()
    #expect(abs(rig.report.scroll - 300 - 0.4995 * 1190) < 0.5)
  }

  @Test func pauseBeforeTheLiftMeansNoFling() {
    var rig = Rig()
    rig.carry([(at(600, 700), at(600, 400))], seconds: 0.25)
    rig.wait(0.05)
    rig.up()
    #expect(!rig.gallery.isMoving)
  }

  @Test func pullingPastTheTopResistsAndReturns() {
    var rig = Rig()
    rig.carry([(at(600, 200), at(600, 600))], seconds: 0.3)
    #expect(abs(rig.report.scroll + 0.55 * 800 * 400 / (800 + 0.55 * 400)) < 1e-6)
    rig.up()
    rig.settle()
    #expect(rig.report.scroll == 0)
  }

  @Test func flingIntoTheEndBouncesBack() {
    var rig = Rig(count: 64)
    let end = rig.gallery.grid.scroller.range.upperBound
    rig.drag(at(600, 700), at(600, 400), seconds: 0.08)
    rig.wait(0.15)
    #expect(rig.report.scroll > end + 20)
    rig.settle()
    #expect(rig.report.scroll == end)
  }

  @Test func touchStopsAFlingWithoutOpening() {
    var rig = Rig()
    rig.drag(at(600, 700), at(600, 400), seconds: 0.1)
    rig.wait(0.1)
    let scroll = rig.report.scroll
    rig.tap(middle)
    rig.settle()
    #expect(!rig.report.isInViewer && rig.report.scroll == scroll)
  }

  @Test func wheelNotchesAddUpAndGlide() {
    var rig = Rig()
    for _ in 0..<3 { rig.send(.wheel(at(0, -1), at: middle, zooms: false)) }
    #expect(rig.report.scroll == 0 && rig.gallery.isMoving)
    rig.settle()
    #expect(rig.report.scroll == 360)
  }

  @Test func keysMoveTheFocusAndKeepItInView() {
    var rig = Rig(count: 197)
    for (command, focus): (Command, Int) in [
      (.left, 0), (.up, 0), (.right, 1), (.down, 9), (.pageDown, 41), (.last, 196), (.down, 196),
      (.up, 188), (.right, 189), (.down, 196), (.first, 0),
    ] {
      rig.key(command)
      rig.settle()
      #expect(rig.report.focus == focus, "\(command)")
      #expect(rig.cell(focus).y >= 56 && rig.cell(focus).maxY <= 800.001)
    }
  }

  @Test func returnOpensWhatIsInViewAfterScrolling() throws {
    var rig = Rig()
    rig.send(.wheel(at(0, -10), at: middle, zooms: false))
    rig.settle()
    rig.key(.open)
    let index = try #require(rig.report.photo?.index)
    #expect((56..<56 + 161).contains(rig.cell(index).y))
  }

  @Test func scrubberCrossesAHundredThousandPhotos() {
    var rig = Rig(count: 100_000)
    rig.drag(at(1274, 80), at(1274, 799), seconds: 0.4)
    rig.settle()
    #expect(rig.report.cells.last?.index == 99_999)
    #expect(rig.gallery.wants.count < 130 && rig.gallery.scene.drawables.count < 70)
  }

  @Test func heldCellLooksPressedUntilTheFingerMoves() {
    var rig = Rig()
    rig.down(rig.cell(9).center)
    rig.wait(0.3)
    #expect(rig.gallery.controls.pressedCell == 9 && rig.gallery.controls.press.opacity == 1)
    rig.move(rig.cell(9).center + at(0, -30))
    rig.settle()
    #expect(rig.gallery.controls.press.opacity == 0)
  }

  @Test func visibleCellsAreWantedFirstThenThoseAhead() {
    var rig = Rig()
    rig.drag(at(600, 750), at(600, 100), seconds: 0.2)
    let (wants, seen) = (rig.gallery.wants, rig.report.cells.map(\.index))
    #expect(wants.prefix(seen.count).map(\.id.number) == seen)
    #expect(wants.filter(\.isVisible).count == seen.count)
    #expect(wants[seen.count].id.number == seen[seen.count - 1] + 1)
  }

  @Test func restingGalleryHasNothingToWakeFor() {
    var rig = Rig.viewing(3)
    rig.wait(4)
    #expect(rig.isAtRest && rig.gallery.deadline == nil && !rig.report.showsControls)
  }
}
