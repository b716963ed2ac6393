import Layout
import Testing

@testable import Gallery
@testable import Model

@Suite struct SlideshowTests {
  private func playing(broken: Set<Int> = [], slow: Set<Int> = [], isKiosk: Bool = false) -> Rig {
    var rig = Rig(count: 5) { ($0.slideInterval, $0.isKiosk) = (2, isKiosk) }
    for index in 0..<5 {
      var facts = PhotoFacts(size: Rig.photoSize)
      facts.failure = broken.contains(index) ? "Empty file" : nil
      facts.isReady = !broken.contains(index) && !slow.contains(index)
      rig.learn(facts, of: index)
    }
    rig.key(.slideshow)
    return rig
  }

  @Test func loopsAndSkipsBrokenFiles() {
    var rig = playing(broken: [2, 4])
    rig.wait(1)
    let shown = (0..<5).map { _ in
      defer { rig.wait(2) }
      return rig.report.photo?.index
    }
    #expect(shown == [0, 1, 3, 0, 1])
  }

  @Test func driftsAndCrossfadesWithoutCountingAsMotion() {
    var rig = playing()
    rig.wait(1.999)
    let last = rig.frame
    #expect(last.width > Rig.fitted.width * 1.02 && !rig.gallery.isMoving && rig.gallery.isDrifting)
    rig.wait(0.002)
    #expect(rig.gallery.layers[0].shape.frame.distance(to: last) < 0.1)
    rig.wait(0.45)
    #expect(rig.gallery.layers.map(\.id) == ids(0, 1))
    #expect(abs(rig.gallery.layers[1].opacity - 0.5) < 0.02)
  }

  @Test func goesOnWhenAnEmptiedFolderFillsAgain() {
    var rig = playing()
    rig.rearrange(to: [])
    #expect(!rig.gallery.isPresenting)
    rig.rearrange(to: [nil])
    #expect(rig.gallery.isPresenting)
  }

  @Test func aFeedIsAskedOftenWhileEmptyAndSeldomWhileItPlays() {
    var rig = playing()
    rig.wait(599)
    #expect(rig.effects.isEmpty)
    rig.wait(2)
    #expect(rig.effects == [.reloadFailedPictures, .request(.refresh)])
    rig.rearrange(to: []) { $0.capabilities = .refresh }
    rig.wait(90)
    #expect(rig.requests == Array(repeating: .refresh, count: 4))
    rig.key(.retry)
    #expect(rig.requests.last == .retry)
  }

  @Test func waitsForASlowPicture() {
    var rig = playing(slow: [1])
    rig.wait(30)
    #expect(rig.report.photo?.index == 0 && !rig.gallery.isDrifting)
    #expect(rig.gallery.wants.contains { $0.id == id(1) && $0.isVisible })
  }

  @Test(arguments: [false, true]) func touchPausesAndOnlyAKioskResumes(isKiosk: Bool) {
    var rig = playing(isKiosk: isKiosk)
    rig.wait(1.5)
    let frame = rig.frame
    rig.down(at(20, 400))
    #expect(rig.frame.distance(to: frame) < 1e-9)
    rig.up()
    rig.wait(59)
    #expect(!rig.gallery.isPresenting && rig.report.photo?.index == 0)
    rig.wait(2)
    #expect(rig.gallery.isPresenting == isKiosk)
  }
}
