import Layout
import Testing

@Suite struct MosaicLayoutTests {
  /// Mostly phones' shapes, with a panorama and a long screenshot now and then.
  private static func shapes(_ count: Int, seed: Int) -> [Float] {
    let kinds: [Float] = [1.33, 0.75, 1.5, 1.33, 0.67, 1, 1.78, 0.75, 1.33, 4.5, 0.45]
    return (0..<count).map { kinds[($0 * $0 * 7 + $0 * seed + seed) % 97 % kinds.count] }
  }

  @Test(arguments: [360.0, 1280], 0..<6) func rowsFillTheWidthUncropped(width: Double, seed: Int) {
    let (shapes, sections) = (Self.shapes(400, seed: seed), [0, 3, 150, 151])
    let mosaic = MosaicLayout(
      shapes: shapes, width: width, rowHeight: 140, spacing: 2, topInset: 56,
      sectionStarts: sections, sectionHeader: 40, rowStarts: [20 + seed, 60, 61, 200])
    var top = 56.0
    for row in (0..<mosaic.rows).map(mosaic.indices(inRow:)) {
      let frames = row.map(mosaic.frame)
      if sections.contains(row.lowerBound) { top += 40 }
      #expect(frames[0].x == 0 && abs(frames[0].y - top) < 1e-6 && frames[0].height < 450)
      #expect(!row.dropFirst().contains(where: sections.contains))
      #expect(zip(frames, frames.dropFirst()).allSatisfy { abs($0.maxX + 2 - $1.x) < 1e-6 })
      #expect(zip(row, frames).allSatisfy { abs($1.width / $1.height - Double(shapes[$0])) < 1e-6 })
      let right = frames[frames.count - 1].maxX
      let isLast = (sections + [400]).contains(row.upperBound)
      // A lone narrow picture isn't blown up to fill a row.
      #expect(abs(right - width) < 1e-6 || ((isLast || row.count == 1) && right < width))
      top = frames[0].maxY + 2
    }
    #expect(abs(mosaic.contentHeight - (top - 2)) < 1e-6)
    #expect(mosaic.indices(inRow: .max).upperBound == 400)
  }

  @Test func questionsAgreeWithTheFrames() {
    let mosaic = MosaicLayout(
      shapes: Self.shapes(120, seed: 1), width: 500, rowHeight: 90, spacing: 4, topInset: 30,
      sectionStarts: [0, 50], sectionHeader: 25)
    for top in stride(from: -300.5, to: mosaic.contentHeight + 100, by: 17) {
      let touched = (0..<120).filter {
        mosaic.frame(of: $0).maxY > top && mosaic.frame(of: $0).y < top + 200
      }
      #expect(Array(mosaic.indices(from: top, to: top + 200)) == touched)
      let point = Point(x: abs(top).truncatingRemainder(dividingBy: 500), y: top)
      #expect(mosaic.index(at: point) == (0..<120).first { mosaic.frame(of: $0).contains(point) })
    }
  }

  @Test func pinnedRowsStayAsShapesChangeElsewhere() {
    var shapes = Self.shapes(600, seed: 2)
    let old = MosaicLayout(shapes: shapes, width: 1280, rowHeight: 160, spacing: 2)
    let starts = (40...45).map { old.indices(inRow: $0).lowerBound }
    for index in 0..<starts[0] { shapes[index] = 0.75 }
    let new = MosaicLayout(
      shapes: shapes, width: 1280, rowHeight: 160, spacing: 2, rowStarts: starts)
    let shift = Point(x: 0, y: new.frame(of: starts[0]).y - old.frame(of: starts[0]).y)
    for index in starts[0]..<starts[5] {
      #expect(
        (old.frame(of: index).offset(by: shift).center - new.frame(of: index).center).length < 1e-6)
    }
    #expect(abs(new.frame(of: starts[0] - 1).maxX - 1280) < 1e-6)
  }

  @Test func nonsenseGivesFiniteFrames() {
    let mosaic = MosaicLayout(
      shapes: [0, -1, .nan, .infinity, 1e-9, 1], width: 10, rowHeight: 0, spacing: 4,
      rowStarts: [-1, 99])
    #expect(
      (0..<6).map(mosaic.frame).allSatisfy { $0.width > 0 && $0.maxX < 10.001 && $0.maxY.isFinite })
    let empty = MosaicLayout(shapes: [], width: 100, rowHeight: 50)
    #expect(empty.indices(from: 0, to: 9).isEmpty && empty.index(nearest: .zero) == nil)
  }

  @Test(arguments: [0, 7, 20, 44]) func aGridShiftsOneSection(index: Int) {
    let grid = GridLayout(
      count: 60, columns: 6, width: 600, sectionStarts: [0, 20, 45], sectionHeader: 30)
    for column in 0..<6 {
      let shifted = grid.shifting(index, toColumn: column)
      #expect(shifted.place(of: index).column == column && shifted.place(of: 45).column == 0)
      #expect(shifted.frame(of: 45).y == shifted.frame(of: 44).maxY + 30)
      #expect(shifted.contentHeight == shifted.frame(of: 59).maxY)
      #expect((0..<60).allSatisfy { shifted.index(at: shifted.frame(of: $0).center) == $0 })
    }
  }
}
