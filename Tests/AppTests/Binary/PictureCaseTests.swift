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

  @Test func animationPlaysInTimeAndLoops() throws {
    let expected = try #require(Expectation.all["zero-delay.gif"])
    let (frames, delays) = (try #require(expected.frames), try #require(expected.delaysMs))
    let sandbox = try Sandbox()
    try sandbox.copyCase("zero-delay.gif")
    let program = try Program(scripted: ["trip/zero-delay.gif", "--size", "600x600"], in: sandbox)
    let frame = try program.photo(after: "settle").rect
    for number in [0, 1, 2, 0, 1] {
      try expected.check(program.shot(after: "wait 0.01"), in: frame, colours: frames[number])
      let late = "wait \(delays[number] / 1000 - 0.02)"
      try expected.check(program.shot(after: late), in: frame, colours: frames[number])
      #expect(try !program.run("wait 0.01").moving)
    }
  }
}
