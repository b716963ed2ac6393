import Layout
import Testing

@testable import Gallery

@Suite struct PagingTests {
  @Test(arguments: [
    (-100.0, 0.1, 11), (100, 0.1, 9), (-300, 2, 10), (-700, 2, 11), (700, 2, 9), (-45, 0.1, 10),
  ])
  func swipeTurnsByFlickOrHalfAPage(distance: Double, seconds: Double, index: Int) {
    var rig = Rig.viewing(10)
    rig.drag(at(640 - distance / 2, 400), at(640 + distance / 2, 400), seconds: seconds)
    rig.settle()
    #expect(rig.report.photo?.index == index && rig.frame.distance(to: Rig.fitted) < 1e-6)
  }

  @Test func firstPhotoResists() {
    var rig = Rig.viewing(0)
    rig.carry([(at(200, 400), at(1000, 400))], seconds: 0.2)
    #expect((200...440).contains(rig.frame.x - Rig.fitted.x))
    rig.up()
    rig.settle()
    #expect(rig.report.photo?.index == 0)
  }

  @Test func quickSwipesEachTurnOnePage() {
    var rig = Rig.viewing(10)
    for _ in 0..<5 {
      rig.drag(at(700, 400), at(600, 400), seconds: 0.05)
      rig.wait(0.03)
    }
    #expect(rig.report.photo?.index == 15)
  }

  @Test func neighboursAreWantedInTheDirectionOfTravel() {
    var rig = Rig.viewing(10)
    rig.key(.left)
    let full = rig.gallery.wants.filter { if case .full = $0.detail { true } else { false } }
    #expect(full.map(\.id.number) == [9, 8, 10, 7])
  }

  @Test func arrowsChangeAtOnceAndKeepZoomAndPan() {
    var rig = Rig.viewing(10)
    rig.key(.actualPixels)
    rig.key(.up)
    rig.settle()
    let frame = rig.frame
    rig.key(.right)
    #expect(rig.report.photo?.index == 11 && rig.frame == frame)
    #expect(!rig.gallery.isMoving)
  }

  @Test func filmstripScrubsAndTakesTaps() {
    var rig = Rig.viewing(10)
    rig.carry([(at(900, 770), at(900 - 32 * 7, 770))], seconds: 0.5)
    #expect(rig.report.photo?.index == 17)
    rig.wait(0.1)
    rig.up()
    rig.settle()
    rig.tap(rig.gallery.controls.filmstrip.frame(of: 14, in: rig.gallery.viewport.size).center)
    #expect(rig.report.photo?.index == 14)
  }
}
