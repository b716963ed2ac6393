import Layout
import Testing

/// What the real binary draws, on both renderers.
@Suite struct DrawingTests {
  @Test(arguments: Backend.allCases) func gridShowsEachPictureInItsCell(backend: Backend) throws {
    let sandbox = try Sandbox(flatPictures: 60)
    let program = try Program(scripted: ["trip"], in: sandbox, on: backend)
    for commands in ["settle", "resize 390 844;wheel 0 -5;settle", "resize 1400 900;settle"] {
      let state = try program.run(commands)
      let shot = try program.shot()
      #expect(state.renderer == (backend == .dummy ? "software" : "opengl"))
      #expect(state.cells.count > 17 && state.cells.allSatisfy { $0.status == "ready" })
      for cell in state.cells where (60..<Double(shot.height)).contains(cell.rect.center.y) {
        #expect(shot[cell.rect.center].distance(to: Sandbox.colour(of: cell.index)) <= 2)
      }
    }
  }

  @Test(arguments: Backend.allCases) func flightIsDrawnWhereStateSays(backend: Backend) throws {
    let sandbox = try Sandbox(flatPictures: 20)
    let program = try Program(scripted: ["trip"], in: sandbox, on: backend)
    let atRest = try program.shot(after: "settle")
    #expect(try program.shot(after: "tap 560 300").difference(from: atRest) < 0.01)
    for commands in ["wait 0.05", "wait 0.05", "settle;wait 4", "key Escape;wait 0.08"] {
      let frame = try program.photo(after: commands).rect
      let shot = try program.shot()
      for x in [frame.x + 2, frame.maxX - 2] {
        #expect(shot[Point(x: x, y: frame.center.y)].distance(to: Sandbox.colour(of: 11)) <= 2)
      }
      #expect(
        shot[Point(x: frame.x - 3, y: frame.center.y)].distance(to: Sandbox.colour(of: 11)) > 20)
    }
    var last = atRest
    while try program.run().photo != nil {
      last = try program.shot()
      try program.run("wait 0.05")
    }
    #expect(last.difference(from: atRest) < 0.2)
    #expect(try program.shot(after: "settle").difference(from: atRest) == 0)
  }

  @Test(arguments: Backend.allCases) func cropOpensOutWithNoStretch(backend: Backend) throws {
    let sandbox = try Sandbox()
    try sandbox.paint("square.png", width: 600, height: 200) { x, y in
      abs(x - 300) < 40 && abs(y - 100) < 40 ? [255, 255, 255] : [0, 0, 200]
    }
    let program = try Program(scripted: ["trip"], in: sandbox, on: backend)
    try program.run("settle;tap 80 130")
    for _ in 0..<4 {
      let center = try program.photo(after: "wait 0.04").rect.center
      let shot = try program.shot()
      let across = (0..<shot.width).count { shot[$0, Int(center.y)].x > 200 }
      let down = (56..<shot.height).count { shot[Int(center.x), $0].x > 200 }
      #expect(across > 60 && abs(across - down) <= 2)
    }
  }

  @Test(arguments: Backend.allCases) func edgesAreSmoothAndSubPixel(backend: Backend) throws {
    let sandbox = try Sandbox()
    try sandbox.paint("white.png") { _, _ in [255, 255, 255] }
    let program = try Program(scripted: ["trip", "--layout", "list"], in: sandbox, on: backend)
    let shot = try program.shot(after: "settle")
    let corner = (0..<20).flatMap { y in (0..<20).map { shot[16 + $0, 72 + y].x } }
    #expect(corner[0] < 20 && corner[399] == 255 && corner.count { (40...215).contains($0) } > 15)

    try program.run("down 1 600 500;move 1 600 600;wait 1")
    for finger in [601, 602, 603] {
      let top = try program.run("move 1 600 \(finger)").cells[0].rect.y
      let coverage = 1 - (top - top.rounded(.down))
      #expect(abs(Double(try program.shot()[300, Int(top)].x) - (10 + 245 * coverage)) < 20)
    }
  }

  @Test(arguments: Backend.allCases) func fineStripesDoNotShimmer(backend: Backend) throws {
    let sandbox = try Sandbox()
    try sandbox.paint("stripes.png", width: 1200, height: 800) { x, _ in RGB(repeating: x % 2 * 255)
    }
    let program = try Program(scripted: ["trip/stripes.png"], in: sandbox, on: backend)
    let frame = try program.photo(after: "settle;key Escape;wait 0.13").rect
    let shot = try program.shot()
    let row = (10..<Int(frame.width) - 10).map { shot[Int(frame.x) + $0, Int(frame.center.y)].x }
    #expect(frame.width < 500 && (row.max() ?? 255) - (row.min() ?? 0) < 12)
  }

  @Test(arguments: Backend.allCases) func zoomIsSharpPastAnyTextureLimit(backend: Backend) throws {
    let sandbox = try Sandbox()
    func stripe(_ x: Int) -> Int { x % 3 == 0 ? 255 : 0 }
    try sandbox.paint("wide.png", width: 30_000, height: 24) { x, _ in RGB(repeating: stripe(x)) }
    let program = try Program(scripted: ["trip/wide.png"], in: sandbox, on: backend)
    let frame = try program.photo(after: "settle;key 1;settle").rect
    let shot = try program.shot()
    #expect(abs(frame.width - 30_000) < 1e-3)
    #expect(
      (0..<1280).allSatisfy { abs(shot[$0, 400].x - stripe($0 - Int(frame.x.rounded()))) <= 2 })
  }

  @Test(arguments: Backend.allCases) func scaleMultipliesPixelsButNotPoints(backend: Backend) throws
  {
    let sandbox = try Sandbox(flatPictures: 6)
    let program = try Program(
      scripted: ["trip", "--size", "390x844", "--scale", "2", "--theme", "light"], in: sandbox,
      on: backend)
    let cell = try program.run("settle").cells[4].rect
    let shot = try program.shot()
    #expect(shot.width == 780 && shot.height == 1688 && shot[400, 1500] == [255, 255, 255])
    #expect(shot[cell.center * 2].distance(to: Sandbox.colour(of: 4)) <= 2)
    #expect(
      try program.photo(after: "mouse down \(cell.target);mouse up \(cell.target)").index == 4)
  }

  @Test(arguments: ["photos", "symbols", "recipes", "cards"])
  func renderersAgreeAtRestAndInFlight(demo: String) throws {
    let sandbox = try Sandbox()
    let programs = try Backend.allCases.map {
      try Program(scripted: ["--demo", demo, "--size", "390x600"], in: sandbox, on: $0)
    }
    let twist = "down 1 150 300;down 2 250 300;move 2 290 380;wait 0"
    for commands in ["settle", "tap 90 130;wait 0.1", "settle", twist] {
      let shots = try programs.map { try $0.shot(after: commands) }
      #expect(shots[0].difference(from: shots[1]) < 2, "\(commands)")
    }
  }
}
