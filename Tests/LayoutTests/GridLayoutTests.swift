import Layout
import Testing

private let grids: [GridLayout] = [0, 1, 7, 53].flatMap { count in
  [(1, 0), (3, 0), (8, 5)].flatMap { columns, gap in
    [
      GridLayout(
        count: count, columns: columns, width: 1280, spacing: 2, topInset: 56, leadingGap: gap),
      GridLayout(
        count: count, columns: columns, width: 390, spacing: 12, padding: 12,
        rowHeight: .init(perWidth: 0.75, fixed: 60), leadingGap: gap),
    ]
  }
}

/// Places the cells one after another, as a typesetter would.
private func placedOneByOne(_ grid: GridLayout) -> [Rect] {
  var pen = Point(x: grid.padding, y: (grid.padding == 0 ? 56 : 0) + grid.padding)
  let places = (0..<grid.leadingGap + grid.count).map { _ in
    if pen.x + grid.cellSize.width > grid.width - grid.padding + 1e-6 {
      pen = Point(x: grid.padding, y: pen.y + grid.cellSize.height + grid.spacing)
    }
    defer { pen.x += grid.cellSize.width + grid.spacing }
    return Rect(origin: pen, size: grid.cellSize)
  }
  return Array(places.dropFirst(grid.leadingGap))
}

@Suite struct GridLayoutTests {
  @Test(arguments: grids) func agreesWithBruteForce(grid: GridLayout) {
    let frames = placedOneByOne(grid)
    for (index, frame) in frames.enumerated() {
      #expect((grid.frame(of: index).origin - frame.origin).length < 1e-6)
    }
    if let last = frames.last { #expect(abs(grid.contentHeight - last.maxY - grid.padding) < 1e-6) }
    for top in stride(from: -900.37, to: grid.contentHeight + 200, by: grid.rowPitch / 3.3) {
      let visible = frames.indices.filter { frames[$0].maxY > top && frames[$0].y < top + 800 }
      #expect(Array(grid.indices(from: top, to: top + 800)) == visible)
      let point = Point(x: abs(top * 7).truncatingRemainder(dividingBy: grid.width), y: top)
      #expect(grid.index(at: point) == frames.firstIndex { $0.contains(point) })
    }
  }

  @Test func sectionsStartTheirOwnRows() {
    let grid = GridLayout(
      count: 12, columns: 3, width: 300, sectionStarts: [9, 2, 3, 40], sectionHeader: 40)
    let frames = (0..<12).map(grid.frame)
    #expect(frames.map(\.y) == [0, 0, 140, 280, 280, 280, 380, 380, 380, 520, 520, 520])
    #expect(frames.map(\.x) == [0, 100, 0, 0, 100, 200, 0, 100, 200, 0, 100, 200])
    #expect(grid.rows == 5 && grid.contentHeight == 620 && grid.index(row: 1, column: 2) == 2)
    for top in stride(from: -70.5, to: 700, by: 13) {
      let visible = frames.indices.filter { frames[$0].maxY > top && frames[$0].y < top + 30 }
      #expect(Array(grid.indices(from: top, to: top + 30)) == visible)
      let point = Point(x: 150, y: top)
      #expect(grid.index(at: point) == frames.firstIndex { $0.contains(point) })
    }
  }

  @Test func eightColumnsFillALaptopScreen() {
    let grid = GridLayout(count: 200, columns: 8, width: 1280, spacing: 2, topInset: 56)
    #expect(grid.frame(of: 0) == Rect(x: 0, y: 56, width: 158.25, height: 158.25))
    #expect(grid.frame(of: 15).maxX == 1280)
  }

  @Test func wildQuestionsGetSafeAnswers() {
    let grid = GridLayout(count: 10, columns: 0, width: -5)
    #expect(grid.indices(from: -.infinity, to: .infinity) == 0..<10)
    #expect(grid.indices(from: .nan, to: .nan).isEmpty)
    #expect(grid.indices(from: 8, to: 2).isEmpty)
    #expect(grid.index(at: Point(x: .nan, y: 1e300)) == nil)
  }

  @Test func anchorKeepsItsCellAtItsHeight() throws {
    let before = GridLayout(count: 9000, columns: 8, width: 1280, spacing: 2)
    let after = GridLayout(count: 9000, columns: 3, width: 390, spacing: 2)
    let finger = Point(x: 700, y: 333)
    let anchor = try #require(ScrollAnchor(in: before, scroll: 50_000, at: finger))
    #expect(anchor.index == before.index(at: finger + Point(x: 0, y: 50_000)))
    #expect(abs(anchor.scroll(in: before) - 50_000) < 1e-6)
    let cell = after.frame(of: anchor.index)
    #expect((cell.y..<cell.maxY).contains(anchor.scroll(in: after) + finger.y))
  }
}
