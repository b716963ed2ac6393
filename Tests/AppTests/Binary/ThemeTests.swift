import Layout
import Testing

/// What the bars and the two themes do to the pictures.
@Suite struct ThemeTests {
  @Test(arguments: Backend.allCases, ["dark", "light"])
  func barsAreSolidAndTintNothing(backend: Backend, theme: String) throws {
    let sandbox = try Sandbox(flatPictures: 80)
    let program = try Program(scripted: ["trip", "--theme", theme], in: sandbox, on: backend)
    let top = try program.shot(after: "settle")
    let scrolled = try program.shot(after: "wheel 0 -2;settle")
    #expect((0..<1280).allSatisfy { top[$0, 28] == scrolled[$0, 28] })
    let index = try program.photo(after: "tap 560 300;settle").index
    let shot = try program.shot()
    #expect((57..<731).allSatisfy { shot[300, $0].distance(to: Sandbox.colour(of: index)) <= 2 })
    #expect(shot[300, 4] == shot[20, 2] && shot[300, 797] == shot[20, 2])
  }

  @Test(arguments: Backend.allCases) func onlyAWhitePictureGetsAnEdge(backend: Backend) throws {
    let sandbox = try Sandbox(flatPictures: 1)
    try sandbox.paint("1.png") { _, _ in [255, 255, 255] }
    let program = try Program(scripted: ["trip", "--theme", "light"], in: sandbox, on: backend)
    let (cells, shot) = (try program.run("settle").cells.map(\.rect), try program.shot())
    func darkest(near x: Double) -> Int {
      (-1...1).map { shot[Int(x) + $0, Int(cells[1].center.y)].x }.min() ?? 255
    }
    #expect(darkest(near: cells[1].maxX) < 225 && darkest(near: cells[1].center.x) == 255)
    #expect(shot[cells[0], 0, 0.5].distance(to: Sandbox.colour(of: 0)) <= 2)
  }
}
