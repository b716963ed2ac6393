import Layout
import Model
import Testing

@testable import Gallery

extension Rig {
  mutating func trackpad(_ event: TrackpadEvent, at mouse: Point = middle) {
    send(.trackpad(event, at: mouse))
  }

  /// Leaves the fingers down.
  mutating func swipe(
    by distance: Point, at mouse: Point = middle, seconds: Double = 0.25, zooms: Bool = false
  ) {
    let steps = (seconds / Self.step).rounded()
    for _ in 0..<Int(steps) {
      wait(Self.step)
      trackpad(.scrolled(by: distance * (1 / steps), zooms: zooms), at: mouse)
    }
  }

  mutating func magnify(by factor: Double, at mouse: Point = middle) {
    // 32 steps, so that each is five square roots.
    let scale = (0..<5).reduce(factor) { value, _ in value.squareRoot() }
    for _ in 0..<32 {
      wait(Self.step)
      trackpad(.pinched(scale: scale, twist: 0, by: .zero), at: mouse)
    }
  }

  mutating func liftFromTrackpad() {
    trackpad(.lifted)
    settle()
  }
}

@Suite struct TrackpadTests {
  @Test func theGridFollowsPointForPointAndCoastsAsForAFinger() {
    var (rig, touched) = (Rig(), Rig())
    rig.swipe(by: at(0, -300))
    #expect(abs(rig.report.scroll - 300) < 1e-6)
    rig.liftFromTrackpad()
    touched.drag(at(640, 700), at(640, 400), seconds: 0.25)
    touched.settle()
    #expect(rig.report.scroll > 600 && abs(rig.report.scroll - touched.report.scroll) < 2)
  }

  @Test func itStretchesPastTheTopAndComesBack() {
    var rig = Rig()
    rig.swipe(by: at(0, 300))
    #expect((-299 ... -50).contains(rig.report.scroll))
    rig.liftFromTrackpad()
    #expect(rig.report.scroll == 0)
  }

  @Test func restingFingersStopAFlingAndOpenNothing() {
    var rig = Rig()
    rig.swipe(by: at(0, -600))
    rig.trackpad(.lifted)
    rig.wait(0.1)
    rig.trackpad(.rested)
    let place = rig.report.scroll
    rig.wait(1)
    rig.liftFromTrackpad()
    #expect(
      abs(rig.report.scroll - place) < 1e-6 && !rig.report.isInViewer && !rig.gallery.hasMarks)
  }

  @Test func itTurnsOnePageAndDragsThePictureHome() {
    var rig = Rig.viewing(7)
    rig.swipe(by: at(-400, 0))
    #expect(abs(rig.frame.x - (Rig.fitted.x - 400)) < 1e-6)
    rig.liftFromTrackpad()
    #expect(rig.report.photo?.index == 8)
    rig.swipe(by: at(0, 250))
    #expect(rig.report.backdrop < 0.5)
    rig.liftFromTrackpad()
    #expect(!rig.report.isInViewer)
  }

  @Test func aCancelPutsThePictureBack() {
    var rig = Rig.viewing(7)
    rig.swipe(by: at(0, 250))
    rig.trackpad(.cancelled)
    rig.settle()
    #expect(rig.report.isInViewer && rig.frame.distance(to: Rig.fitted) < 0.01)
  }

  @Test func aPinchZoomsAboutTheMouseAndScrollingThenPans() {
    var rig = Rig.viewing(7)
    let (mouse, before) = (at(500, 300), Rig.fitted.fraction(of: at(500, 300)))
    rig.magnify(by: 2, at: mouse)
    rig.liftFromTrackpad()
    #expect(abs((rig.report.photo?.zoom ?? 0) - 2) < 1e-3)
    #expect((rig.frame.fraction(of: mouse) - before).length < 1e-3)
    let corner = rig.frame.origin
    rig.swipe(by: at(-40, -30))
    #expect((rig.frame.origin - corner - at(-40, -30)).length < 1e-3)
  }

  @Test func aPinchZoomsTheGridAsFingersDo() {
    var (rig, touched) = (Rig(), Rig())
    let columns = rig.report.columns
    rig.magnify(by: 0.5)
    rig.wait(0.2)
    rig.liftFromTrackpad()
    touched.spread(at: middle, from: 400, to: 200)
    touched.wait(0.2)
    for number in [0, 1] { touched.up(finger: number) }
    touched.settle()
    #expect(rig.report.columns > columns && rig.report.columns == touched.report.columns)
  }

  @Test func scrollingWithControlZooms() {
    var rig = Rig.viewing(7)
    rig.swipe(by: at(0, 150), zooms: true)
    rig.liftFromTrackpad()
    #expect(rig.report.photo?.zoom ?? 0 > 2)
  }

  @Test func itPressesNothingThatTheMouseIsOn() {
    var rig = Rig.viewing(7)
    for button in rig.report.buttons {
      rig.swipe(by: at(2, 0), at: button.frame.center)
      rig.liftFromTrackpad()
    }
    #expect(rig.report.isInViewer && rig.gallery.snapshot.count == 200 && !rig.gallery.hasMarks)
    #expect(rig.report.menu == nil)
  }

  @Test func itNeitherSweepsMarksNorGrabsTheScrubber() {
    var rig = Rig()
    rig.key(.select)
    rig.swipe(by: at(300, 0), seconds: 1)
    rig.liftFromTrackpad()
    rig.swipe(by: at(0, -100), at: at(1275, 80))
    #expect(!rig.gallery.hasMarks && abs(rig.report.scroll - 100) < 1e-6)
  }

  @Test func itScrollsAMenuAndLeavesAQuestionOpen() {
    var rig = Rig(width: 400, height: 200)
    rig.key(.menu)
    rig.swipe(by: at(0, -30), at: at(5, 200))
    #expect(abs((rig.gallery.overlays.openMenu?.scroller.offset ?? 0) - 30) < 1e-6)
    rig.liftFromTrackpad()
    for command: Command in [.mark, .clearMarks] { rig.key(command) }
    rig.settle()
    rig.swipe(by: at(0, -30), at: at(5, 200))
    rig.liftFromTrackpad()
    #expect(rig.report.question != nil && rig.report.scroll == 0)
  }

  @Test func figuresThatCantBeTrueAreDropped() {
    var rig = Rig.viewing(7)
    rig.trackpad(.scrolled(by: at(.nan, .infinity), zooms: false))
    rig.trackpad(.pinched(scale: 0, twist: 0, by: .zero))
    rig.trackpad(.pinched(scale: 1, twist: .nan, by: .zero))
    rig.liftFromTrackpad()
    #expect(rig.frame.distance(to: Rig.fitted) < 0.01)
  }
}
