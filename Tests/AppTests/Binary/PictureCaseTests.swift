import Foundation
import Layout
import Testing

/// An entry of `Tests/Pictures/expected.json`.
private struct Expectation: Decodable {
  static let all: [String: Expectation] = {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    return (try? decoder.decode([String: Self].self, from: Sandbox.bytes(ofCase: "expected.json")))
      ?? [:]
  }()

  let shows: Bool
  let width: Double?
  let height: Double?
  let quadrants: [[Int]]?
  let tolerance: Int?
  let alsoAt: [[Double]]?
  let alpha: [Int]?
  let scalable: Bool?
  let frames: [[[Int]]]?
  let delaysMs: [Double]?
  let edgePx: Int?

  /// Looks at the quadrants in a frame that the picture fills.
  func check(_ shot: Screenshot, in frame: Rect, colours: [[Int]]? = nil) throws {
    let centres = [[0.25, 0.25], [0.75, 0.25], [0.25, 0.75], [0.75, 0.75]]
    for point in centres + (alsoAt ?? []) {
      let quadrant = Int(point[0] * 2) + Int(point[1] * 2) * 2
      let colour = RGB(try #require(colours ?? quadrants)[quadrant])
      let opacity = alpha?[quadrant] ?? 255
      let found = shot[frame, point[0], point[1]]
      // Clear parts lie on a checkerboard of two greys.
      let errors = (0xBB...0xCC).map {
        found.distance(to: (colour &* opacity &+ $0 * (255 - opacity)) / 255)
      }
      #expect(errors.min() ?? 255 <= tolerance ?? 0, "\(found) at \(point), not \(colour)")
    }
  }
}

/// Each file that stands for a fault, through the real binary's pixels.
@Suite struct PictureCaseTests {
  @Test func everyCaseIsListed() throws {
    let files = try FileManager.default.contentsOfDirectory(atPath: Sandbox.cases.path)
    #expect(Set(files).subtracting(Expectation.all.keys) == ["expected.json"])
  }

  @Test(arguments: Expectation.all.keys.sorted()) func showsInCellAndViewer(name: String) throws {
    let expected = try #require(Expectation.all[name])
    let sandbox = try Sandbox()
    try sandbox.copyCase(name)
    let program = try Program(scripted: ["trip", "--size", "900x640"], in: sandbox)
    let cell = try #require(program.run("settle").cells.first)
    let grid = try program.shot()
    let photo = try program.photo(after: "key Return;settle")
    guard expected.shows else {
      for picture in [cell, photo] {
        #expect(picture.status == "failed" && picture.error?.isEmpty == false)
      }
      #expect(
        (20..<140).contains { grid[$0, Int(cell.rect.center.y) + 4].x > 150 }, "no reason is drawn")
      return
    }
    #expect(cell.status == "ready" && photo.status == "ready")
    try expected.check(grid, in: cell.rect)

    let size = try #require(photo.size).map(Double.init)
    let (width, height) = (try #require(expected.width), try #require(expected.height))
    #expect(
      expected.scalable == true
        ? abs(size[0] / size[1] - width / height) < 0.01 : size == [width, height])
    // By then the controls have faded, and the animation is at its first frame again.
    try expected.check(program.shot(after: "wait 3.65"), in: photo.rect)
  }

  @Test(arguments: Backend.allCases) func aTinyPictureHasSquarePixels(backend: Backend) throws {
    let expected = try #require(Expectation.all["sprite.png"])
    let (colours, widest) = (
      try #require(expected.quadrants).map(RGB.init), try #require(expected.edgePx)
    )
    let sandbox = try Sandbox()
    try sandbox.copyCase("sprite.png")
    let program = try Program(scripted: ["trip", "--size", "900x640"], in: sandbox, on: backend)
    func expectSharpEdge(in frame: Rect, after commands: String) throws {
      let shot = try program.shot(after: commands)
      let row = (-30...30).map { shot[frame.center + Point(x: Double($0), y: -30)] }
      #expect(row.count { pixel in colours.allSatisfy { $0.distance(to: pixel) > 2 } } <= widest)
    }
    try expectSharpEdge(in: #require(program.run("settle").cells.first).rect, after: "")
    let frame = try program.photo(after: "key Return;settle").rect
    #expect(frame.width >= 400)
    try expectSharpEdge(in: frame, after: "wait 4")
    try expectSharpEdge(
      in: frame, after: "down 1 350 320;down 2 550 320;move 1 330 290;move 2 570 350;wait 0.5")
  }

  @Test(arguments: ["trip", "trip/a.jpg"]) func aFileRewrittenInPlaceNeverBlanks(subject: String)
    throws
  {
    let sandbox = try Sandbox()
    try sandbox.copyCase("orientation-1.jpg", to: "a.jpg")
    _ = try sandbox.shell("exiftool -q -overwrite_original -n -Orientation=1 trip/a.jpg")
    let program = try Program(scripted: [subject, "--size", "600x400"], in: sandbox)
    let state = try program.run("settle;wait 4")
    let frame = try #require(state.photo ?? state.cells.first).rect
    _ = try sandbox.shell(
      "exiftool -q -P -overwrite_original_in_place -n -Orientation=3 trip/a.jpg")
    try pollUntilTurned(program, frame)
    let again = try Program(scripted: [subject, "--size", "600x400"], in: sandbox)
    #expect(
      try again.shot(after: "settle;wait 4")[frame, 0.25, 0.25].distance(to: [230, 200, 40]) < 9)
  }

  /// From red to yellow, and never through the ground's colour.
  private func pollUntilTurned(_ program: Program, _ frame: Rect) throws {
    for _ in 0..<3000 {
      let found = try program.shot(after: "wait 0.05")[frame, 0.25, 0.25]
      try #require(found.x > 190)
      if found.y > 190 { return }
    }
    Issue.record("It never turned")
  }

  @Test func infoSaysWhenATIFFHasMorePages() throws {
    let sandbox = try Sandbox()
    _ = try sandbox.shell(
      "convert -size 600x600 xc:red xc:blue xc:green trip/pages.tif; vips black 'trip/pyramid.tif[pyramid,tile]' 600 600"
    )
    for (name, row) in [("pages", ["Pages", "First of 3"]), ("pyramid", nil)] {
      let panel = try Program(scripted: ["trip/\(name).tif"], in: sandbox).run(
        "settle;key i;settle"
      ).panel
      #expect(try #require(panel).first { $0[0] == "Pages" } == row)
    }
  }

  @Test(arguments: ["zero-delay.gif", "animated.png"]) func animationPlaysInTimeAndLoops(
    name: String
  ) throws {
    let expected = try #require(Expectation.all[name])
    let (frames, delays) = (try #require(expected.frames), try #require(expected.delaysMs))
    let sandbox = try Sandbox()
    try sandbox.copyCase(name)
    let program = try Program(scripted: ["trip/\(name)", "--size", "600x600"], in: sandbox)
    let frame = try program.photo(after: "settle").rect
    for number in [0, 1, 2, 0, 1] {
      try expected.check(program.shot(after: "wait 0.01"), in: frame, colours: frames[number])
      let late = "wait \(delays[number] / 1000 - 0.02)"
      try expected.check(program.shot(after: late), in: frame, colours: frames[number])
      #expect(try !program.run("wait 0.01").moving)
    }
  }
}
