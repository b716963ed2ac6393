import Layout
import Model
import Testing

@testable import Gallery

@Suite struct PlaneZoomTests {
  static let windows = [Size(width: 1280, height: 800), Size(width: 360, height: 640)]

  enum Kind: CaseIterable {
    case plain, timeline, mosaic
  }

  private func rig(_ kind: Kind, _ window: Size, count: Int = 20_000, scrolled share: Double = 0.5)
    -> Rig
  {
    var rig = Rig(
      count: count, width: window.width, height: window.height, isIndexed: true,
      configure: { $0.layout = kind == .mosaic ? .mosaic : .grid },
      describe: { if kind != .plain { $0.addMonths(length: 160) } })
    rig.send(
      .wheel(
        at(0, -rig.gallery.grid.scroller.range.upperBound * share / 120), at: .zero, zooms: false))
    rig.settle()
    return rig
  }

  /// Moves two fingers from one gap to another at an even rate, and looks at every frame.
  private func spread(
    _ rig: inout Rig, at center: Point, _ from: Double, _ to: Double, look: (Gallery) -> Void
  ) {
    var (gap, factor) = (from, to / from)
    for _ in 0..<5 { factor = factor.squareRoot() }
    for _ in 0..<32 {
      gap *= factor
      rig.wait(1.0 / 60)
      for finger in 0...1 { rig.move(center + at((Double(finger) - 0.5) * gap, 0), finger: finger) }
      look(rig.gallery)
    }
  }

  private func land(_ rig: inout Rig, look: (Gallery) -> Void) {
    for _ in 0..<300 where !rig.isAtRest {
      rig.wait(1.0 / 60)
      look(rig.gallery)
    }
  }

  private func grip(_ rig: inout Rig, at center: Point, gap: Double) {
    for finger in 0...1 { rig.down(center + at((Double(finger) - 0.5) * gap, 0), finger: finger) }
  }

  @Test(arguments: Kind.allCases, windows) func littleIsBareOnAnyFrame(kind: Kind, window: Size) {
    for (share, spot) in [
      (0, at(0.5, 0.5)), (0.4, at(0.1, 0.3)), (0.7, at(0.9, 0.8)), (1, at(0.3, 0.6)),
    ] {
      var rig = rig(kind, window, scrolled: share)
      let center = at(spot.x * window.width, spot.y * window.height)
      var worst = 0.0
      func look(_ gallery: Gallery) { worst = max(worst, gallery.bareShare) }
      for (from, to) in [(300.0, 170.0), (300, 100), (400, 40), (40, 130), (50, 180)] {
        grip(&rig, at: center, gap: from)
        spread(&rig, at: center, from, to, look: look)
        for finger in 0...1 { rig.up(finger: finger) }
        land(&rig, look: look)
      }
      // What is left is the short rows that end a month or the collection, and the gap before one.
      #expect(worst < (kind == .plain ? 0.2 : 0.3), "at \(share) of the way")
      if kind == .plain, share == 0.4 { #expect(worst < 0.1) }
    }
  }

  @Test(arguments: Kind.allCases, windows) func keysGoOnUntilAllFits(kind: Kind, window: Size) {
    var rig = rig(kind, window, count: 100_000)
    var worst = 0.0
    for _ in 0..<24 {
      rig.key(.zoomOut)
      for _ in 0..<6 {
        rig.wait(0.04)
        worst = max(worst, rig.gallery.bareShare)
      }
    }
    rig.settle()
    #expect(rig.report.visible == 0..<100_000 && rig.report.cells.isEmpty && worst < 0.3)
    #expect(rig.gallery.bareShare < 0.05 && rig.gallery.scene.drawables.count < 80)
    #expect(rig.gallery.wants.isEmpty && rig.gallery.wallWants.visible.count < 8)
    rig.resize(700, 500)
    #expect(rig.report.visible == 0..<100_000)
  }

  @Test(arguments: Kind.allCases) func aPinchCanBeTakenBack(kind: Kind) {
    var rig = rig(kind, Self.windows[0])
    let before = rig.report.cells
    grip(&rig, at: at(300, 500), gap: 400)
    spread(&rig, at: at(300, 500), 400, 30) { _ in }
    #expect(rig.report.isWall)
    spread(&rig, at: at(300, 500), 30, 400) { _ in }
    rig.wait(0.2)
    for finger in 0...1 { rig.up(finger: finger) }
    rig.settle()
    #expect(rig.report.cells.map(\.index) == before.map(\.index))
    #expect(zip(rig.report.cells, before).allSatisfy { $0.frame.distance(to: $1.frame) < 0.01 })
  }

  @Test(arguments: Kind.allCases) func bothLevelsLineUpOnThePhoto(kind: Kind) throws {
    var rig = rig(kind, Self.windows[0])
    let focus = at(900, 330)
    let index = try #require(rig.gallery.grid.index(at: focus))
    var fades = 0
    grip(&rig, at: focus, gap: 300)
    for (from, to) in [(300.0, 60.0), (60, 900)] {
      spread(&rig, at: focus, from, to) { gallery in
        #expect(gallery.grid.cellFrame(of: index).contains(focus))
        guard let fading = gallery.grid.fadingLevel else { return }
        fades += 1
        #expect(fading.grid.cellFrame(of: index).contains(focus))
      }
    }
    #expect(fades > 20)
  }

  @Test func oneSpreadGoesFromTheWallIntoAPhoto() throws {
    var rig = rig(.timeline, Self.windows[0], count: 100_000)
    for _ in 0..<24 { rig.key(.zoomOut) }
    rig.settle()
    let index = try #require(rig.gallery.grid.index(at: at(500, 420)))
    grip(&rig, at: at(500, 420), gap: 9)
    spread(&rig, at: at(500, 420), 9, 1200) { _ in }
    for finger in 0...1 { rig.up(finger: finger) }
    rig.settle()
    #expect(rig.report.isInViewer && rig.report.photo?.index == index)
  }

  @Test func tapsOnTinyCellsZoomTowardThemAndTrashNothing() throws {
    var rig = rig(.timeline, Self.windows[0], count: 100_000)
    for _ in 0..<24 { rig.key(.zoomOut) }
    rig.settle()
    for command in [Command.trash, .trash, .mark] { rig.key(command) }
    #expect(rig.gallery.snapshot.count == 100_000 && rig.gallery.snapshot.markedCount == 0)
    let index = try #require(rig.gallery.grid.index(at: at(200, 600)))
    for _ in 0..<3 {
      #expect(!rig.report.isInViewer)
      rig.tap(at(200, 600))
      rig.settle()
    }
    #expect(rig.report.photo?.index == index)
  }

  @Test(arguments: LayoutStyle.allCases) func theNarrowestWindowStillOpensAPicture(
    layout: LayoutStyle
  ) {
    var rig = Rig(count: 2000, width: 64, height: 700, isIndexed: true) { $0.layout = layout }
    rig.key(.open)
    rig.settle()
    #expect(rig.report.isInViewer && rig.isAtRest)
  }

  @Test func monthsGiveWayToYears() {
    var rig = rig(.timeline, Self.windows[0])
    func titles() -> [String] {
      rig.gallery.levelDrawables.compactMap {
        if case .label(let label) = $0 { label.text } else { nil }
      }
    }
    #expect(titles().allSatisfy { $0.hasPrefix("Month") } && !titles().isEmpty)
    for _ in 0..<24 { rig.key(.zoomOut) }
    rig.settle()
    #expect(
      titles() == (2000...2010).map(String.init) || titles() == (2000...2009).map(String.init))
  }

  @Test func aSmallCollectionOrOneWithNoIndexHasNoWall() {
    for var rig in [Rig(count: 200, isIndexed: true), Rig(count: 5000)] {
      for _ in 0..<24 { rig.key(.zoomOut) }
      rig.settle()
      #expect(rig.report.columns == 22 && !rig.report.isWall)
    }
  }
}
