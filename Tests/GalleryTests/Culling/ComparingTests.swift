import Layout
import Posix
import Testing

@testable import Gallery
@testable import Model

extension Rig {
  /// With pictures that are files.
  static func files(
    count: Int = 20, width: Double = 1280, height: Double = 800,
    configure: (inout Settings) -> Void = { _ in }
  ) -> Rig {
    Rig(count: count, width: width, height: height, configure: configure) {
      $0.capabilities.insert(.files)
    }
  }

  mutating func keys(_ commands: Command...) {
    for command in commands {
      key(command)
      settle()
    }
  }

  var panes: [Int]? { report.panes?.map(\.index) }
  var ratings: [Int] { gallery.snapshot.indices.map { gallery.snapshot.judgement($0).rating } }
}

@Suite struct ComparingTests {
  @Test(arguments: 2...4, [(1280.0, 800.0), (360, 640)])
  func markedShotsMorphOutOfTheirCellsAndBack(count: Int, window: (Double, Double)) throws {
    var rig = Rig.files(width: window.0, height: window.1)
    for _ in 0..<count { rig.keys(.mark, .right) }
    rig.key(.compare)
    for pane in try #require(rig.report.panes) {
      #expect(pane.pose.frame.distance(to: rig.cell(pane.index)) < 1e-6)
    }
    rig.settle()
    let frames = try #require(rig.report.panes).map(\.pose.frame)
    #expect(rig.panes == Array(0..<count))
    for (place, frame) in frames.enumerated() {
      #expect(
        frame.intersection(rig.gallery.viewport.frame)?.distance(to: frame) ?? 1 < 1e-6
          && frame.width > 100)
      #expect(frames[..<place].allSatisfy { $0.intersection(frame) == nil })
    }
    rig.key(.back)
    #expect(rig.gallery.morph.returning == (0..<count).map(Node.cell))
  }

  @Test func zoomAndPanAreLockedTogether() throws {
    var rig = Rig.files()
    rig.learn(PhotoFacts(size: Size(width: 2000, height: 1500)), of: 1)
    rig.keys(.compare)
    let fitted = try #require(rig.report.panes).map(\.pose.frame)
    rig.pinch(at: fitted[1].center + at(60, 40), from: 100, to: 400)
    rig.drag(fitted[0].center, fitted[0].center + at(-90, 70), seconds: 0.4)
    rig.settle()
    let panes = try #require(rig.report.panes)
    let seen = zip(panes, fitted).map { $0.pose.frame.fraction(of: $1.center) }
    #expect(abs(panes[1].zoom - 4) < 1e-6 && panes[0].zoom > 4)
    #expect((seen[0] - seen[1]).length < 1e-9 && (seen[0] - at(0.5, 0.5)).length > 0.05)
    let tiled = rig.gallery.wants.filter { if case .tile = $0.detail { true } else { false } }
    #expect(Set(tiled.map(\.id)) == [id(0), id(1)])
    rig.keys(.actualPixels)
    #expect(rig.report.panes?.map { $0.pose.width.rounded() } == [4000, 2000])
  }

  @Test func actualPixelsLastIntoAComparisonAndOutOfIt() {
    var rig = Rig.files()
    rig.keys(.open, .actualPixels, .panRight)
    let seen = rig.frame
    rig.keys(.compare)
    #expect(rig.report.panes?.map { $0.pose.width.rounded() } == [4000, 4000])
    rig.keys(.back)
    #expect(rig.frame.distance(to: seen) < 1e-3)
  }

  @Test func clearingASearchGoesBackToWhereTheGridWas() {
    var rig = Rig.files(count: 400)
    rig.keys(.pageDown, .pageDown)
    let (all, offset) = (rig.gallery.snapshot, rig.report.scroll)
    rig.keys(.filter)
    rig.send(.typed("a"))
    rig.rearrange(to: [3, 390]) { $0.query.text = "a" }
    rig.keys(.back)
    rig.send(.update(.snapshot(all)))
    #expect(offset > 0 && abs(rig.report.scroll - offset) < 1e-6)
  }

  @Test func onePaneIsRatedRejectedSwappedOrTrashed() {
    var rig = Rig.files(count: 5)
    rig.keys(.open, .compare, .rate4, .nextPane, .reject, .swap)
    #expect(rig.panes == [0, 2] && rig.ratings == [4, -1, 0, 0, 0])
    rig.keys(.previousPane, .swap)
    #expect(rig.panes == [3, 2])
    rig.keys(.trash)
    #expect(rig.panes?.map { rig.gallery.snapshot.ids[$0] } == ids(4, 2))
    rig.keys(.trash)
    #expect(rig.panes == nil && rig.gallery.openID == id(2))
  }

  @Test func keysThatDontWaitActOnWhatTheUserSees() {
    let keepers = FilePath("/keepers")
    var rig = Rig.files { $0.actions = [.init(key: "e", .transfer(.move, to: keepers))] }
    rig.key(.open)
    rig.send(.action(0))
    rig.key(.trash)
    rig.key(.favourite)
    rig.key(.favourite)
    let changes = rig.changes
    #expect(
      changes == [
        .transfer(ids(0), .move, to: keepers), .trash(ids(1), sparing: .none),
        .edit(ids(2), .rate(5)), .edit(ids(2), .rate(0)),
      ])
  }

  @Test func aKioskOffersNoChange() {
    var rig = Rig.files {
      ($0.isKiosk, $0.actions) = (true, [.init(key: "e", .transfer(.copy, to: FilePath("/a")))])
    }
    rig.keys(.open, .rate3, .reject, .favourite, .rotateLeft, .copyTo, .moveTo, .openWith, .trashed)
    rig.send(.action(0))
    #expect(rig.changes.isEmpty)
    #expect(rig.gallery.toolbarButtons.map(\.command) == [.info] && rig.report.choices == nil)
  }
}
