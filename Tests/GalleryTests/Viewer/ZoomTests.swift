import Layout
import Testing

@testable import Gallery
@testable import Model

@Suite struct ZoomTests {
  @Test func pinchZoomsAboutTheFingers() {
    var rig = Rig.viewing(10)
    let focus = at(500, 300)
    rig.pinch(at: focus, from: 100, to: 250)
    rig.settle()
    #expect(abs(rig.frame.width - 2.5 * Rig.fitted.width) < 1e-6)
    #expect((rig.frame.fraction(of: focus) - Rig.fitted.fraction(of: focus)).length < 1e-3)
  }

  @Test func twistFollowsAndSpringsBack() {
    var rig = Rig.viewing(10)
    rig.carry([(at(540, 400), at(540, 300)), (at(740, 400), at(740, 500))], seconds: 0.2)
    #expect(abs(rig.pose.angle - .pi / 4) < 1e-9)
    rig.up(finger: 0)
    rig.up(finger: 1)
    rig.settle()
    #expect(rig.pose.angle == 0 && rig.report.isInViewer)
  }

  @Test func zoomResistsPastItsMaximumAndReturns() {
    var rig = Rig.viewing(10)
    rig.pinch(at: middle, from: 20, to: 1200)
    #expect((8000...16_000).contains(rig.frame.width))
    rig.settle()
    #expect(abs(rig.frame.width - 8000) < 1e-6)
  }

  @Test func doubleTapTogglesZoomAndASingleTapTheControls() {
    var rig = Rig.viewing(10)
    for width in [4000, Rig.fitted.width] {
      rig.tap(at(500, 300))
      rig.wait(0.1)
      rig.tap(at(505, 300))
      rig.settle()
      #expect(abs(rig.frame.width - width) < 1e-6 && rig.report.showsControls)
    }
    for shows in [false, true] {
      rig.tap(middle)
      rig.settle()
      #expect(rig.report.showsControls == shows)
    }
  }

  @Test func wheelZoomsAboutThePointer() {
    var rig = Rig.viewing(10)
    let pointer = at(800, 250)
    rig.send(.wheel(at(0, 4), at: pointer, zooms: true))
    rig.settle()
    #expect(rig.frame.width > 2 * Rig.fitted.width)
    #expect((rig.frame.fraction(of: pointer) - Rig.fitted.fraction(of: pointer)).length < 1e-9)
  }

  @Test func zoomedPhotoCoastsAndStopsAtItsEdge() {
    var rig = Rig.viewing(10)
    rig.key(.actualPixels)
    rig.settle()
    rig.drag(at(300, 200), at(900, 700), seconds: 0.1)
    rig.settle()
    #expect(rig.frame.distance(to: Rect(size: Rig.photoSize)) < 1e-6)
  }

  @Test(arguments: [Size(width: 11_600, height: 8700), Size(width: 30_000, height: 1500)])
  func actualPixelsNeedOnlyTheTilesInTheWindow(size: Size) {
    var rig = Rig.viewing(10)
    rig.learn(PhotoFacts(size: size), of: 10)
    rig.key(.actualPixels)
    let levels = rig.gallery.wants.compactMap {
      if case .tile(let tile) = $0.detail { tile.level } else { nil }
    }
    #expect((6...12).contains(levels.count) && levels.allSatisfy { $0 == 0 })
  }
}
