import Layout
import Testing

@testable import Gallery

@Suite struct DismissTests {
  @Test func grabbedPointStaysUnderTheFinger() {
    var rig = Rig.viewing(10)
    let (start, end) = (at(300, 200), at(420, 500))
    rig.carry([(start, end)], seconds: 0.3)
    #expect((rig.frame.fraction(of: end) - Rig.fitted.fraction(of: start)).length < 1e-6)
    #expect(rig.frame.width < 0.8 * Rig.fitted.width)
    #expect(rig.report.backdrop < 0.3)
  }

  @Test(arguments: [
    (40.0, 0.5, false), (100, 2, false), (130, 2, true), (-130, 2, true), (50, 0.05, true),
  ])
  func releaseDecidesByProjectedMotion(distance: Double, seconds: Double, closes: Bool) {
    var rig = Rig.viewing(10)
    rig.drag(middle, middle + at(0, distance), seconds: seconds)
    rig.settle()
    #expect(rig.report.isInViewer == !closes)
    #expect(closes ? rig.report.photo == nil : rig.frame.distance(to: Rig.fitted) < 1e-6)
    #expect(rig.report.backdrop == (closes ? 0 : 1))
  }

  @Test func flickBackCancels() {
    var rig = Rig.viewing(10)
    rig.carry([(at(640, 200), at(640, 700))], seconds: 0.3)
    rig.slide([(at(640, 700), at(640, 620))], seconds: 0.12)
    rig.up()
    #expect(rig.report.isInViewer)
  }

  @Test(arguments: [at(28, 28), at(50, 400)]) func backButtonAndTapOutsideClose(point: Point) {
    var rig = Rig.viewing(10)
    rig.tap(point)
    #expect(!rig.report.isInViewer)
  }

  @Test func doubleClickOnACellLeavesItOpen() {
    var rig = Rig()
    rig.tap(at(20, 300))
    rig.wait(0.2)
    rig.tap(at(20, 300))
    rig.settle()
    #expect(rig.report.isInViewer && rig.report.photo?.zoom == 1)
  }

  @Test func pinchBelowFitClosesUnlessItWentAbove() {
    var rig = Rig.viewing(10)
    rig.spread(at: middle, from: 200, to: 300)
    rig.slide([(at(490, 400), at(590, 400)), (at(790, 400), at(690, 400))], seconds: 0.2)
    rig.up(finger: 0)
    rig.up(finger: 1)
    rig.settle()
    #expect(rig.frame.distance(to: Rig.fitted) < 1e-6)
    rig.pinch(at: middle, from: 300, to: 200)
    #expect(!rig.report.isInViewer)
  }

  @Test func reducedMotionFadesInPlace() {
    var rig = Rig { $0.reducesMotion = true }
    rig.tap(rig.cell(10).center)
    for command: Command in [.fit, .back] {
      rig.key(command)
      rig.wait(0.05)
      #expect(rig.frame.distance(to: Rig.fitted) < 1e-6)
      #expect((0.1...0.9).contains(rig.pose.opacity))
      rig.wait(0.15)
      #expect(!rig.gallery.isMoving)
    }
    #expect(rig.report.photo == nil)
  }
}
