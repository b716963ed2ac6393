import Layout
import Model
import Testing

@testable import Gallery

@Suite struct SlideTests {
  private func worstOverlap(_ rig: inout Rig) -> Double {
    var worst = rig.gallery.worstOverlap
    for _ in 0..<200 where !rig.isAtRest {
      rig.wait(1.0 / 60)
      worst = max(worst, rig.gallery.worstOverlap)
    }
    return worst
  }

  static let changes: [[Int?]] = [
    (0..<200).filter { $0 != 3 }, (0..<200).filter { $0 != 8 },
    (0..<200).filter { ![2, 3, 15, 16].contains($0) },
    (0..<200).filter { $0 % 3 == 0 }, (0..<200).reversed(),
    Array(0..<5) + [nil, nil] + Array(5..<200),
    [1, 0] + Array(2..<200), Array(8..<200),
  ]

  @Test(arguments: changes, [LayoutStyle.grid, .mosaic, .list]) func noCellCrossesAnother(
    order: [Int?], layout: LayoutStyle
  ) {
    var rig = Rig { $0.layout = layout }
    rig.rearrange(to: order)
    #expect(worstOverlap(&rig) < 1)
    #expect(rig.isAtRest)
  }

  @Test func aCellThatChangesRowLeavesByOneEdgeAndEntersByTheOther() {
    var rig = Rig()
    rig.rearrange(to: (0..<200).filter { $0 != 3 })
    rig.wait(0.08)
    let frames = rig.gallery.layers.filter { $0.id == id(8) }.map(\.shape.frame).sorted {
      $0.y < $1.y
    }
    #expect(frames.count == 2 && frames[0].maxX > 1280 && frames[1].x < 0)
    #expect(rig.gallery.morph.dissolves.all.isEmpty && rig.gallery.bareShare < 0.01)
  }

  @Test func aSortDissolvesFromWhatWasShowing() {
    var rig = Rig()
    let before = rig.gallery.layers.map(\.id)
    rig.rearrange(to: (0..<200).reversed())
    #expect(rig.gallery.morph.dissolves.pictures == before && rig.gallery.morph.displaced.isEmpty)
  }

  private func tell(_ rig: inout Rig, shapes: some Sequence<Int>) {
    var (snapshot, table) = (rig.gallery.snapshot, rig.gallery.snapshot.attributes)
    for number in shapes { table[id(number)].shape = number % 3 == 0 ? 0.66 : 1.6 }
    table.shapeRevision += 1
    snapshot.setAttributes(table)
    rig.send(.update(.attributes(snapshot)))
    rig.settle()
  }

  @Test func shapesThatComeAsTheMosaicIsLeftChangeNothing() {
    var rig = Rig(knowsSizes: false) { $0.layout = .mosaic }
    rig.learn(PhotoFacts(size: Size(width: 30, height: 40)), of: 2)
    rig.key(.mosaic)
    rig.settle()
    #expect(rig.report.cells.allSatisfy { abs($0.frame.width - $0.frame.height) < 1e-9 })
  }

  @Test func aMosaicKeepsItsViewAsShapesBecomeKnown() throws {
    var rig = Rig(count: 3000, knowsSizes: false, isIndexed: true) { $0.layout = .mosaic }
    rig.send(.wheel(at(0, -200), at: middle, zooms: false))
    rig.settle()
    #expect(rig.requests.last == .index(first: rig.gallery.snapshot.ids[rig.report.visible]))
    let first = try #require(rig.gallery.grid.firstWholeCell)
    let corner = rig.cell(first).origin
    tell(&rig, shapes: first - 30..<first + 80)
    #expect((rig.cell(first).origin - corner).length < 1e-6)
    let tall = rig.cell(first + 3 - first % 3)
    #expect(abs(tall.width / tall.height - 0.66) < 1e-6)
    let seen = rig.report.cells
    tell(&rig, shapes: 0..<3000)
    #expect(rig.report.cells.map(\.index) == seen.map(\.index))
    #expect(zip(rig.report.cells, seen).allSatisfy { $0.frame.distance(to: $1.frame) < 1e-6 })
  }
}
