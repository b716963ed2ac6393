import Layout
import Testing

@testable import Gallery

@Suite struct TouchMishapTests {
  @Test func mouseDragDoesWhatAFingerDoes() {
    var (byFinger, byMouse) = (Rig(), Rig())
    byFinger.drag(at(600, 700), at(600, 400), seconds: 0.25)
    byMouse.send(.down(.mouse, at(600, 700)))
    for step in 1...30 {
      byMouse.wait(Rig.step)
      byMouse.send(.move(.mouse, at(600, 700 - Double(step) * 10)))
    }
    byMouse.send(.up(.mouse))
    byFinger.settle()
    byMouse.settle()
    #expect(abs(byFinger.report.scroll - byMouse.report.scroll) < 1e-3)
  }

  @Test(arguments: [0, 1, 2]) func syntheticClickIsNotASecondTap(order: Int) {
    var rig = Rig.viewing(10) { $0.transition = .snapshot }
    var inputs: [Input] = [.down(.finger(1), middle), .up(.finger(1))]
    inputs.insert(.down(.mouse, middle), at: order)
    for input in inputs + [.up(.mouse)] { rig.send(input) }
    rig.settle()
    #expect(!rig.report.isInViewer)
  }

  @Test func thirdFingerIsIgnored() {
    var rig = Rig.viewing(10)
    rig.spread(at: middle, from: 100, to: 200)
    let pose = rig.pose
    rig.down(at(100, 100), finger: 7)
    rig.move(at(900, 700), finger: 7)
    rig.up(finger: 7)
    #expect(rig.pose == pose)
  }

  @Test(arguments: [(0, 0.0), (5, 2.5)]) func lostFingerUpDoesNotStick(finger: Int, pause: Double) {
    var rig = Rig()
    rig.down(at(900, 600), finger: finger)
    rig.move(at(860, 600), finger: finger)
    rig.wait(pause)
    rig.tap(rig.cell(3).center)
    #expect(rig.report.photo?.index == 3)
  }

  @Test func lostFocusLetsGoWithoutClosing() {
    var rig = Rig.viewing(10)
    rig.carry([(middle, at(640, 750))], seconds: 0.1)
    rig.send(.lostFocus)
    rig.settle()
    #expect(rig.frame.distance(to: Rig.fitted) < 1e-6 && rig.report.backdrop == 1)
  }

  @Test func flingKeepsItsSpeedThroughSlowFrames() {
    var rig = Rig()
    rig.down(at(600, 780))
    for report in 1...36 {
      if report % 9 == 1 { rig.wait(9 * Rig.step) }
      rig.move(at(600, 780 - Double(report) * 15))
    }
    rig.up()
    #expect(abs(rig.gallery.grid.scroller.velocity - 1800) < 20)
  }

  @Test func buttonActsOnlyIfTheFingerLiftsOnIt() {
    var rig = Rig()
    rig.drag(at(1250, 28), at(1250, 300), seconds: 0.2)
    #expect(rig.report.menu == nil && rig.report.scroll == 0)
    rig.tap(at(1250, 28))
    #expect(rig.report.menu != nil)
  }
}
