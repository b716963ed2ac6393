import Layout
import Model
import Testing

@testable import Gallery

@Suite struct TimelineTests {
  private func library(start: Int? = nil, width: Double = 1280, bookmark: Bookmark? = nil) -> Rig {
    Rig(
      count: 3000, width: width, isIndexed: true,
      configure: {
        $0.bookmark = bookmark
        if bookmark?.isMosaic == true { $0.layout = .mosaic }
      },
      describe: {
        $0.addMonths(length: 90)
        ($0.isLibrary, $0.change) = (true, .replaced(start: start.map(id), isOpen: false))
      })
  }

  @Test func opensAtTheNewestAndStaysThere() {
    var rig = library()
    #expect(
      rig.report.visible.last == 2999 && rig.report.focus == 2999
        && rig.gallery.bookmark?.place == nil)
    rig.rearrange(to: Array(0..<3000) + Array(repeating: nil, count: 100)) {
      $0.addMonths(length: 70)
    }
    rig.resize(500, 400)
    #expect(rig.report.visible.last == 3099)
  }

  @Test(arguments: [[1500, 1501], []]) func aSearchEndsAtItsResultsOrElseAtTheNewest(found: [Int]) {
    var rig = library()
    var whole = rig.gallery.snapshot
    whole.change = .rearranged(reloaded: [])
    rig.rearrange(to: found) { $0.query.text = "a" }
    rig.send(.update(.snapshot(whole)))
    #expect(rig.report.visible.contains(found.first ?? 2999))
  }

  @Test(arguments: [false, true]) func remembersPlaceLevelAndLayout(isMosaic: Bool) throws {
    var rig = library()
    if isMosaic { rig.key(.mosaic) }
    rig.key(.zoomIn)
    rig.settle()
    rig.send(.wheel(at(0, 90), at: middle, zooms: false))
    rig.settle()
    let first = try #require(rig.gallery.grid.firstWholeCell)
    let again = library(start: first, bookmark: rig.gallery.bookmark)
    #expect(again.report.columns == 7 && again.report.isMosaic == isMosaic)
    #expect(abs(again.cell(first).y - rig.cell(first).y) < 1e-6 && !again.gallery.grid.showsFocus)
  }

  @Test(arguments: [1280.0, 360]) func theHeaderLeadsToTheFoldersAndBack(width: Double) throws {
    var rig = library(width: width)
    func press(_ command: Command) throws {
      rig.tap(try #require(rig.gallery.headerButtons.first { $0.command == command }).frame.center)
      rig.settle()
    }
    try press(.mosaic)
    #expect(rig.report.isMosaic)
    rig.send(.wheel(at(0, 50), at: middle, zooms: false))
    rig.settle()
    let (timeline, first) = (rig.gallery.snapshot, rig.gallery.grid.firstWholeCell)
    try press(.library)
    #expect(rig.requests.contains(.showLibrary(false)))
    rig.rearrange(to: [nil, nil]) {
      ($0.isLibrary, $0.folderCount, $0.change) = (false, 2, .replaced(start: nil, isOpen: false))
    }
    try press(.library)
    #expect(rig.requests.contains(.showLibrary(true)))
    rig.send(.update(.snapshot(timeline)))
    #expect(rig.gallery.grid.firstWholeCell == first)
  }

  @Test(arguments: [[Command.mark, .trashUnmarked], [.select, .markAll, .trash]])
  func bulkTrashAsksByKeyToo(keys: [Command]) {
    var rig = library()
    // Nothing waits between the keys, and the last one bounces.
    for key in keys + keys.suffix(1) { rig.key(key) }
    func hasTrashed() -> Bool {
      rig.requests.contains { if case .trash = $0 { true } else { false } }
    }
    #expect(rig.report.question?.hasPrefix("Trash") == true && !hasTrashed())
    rig.key(.open)
    #expect(hasTrashed())
  }

  @Test func theScrubberCanBeGrabbedAtRestAndShowsYears() throws {
    var rig = library()
    rig.wait(5)
    let thumb = try #require(rig.gallery.scrubber).thumb(width: 6).center
    rig.carry([(thumb - at(20, 0), at(thumb.x - 20, 400))], seconds: 0.4)
    let texts = rig.gallery.scene.drawables.compactMap {
      if case .label(let label) = $0 { label.text } else { nil }
    }
    #expect(
      ["2000", "2001", "2002"].allSatisfy(texts.contains)
        && abs(rig.report.visible.lowerBound - 1400) < 200)
  }
}
