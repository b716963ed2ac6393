import Foundation
import Layout
import Testing

/// The zoom, the wall and the mosaic, as the real binary draws them.
@Suite struct WallTests {
  /// Hard links to 12 flat pictures, a day apart by their names, each for 100 days.
  private func roll(of count: Int) throws -> Sandbox {
    let sandbox = try Sandbox()
    for number in 0..<12 {
      try sandbox.paint("../\(number).png", width: number % 2 == 0 ? 90 : 40, height: 60) { _, _ in
        Sandbox.colour(of: number)
      }
    }
    for index in 0..<count {
      let day = (2001 + index / 336) * 10000 + (1 + index / 28 % 12) * 100 + 1 + index % 28
      try FileManager.default.linkItem(
        atPath: sandbox.path("../\(index / 100 % 12).png"),
        toPath: sandbox.path("IMG_\(day)_120000.png"))
    }
    return sandbox
  }

  private func bareShare(of shot: Screenshot) -> Double {
    let points = stride(from: 60, to: shot.height, by: 7).flatMap { y in
      stride(from: 0, to: shot.width, by: 7).map { shot[$0, y] }
    }
    return Double(points.count { $0.max() < 45 }) / Double(points.count)
  }

  @Test(arguments: Backend.allCases) func aPinchReachesTheWallAndFillsTheWindow(backend: Backend)
    throws
  {
    let sandbox = try roll(of: 1200)
    let program = try Program(scripted: ["trip", "--size", "360x400"], in: sandbox, on: backend)
    try program.run("settle;wheel 0 -200;settle;down 1 30 230;down 2 330 230")
    for gap in stride(from: 0.0, to: 2.2, by: 0.15).map({ 150 / exp($0) }) {
      let shot = try program.shot(after: "move 1 \(180 - gap) 230;move 2 \(180 + gap) 230;settle")
      #expect(bareShare(of: shot) < 0.2, "at a gap of \(2 * gap)")
    }
    let state = try program.run("up 1;up 2;settle")
    #expect(state.visible == [0, 1199] && state.cells.isEmpty)
    let (shot, side) = (try program.shot(), 360 / Double(state.columns))
    for index in stride(from: 50, to: 1200, by: 100) {
      let center =
        Point(x: Double(index % state.columns) + 0.5, y: Double(index / state.columns) + 0.5) * side
      #expect(shot[center + Point(x: 0, y: 56)].distance(to: Sandbox.colour(of: index / 100)) <= 8)
    }
  }

  @Test(arguments: Backend.allCases) func theWallAfterAGapAgreesWithItsCells(backend: Backend)
    throws
  {
    let sandbox = try roll(of: 1200)
    let program = try Program(
      scripted: ["trip", "--size", "360x400", "--scale", "2"], in: sandbox, on: backend)
    let state = try program.run("settle;wheel 0 -200;settle;pinch 100 230 220 60 0.4;settle")
    let shot = try program.shot()
    #expect(
      state.columns == 12 && state.cells.count > 100
        && state.cells.allSatisfy { $0.status == "ready" })
    for cell in state.cells where (60..<400).contains(cell.rect.center.y) {
      #expect(shot[cell.rect.center * 2].distance(to: Sandbox.colour(of: cell.index / 100)) <= 6)
    }
  }

  @Test func aMosaicOfTheLibraryIsUncroppedAndOpensAtTheNewest() throws {
    let sandbox = try roll(of: 210)
    let program = try Program(scripted: ["-l", "trip", "--layout", "mosaic"], in: sandbox)
    let state = try program.run("settle")
    #expect(state.visible?.last == 209)
    for cell in state.cells {
      #expect(
        abs(cell.rect.width / cell.rect.height - (cell.index / 100 == 1 ? 2.0 / 3 : 1.5)) < 0.01)
    }
    let last = try #require(state.cells.last)
    #expect(try program.photo(after: "tap \(last.rect.target);settle").index == 209)
  }
}
