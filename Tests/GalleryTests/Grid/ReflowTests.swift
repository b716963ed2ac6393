import Layout
import Testing

@testable import Gallery

@Suite struct ReflowTests {
  private func scrolled() -> Rig {
    var rig = Rig(count: 5000)
    rig.send(.wheel(at(0, -100), at: middle, zooms: false))
    rig.settle()
    return rig
  }

  @Test(
    arguments: [(200.0, 400.0, 4), (400, 200, 16), (200, 270, 6)], [at(300, 250), at(1000, 600)])
  func pinchKeepsThePhotoUnderTheFingers(pinch: (Double, Double, Int), focus: Point) throws {
    var rig = scrolled()
    let index = try #require(rig.gallery.grid.index(at: focus))
    let grip = rig.cell(index).fraction(of: focus)
    rig.spread(at: focus, from: pinch.0, to: pinch.1)
    let held = rig.gallery.pose(of: .cell(index)).frame
    #expect(abs(held.width / (158.25 * pinch.1 / pinch.0) - 1) < 0.02)
    #expect((held.fraction(of: focus) - grip).length < 1e-6)
    rig.up(finger: 0)
    rig.up(finger: 1)
    rig.settle()
    #expect(rig.report.columns == pinch.2)
    #expect(rig.gallery.grid.index(at: focus) == index)
  }

  @Test func firstRowIsFullAgainWhenItComesBack() {
    var rig = scrolled()
    rig.send(.wheel(at(0, 1), at: at(100, 300), zooms: true))
    rig.settle()
    #expect(rig.gallery.grid.layout.gap != nil)
    rig.key(.first)
    rig.settle()
    #expect(rig.cell(0).origin == at(0, 56))
  }

  @Test func aKeyZoomsFromWhereTheCellsAre() {
    var rig = Rig()
    let before = rig.cell(15)
    rig.key(.zoomIn)
    #expect(rig.report.columns == 7)
    #expect(rig.gallery.pose(of: .cell(15)).frame.distance(to: before) < 1e-6)
    rig.settle()
    #expect(rig.gallery.pose(of: .cell(15)).frame.distance(to: rig.cell(15)) < 1e-6)
    #expect(rig.report.scroll == 0)
  }

  @Test func resizeKeepsThePhotoInView() throws {
    var rig = scrolled()
    let index = try #require(rig.gallery.grid.index(at: middle))
    rig.resize(390, 844)
    rig.settle()
    #expect(rig.report.columns == 3 && abs(rig.cell(index).center.y - 422) < 70)
  }

  @Test func onlyAPinchThatBeginsAtTheLargestSizeOpens() throws {
    var rig = scrolled()
    rig.pinch(at: at(400, 400), from: 40, to: 700)
    rig.settle()
    #expect(rig.report.columns == 2 && !rig.report.isInViewer)
    let index = try #require(rig.gallery.grid.index(at: at(400, 400)))
    rig.pinch(at: at(400, 400), from: 100, to: 400)
    rig.settle()
    #expect(rig.report.photo?.index == index && rig.report.photo?.zoom == 1)
  }

  @Test func fixedColumnsSurviveAResize() {
    var rig = Rig { $0.columns = 5 }
    rig.resize(500, 500)
    #expect(rig.report.columns == 5)
  }
}
