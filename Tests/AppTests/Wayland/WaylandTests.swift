import Foundation
import Layout
import Testing

/// The real binary under headless Weston. Here are the tests of its pixels.
@Suite(.serialized, .enabled(if: Weston.isAvailable)) struct WaylandTests {
  /// A picture that fills the window at scale 2, and that any resampling would turn grey.
  private func chequers(width: Int = 1600, height: Int = 1000) throws -> Sandbox {
    let sandbox = try Sandbox()
    try sandbox.paint("fine.png", width: width, height: height) { x, y in
      RGB(repeating: (x + y) % 2 * 255)
    }
    return sandbox
  }

  /// Whether the pixels around this one are black and white by turns.
  private func isSharp(_ shot: Screenshot, x: Int, y: Int) -> Bool {
    let first = shot[x, y].x / 255
    return (0..<1600).allSatisfy {
      shot[x + $0 % 40, y + $0 / 40] == RGB(repeating: (first + $0 % 40 + $0 / 40) % 2 * 255)
    }
  }

  private func waitForScreen(
    _ stage: WaylandStage, line: Int = #line, where holds: (Screenshot) -> Bool
  ) throws {
    try stage.weston.wait(for: "line \(line)") { try holds(stage.weston.screenshot()) }
  }

  @Test(arguments: [false, true]) func scaleTwoIsSharpWithNoGraphicsDriver(isTurned: Bool) throws {
    let sandbox = try isTurned ? chequers(width: 1000, height: 1600) : chequers()
    let options = ["trip/fine.png", "--rotate", isTurned ? "90" : "0"]
    try WaylandStage.run(options, scale: 2, in: sandbox) { stage in
      try waitForScreen(stage) { isSharp($0, x: 500, y: 400) && isSharp($0, x: 1200, y: 800) }
      let maps = try sandbox.shell("cat /proc/\(stage.program.process.processIdentifier)/maps")
      #expect(maps.contains("libwayland-client") && !maps.contains("libEGL"))
    }
  }

  @Test func theScaleFollowsTheWindowFromScreenToScreen() throws {
    try WaylandStage.run(["trip/fine.png"], scale: 1, in: chequers()) { stage in
      func isGrey(_ shot: Screenshot) -> Bool {
        [50, 440, 830].allSatisfy { (100...200).contains(shot[$0, 300].x) }
      }
      try waitForScreen(stage, where: isGrey)
      try stage.play("screen sharp")
      try waitForScreen(stage) { $0.width > Weston.size.width }
      try stage.play("place \(Weston.size.width + 40) 70")
      try waitForScreen(stage) { isSharp($0, x: 1400, y: 400) && isSharp($0, x: 2100, y: 800) }
      try stage.play("place 40 70")
      try waitForScreen(stage, where: isGrey)
    }
  }

  @Test func aScriptHasItsOwnInputAndItsShotIsWhatIsShown() throws {
    try WaylandStage.run(["trip", "--script", "-"], scale: 2, in: Sandbox(flatPictures: 30)) {
      stage in
      #expect(try stage.program.run("settle;wheel 0 -1;settle").scroll == 120)
      #expect(try stage.program.run("tap 400 170;settle").photo?.index == 7)
      let shot = try stage.program.shot(after: "resize 700 400;settle")
      #expect(shot.width == 1400 && shot.height == 800)
      try waitForScreen(stage) { screen in
        stride(from: 0, to: 1400 * 800, by: 37).allSatisfy {
          screen[80 + $0 % 1400, 140 + $0 / 1400] == shot[$0 % 1400, $0 / 1400]
        }
      }
    }
  }

  @Test func fullscreenFillsTheScreenAndComesBack() throws {
    try WaylandStage.grid(scale: 2) { stage in
      let f11 = "key 87 1;key 87 0"
      try stage.play(f11)
      try stage.expectWindow { $0 == Rect(x: 0, y: 0, width: 900, height: 640) }
      try waitForScreen(stage) { $0[2, 200] == Sandbox.colour(of: 0) }
      try stage.play(f11)
      try stage.expectWindow { $0?.size == Size(width: 800, height: 500) }
    }
  }
}
