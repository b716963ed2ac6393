import Layout
import Testing

@testable import Gallery
@testable import Model

@Suite struct FrameTests {
  private let window = Rect(x: 0, y: 0, width: 1280, height: 800)

  /// `shapes` has a P for each portrait, an L for each landscape and an X for each broken file.
  private func playing(_ shapes: String, configure: (inout Settings) -> Void) -> Rig {
    var rig = Rig(count: shapes.count, knowsSizes: false) {
      ($0.slideInterval, $0.isKiosk) = (4, true)
      configure(&$0)
    } describe: {
      $0.change = .replaced(start: nil, isOpen: false)
    }
    for (index, shape) in shapes.enumerated() {
      var facts = PhotoFacts(size: shape == "L" ? Rig.photoSize : Size(width: 3000, height: 4000))
      (facts.isReady, facts.failure) = (shape != "X", shape == "X" ? "Empty file" : nil)
      rig.learn(facts, of: index)
    }
    rig.wait(0.01)
    return rig
  }

  private func time(_ text: String) throws -> LocalTime {
    try #require(LocalTime(text: "2026-03-01T\(text)".utf8))
  }

  private func slides(_ count: Int, of rig: inout Rig) -> [[Int]] {
    rig.wait(2)
    return (0..<count).map { _ in
      defer { rig.wait(4) }
      return rig.gallery.layers.map(\.id.number).sorted()
    }
  }

  @Test func coverLeavesNoGroundAtAnyTime() {
    var rig = playing("PL") { $0.frame.fit = .cover }
    for _ in 0..<100 {
      #expect(
        rig.gallery.layers.allSatisfy {
          ($0.shape.frame.intersection(window)?.distance(to: window) ?? 1) < 1e-6
        })
      rig.wait(0.1)
    }
  }

  @Test(arguments: [
    ("PPLPPP", [[0, 1], [2], [3, 4], [5], [0, 1]]), ("PLP", [[0], [1], [2], [0]]),
    ("LPXPP", [[0], [1], [3, 4], [0]]), ("PP", [[0, 1], [0, 1]]), ("P", [[0], [0]]),
  ])
  func neighbouringPortraitsPair(shapes: String, expected: [[Int]]) {
    var rig = playing(shapes) { $0.frame.fit = .pair }
    #expect(slides(expected.count, of: &rig) == expected)
  }

  @Test func aPairNeverOverlapsAndLandscapesStackInATallWindow() throws {
    var rig = playing("PPLL") { $0.frame.fit = .pair }
    rig.wait(3.9)
    var frames = rig.gallery.layers.map(\.shape.frame).sorted { $0.x < $1.x }
    try #require(frames.count == 2)
    #expect(frames[0].maxX < frames[1].x && frames[0].height >= 800 && frames[0].y == frames[1].y)
    rig.resize(800, 1280)
    rig.wait(3)
    frames = rig.gallery.layers.map(\.shape.frame).sorted { $0.y < $1.y }
    try #require(frames.count == 2)
    #expect(frames[0].maxY < frames[1].y && frames[0].x == frames[1].x)
  }

  @Test(arguments: SlideFit.allCases) func pausingMovesNothingAtOnceAndEndsAtFit(fit: SlideFit) {
    var rig = playing("PPL") { $0.frame.fit = fit }
    rig.wait(2)
    let before = rig.frame
    rig.key(.slideshow)
    #expect(rig.frame.distance(to: before) < 1e-6)
    rig.settle()
    #expect(rig.frame.distance(to: window.fit(Size(width: 3, height: 4))) < 0.01)
    #expect(rig.gallery.layers.count == 1)
  }

  @Test(arguments: [0, 1]) func theOneThatIsLeftOfAPairShowsAlone(left: Int) {
    var rig = playing("PPLL") { $0.frame.fit = .pair }
    rig.rearrange(to: [left, 2, 3])
    #expect(slides(3, of: &rig) == [[left], [2], [3]])
  }

  @Test func textDriftsALittleAndStaysInTheWindow() throws {
    var rig = playing("L") { ($0.frame.captions, $0.frame.showsClock) = ([.name], true) }
    rig.wait(1)
    var corners: [[Point]] = []
    for minute in 10..<60 {
      rig.send(.clock(try time("12:\(minute)")))
      let frames = rig.gallery.scene.drawables.compactMap {
        if case .label(let label) = $0 { label.frame } else { nil }
      }
      try #require(frames.count == 2)
      #expect(frames.allSatisfy { ($0.intersection(window)?.distance(to: $0) ?? 1) < 1e-6 })
      corners.append(frames.map(\.origin))
    }
    for text in 0..<2 {
      #expect(Set(corners.map { "\($0[text])" }).count > 40)
      #expect(zip(corners, corners.dropFirst()).allSatisfy { ($0[text] - $1[text]).length < 5 })
    }
  }

  @Test(arguments: [
    ("23:00-07:00", [true, true, false, false, true]),
    ("06:59-23:00", [false, true, true, true, false]),
    ("07:00-24:00", [false, false, true, true, true]),
  ])
  func theNightIncludesItsStartAndNotItsEnd(hours: String, expected: [Bool]) throws {
    var rig = playing("LL") { $0.frame.night = NightHours(hours) }
    let found = try ["00:00", "06:59", "07:00", "22:59", "23:00"].map {
      rig.send(.clock(try time($0)))
      return rig.gallery.isAsleep
    }
    #expect(found == expected)
  }

  @Test func asleepItAsksForNothing() throws {
    var rig = playing("LL") { $0.frame.night = NightHours("23:00-07:00") }
    rig.wait(1)
    rig.send(.clock(try time("23:00")))
    rig.effects = []
    rig.wait(700)
    #expect(
      rig.effects.isEmpty && rig.gallery.scene.drawables.isEmpty && rig.report.photo?.index == 0)
    #expect(rig.gallery.deadline == nil && !rig.gallery.isDrifting && !rig.gallery.isAnimating)
  }

  @Test func theInputThatWakesItDoesNothingElse() throws {
    var rig = Rig { $0.frame.night = NightHours("23:00-07:00") }
    rig.send(.clock(try time("23:00")))
    rig.key(.trash)
    #expect(!rig.gallery.isAsleep && rig.requests.isEmpty)
    rig.wait(61)
    rig.tap(rig.cell(0).center)
    rig.settle()
    #expect(!rig.gallery.isAsleep && rig.report.photo == nil)
    rig.wait(50)
    rig.tap(rig.cell(0).center)
    rig.wait(50)
    #expect(!rig.gallery.isAsleep && rig.report.photo?.index == 0)
  }
}
