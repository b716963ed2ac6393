import Layout
import Testing

@testable import Gallery
@testable import Model

@Suite struct FramingTests {
  private static let sizes = [(4000, 3000), (3000, 4000), (120, 90), (9000, 1000), (4000, 3000)].map
  { Size(width: $0, height: $1) }

  private func rig(_ sizes: [Size] = sizes) -> Rig {
    var rig = Rig(count: sizes.count, knowsSizes: false)
    for (index, size) in sizes.enumerated() { rig.learn(PhotoFacts(size: size), of: index) }
    rig.key(.open)
    rig.settle()
    return rig
  }

  @Test func actualPixelsLastThroughEveryShapeAndKeepTheirPlace() {
    var rig = rig()
    for command in [Command.actualPixels, .panRight, .down] { rig.key(command) }
    rig.settle()
    let first = rig.frame
    for size in Self.sizes.dropFirst() {
      rig.key(.right)
      #expect(abs(rig.frame.width - size.width) < 1e-6)
    }
    #expect(rig.frame.distance(to: first) < 1e-6 && first.center != middle)
  }

  @Test func theyLastAfterADeleteAndForAPictureThatIsStillLoading() {
    var rig = Rig(count: 3, knowsSizes: false)
    rig.learn(PhotoFacts(size: Rig.photoSize), of: 0)
    for command in [Command.open, .actualPixels, .trash] {
      rig.key(command)
      rig.settle()
    }
    rig.learn(PhotoFacts(size: Size(width: 2000, height: 3000)), of: 0)
    #expect(abs(rig.frame.width - 2000) < 1e-6)
  }

  @Test func anotherZoomKeepsItsPercentageAndFitStaysFit() {
    var rig = rig()
    for command in [Command.zoomIn, .zoomIn] { rig.key(command) }
    rig.settle()
    let scale = rig.frame.width / 4000
    rig.key(.right)
    #expect(abs(rig.frame.width / 3000 - scale) < 1e-9)
    rig.key(.fit)
    rig.settle()
    rig.key(.right)
    #expect(rig.report.photo?.zoom == 1)
  }

  @Test func aVeryTallPictureOpensAtItsTopAndTheNextOneWhole() {
    var rig = rig([Size(width: 1000, height: 9000), Size(width: 3000, height: 4000)])
    #expect(rig.frame.distance(to: Rect(x: 0, y: 0, width: 1280, height: 11520)) < 1e-6)
    rig.key(.right)
    #expect(abs(rig.frame.height - 800) < 1e-6)
    rig.key(.fitWidth)
    rig.settle()
    #expect(rig.frame.distance(to: Rect(x: 0, y: 0, width: 1280, height: 1280 * 4 / 3)) < 1e-6)
    rig.key(.left)
    rig.drag(at(640, 200), at(640, 600), seconds: 0.2)
    #expect(!rig.report.isInViewer)
  }

  @Test func theZoomShowsWhileItChanges() {
    var rig = rig()
    #expect(rig.gallery.zoomDrawables.isEmpty)
    rig.key(.actualPixels)
    rig.wait(0.69)
    #expect(rig.gallery.zoomText == "100%" && !rig.gallery.zoomDrawables.isEmpty)
    rig.settle()
    #expect(rig.gallery.zoomDrawables.isEmpty)
  }

  @Test func theTurnOfTheViewLastsForTheRun() {
    var rig = rig()
    for command in [Command.turnRight, .right, .back, .left, .open] {
      rig.key(command)
      rig.settle()
    }
    #expect(
      rig.report.photo?.index == 0 && rig.report.photo?.size == Size(width: 3000, height: 4000))
  }

  @Test(arguments: [(1280.0, 800.0), (360, 640), (800, 1280)]) func infoSitsBesideThePicture(
    width: Double, height: Double
  ) throws {
    var rig = rig()
    rig.resize(width, height)
    rig.settle()
    let whole = rig.frame
    rig.key(.info)
    rig.settle()
    #expect(try #require(rig.gallery.overlays.openPanel).frame.intersection(rig.frame) == nil)
    rig.key(.back)
    rig.settle()
    #expect(rig.frame.distance(to: whole) < 1e-6)
  }
}
