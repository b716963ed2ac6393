import Layout
import Testing

@testable import Gallery
@testable import Model

/// Faults that users report of other zoom transitions, one test each.
@Suite struct GlitchTests {
  @Test func aPictureThatLandsUnderAnothersBackdropHasFadedByThen() {
    var rig = Rig.viewing(3)
    for command: Command in [.back, .right, .open] { rig.key(command) }
    var opacities: [Double] = []
    while let layer = rig.gallery.layers.first(where: { $0.id == id(3) && $0.usesFullPicture }) {
      opacities.append(layer.opacity)
      rig.wait(1.0 / 60)
      if !rig.gallery.morph.returning.contains(.cell(3)) { break }
    }
    #expect(opacities.first == 1 && opacities.last == 0)
  }

  private func closing(after seconds: Double) -> Rig {
    var rig = Rig.viewing(10)
    rig.key(.back)
    rig.wait(seconds)
    return rig
  }

  /// The frame in which the photo was last seen flying.
  private func land(_ rig: inout Rig) -> Rect {
    var last = rig.frame
    while rig.report.photo != nil {
      last = rig.frame
      rig.wait(Rig.step)
    }
    return last
  }

  @Test func firstFrameEqualsTheThumbnail() throws {
    var rig = Rig()
    let before = try #require(rig.gallery.layers.first { $0.id.number == 10 })
    rig.tap(rig.cell(10).center)
    let after = rig.gallery.layers.filter { $0.id.number == 10 }
    #expect(after.count == 1 && after[0].shape.frame.distance(to: before.shape.frame) < 1e-9)
    #expect(rig.report.backdrop == 0)
  }

  @Test func photoLandsOnACellThatScrolls() {
    var rig = closing(after: 0.05)
    rig.send(.wheel(at(0, -1), at: middle, zooms: false))
    let last = land(&rig)
    #expect(last.distance(to: rig.cell(10)) < 0.2 && rig.report.scroll > 119)
  }

  @Test func gridHasScrolledToThePagedPhotoUnseen() {
    var rig = Rig.viewing(10)
    for _ in 0..<90 { rig.key(.right) }
    #expect(rig.gallery.layers.map(\.id.number) == [100])
    #expect(rig.cell(100).y >= 56 && rig.cell(100).maxY <= 800.001)
  }

  @Test func photoPassesBeneathTheHeader() throws {
    var rig = closing(after: 0)
    var opacity = 0.0
    while rig.report.photo != nil {
      rig.wait(Rig.step)
      let drawables = rig.gallery.scene.drawables
      let photo = drawables.lastIndex {
        if case .picture(let it) = $0 { it.id.number == 10 && it.shape.radius == 0 } else { false }
      }
      var header = 0.0
      for case .group(let shape, _, let alpha, _) in drawables[try #require(photo)...]
      where shape.frame.height == 56 { header = alpha }
      #expect(abs(header - opacity) < 0.08)
      opacity = header
    }
    #expect(opacity > 0.9)
  }

  @Test func lastFrameOfFlightEqualsTheFirstAtRest() {
    var rig = closing(after: 0)
    #expect(land(&rig).distance(to: rig.cell(10)) < 0.2)
    #expect(rig.report.backdrop < 0.002)
  }

  @Test func pictureThatArrivesInFlightChangesNothingOnScreen() {
    var rig = Rig(knowsSizes: false)
    rig.tap(rig.cell(10).center)
    rig.wait(0.07)
    let (frame, velocity) = (rig.frame, rig.photoVelocity)
    rig.learn(PhotoFacts(size: Rig.photoSize), of: 10)
    #expect(rig.frame.distance(to: frame) < 1e-9 && (rig.photoVelocity - velocity).length < 1)
    rig.settle()
    #expect(rig.frame.distance(to: Rig.fitted) < 1e-9)
  }

  @Test func fastGesturesComeToRest() {
    var rig = Rig()
    for _ in 0..<12 {
      rig.tap(at(400, 300))
      rig.drag(middle, at(700, 700), seconds: 0.03)
      rig.pinch(at: middle, from: 300, to: 280)
      rig.key(.back)
    }
    rig.settle()
    #expect(rig.isAtRest && rig.report.photo == nil && rig.report.backdrop == 0)
  }

  @Test func resizeBendsTheFlight() {
    var rig = Rig()
    rig.tap(rig.cell(10).center)
    rig.wait(0.07)
    let (frame, velocity) = (rig.frame, rig.photoVelocity)
    rig.resize(800, 1280)
    #expect(rig.frame.distance(to: frame) < 1e-9 && (rig.photoVelocity - velocity).length < 1)
    rig.settle()
    #expect(rig.frame == Rect(x: 0, y: 340, width: 800, height: 600))
  }

  @Test func releaseKeepsPositionAndVelocity() {
    var rig = Rig.viewing(10)
    rig.carry([(middle, at(700, 640))], seconds: 0.2)
    let frame = rig.frame
    rig.up()
    #expect(rig.frame.distance(to: frame) < 1e-9)
    #expect((rig.photoVelocity - at(300, 1200)).length < 30)
  }

  @Test func liftingOneOfTwoFingersMovesNothing() {
    var rig = Rig.viewing(10)
    rig.spread(at: middle, from: 100, to: 300)
    let frame = rig.frame
    rig.up(finger: 1)
    #expect(rig.frame == frame)
    rig.move(at(500, 430))
    #expect(rig.frame.distance(to: frame.offset(by: at(10, 30))) < 1e-9)
  }

  @Test func gridTakesInputAsSoonAsTheCloseBegins() {
    var rig = closing(after: 0)
    rig.tap(rig.cell(23).center + at(60, 0))
    #expect(rig.report.isInViewer && rig.report.photo?.index == 23)
    #expect(rig.gallery.morph.returning == [.cell(10)])
    #expect(rig.gallery.layers.suffix(2).map(\.id.number) == [10, 23])
  }

  @Test func closingTapOpensNothingBeneath() {
    var rig = Rig.viewing(10)
    rig.tap(at(50, 400))
    rig.settle()
    #expect(!rig.report.isInViewer)
    rig = Rig.viewing(10)
    rig.down(at(50, 400))
    rig.key(.back)
    rig.up()
    #expect(!rig.report.isInViewer)
  }

  @Test func zoomedPhotoPagesOnlyFromItsEdge() {
    var rig = Rig.viewing(10)
    rig.key(.zoomIn)
    for index in [10, 11] {
      rig.settle()
      rig.drag(at(1200, 400), at(100, 400), seconds: 0.2)
      #expect(rig.report.photo?.index == index)
    }
  }

  @Test func pathIsTheSameAtAnyRefreshRate() {
    let frames = [30.0, 60, 144].map { rate in
      var rig = Rig()
      rig.tap(rig.cell(10).center)
      for _ in 0..<Int(rate / 6) { rig.simulation.advance(by: 1 / rate) }
      rig.key(.back)
      for _ in 0..<Int(rate / 6) { rig.simulation.advance(by: 1 / rate) }
      return rig.frame
    }
    #expect(frames.allSatisfy { $0.width > 200 && $0.distance(to: frames[0]) < 1e-6 })
  }

  @Test func flyingPhotoCanBeCaughtAndCarried() {
    var rig = closing(after: 0.1)
    let frame = rig.frame
    rig.down(frame.center)
    rig.wait(0.5)
    #expect(rig.frame == frame)
    rig.slide([(frame.center, frame.center + at(200, 0))], seconds: 0.2)
    #expect(rig.frame.distance(to: frame.offset(by: at(200, 0))) < 1e-9)
    rig.up()
    rig.settle()
    #expect(rig.frame.distance(to: Rig.fitted) < 1e-9)
  }

  @Test(arguments: Transition.allCases) func reversalKeepsPositionAndVelocity(style: Transition) {
    var rig = Rig { $0.transition = style }
    rig.tap(rig.cell(8).center)
    for command: Command in [.back, .open, .back] {
      rig.wait(0.0937)
      let (frame, velocity) = (rig.frame, rig.photoVelocity)
      rig.key(command)
      #expect(rig.frame.distance(to: frame) < 1e-9 && (rig.photoVelocity - velocity).length < 1)
    }
  }
}
