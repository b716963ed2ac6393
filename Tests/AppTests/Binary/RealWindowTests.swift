import Foundation
import Testing

/// Real XInput2 touches, clicks and keys in a real window, judged by what is on the screen.
@Suite(.serialized, .enabled(if: TouchScreen.isAvailable)) struct RealWindowTests {
  private struct Stage: ScreenStage {
    let screen: TouchScreen
    let program: Program

    /// The last picture of the first row and the first of the second, in five columns.
    func expectTopOfGrid(line: Int = #line) throws {
      try expect((720, 130, 4), (80, 290, 5), line: line)
    }
  }

  private func onStage(renderer: String = "auto", _ play: (Stage) throws -> Void) throws {
    let sandbox = try Sandbox(flatPictures: 30)
    let screen = try TouchScreen(width: 800, height: 500)
    defer { screen.stop() }
    let program = try Program(
      ["trip", "--size", "800x500", "--scale", "1", "--renderer", renderer], in: sandbox,
      environment: screen.environment)
    let stage = Stage(screen: screen, program: program)
    try screen.waitForWindow()
    try stage.expectTopOfGrid()
    try play(stage)
    program.process.terminate()
    #expect(try program.finish().status == 0)
  }

  @Test(arguments: ["software", "gpu"]) func touchesOpenPageZoomAndDismiss(renderer: String) throws
  {
    try onStage(renderer: renderer) { stage in
      try stage.screen.tap(x: 400, y: 290)
      try stage.expect((75, 250, 7), (725, 250, 7), (30, 250, nil))
      try stage.screen.drag(from: [700, 250], to: [150, 250], seconds: 0.3)
      try stage.expect((75, 250, 8), (725, 250, 8), (30, 250, nil))
      try stage.screen.pinch(center: [400, 250], fromGap: 100, toGap: 300, seconds: 0.3)
      try stage.expect((5, 250, 8), (795, 250, 8))
      try stage.screen.pinch(center: [400, 250], fromGap: 500, toGap: 100, seconds: 0.3)
      try stage.expect((75, 250, 8), (60, 250, nil), (740, 250, nil))
      try stage.screen.drag(from: [400, 150], to: [420, 400], seconds: 0.3)
      try stage.expectTopOfGrid()
    }
  }

  @Test func flingCoastsAndPinchChangesColumns() throws {
    try onStage { stage in
      // The finger goes 480 px in all, so only inertia can take the grid the whole 516 to its end.
      // One flick would do, but a busy machine can stall it into a pause.
      for _ in 0..<6 {
        try stage.screen.drag(from: [400, 400], to: [400, 320], seconds: 0.04)
        usleep(500_000)
      }
      try stage.expect((720, 345, 29), (720, 495, 29))
      try stage.screen.pinch(center: [400, 250], fromGap: 400, toGap: 200, seconds: 0.3)
      try stage.expect((760, 95, 9), (40, 175, 10))
    }
  }

  @Test(arguments: ["software", "gpu"]) func aVideoPlaysToItsEndOnTheRealClock(renderer: String)
    throws
  {
    let sandbox = try Sandbox()
    try sandbox.copyFromRoll("turned.mp4")
    let screen = try TouchScreen(width: 800, height: 500)
    defer { screen.stop() }
    let program = try Program(
      ["trip/turned.mp4", "--size", "800x500", "--scale", "1", "--renderer", renderer], in: sandbox,
      environment: screen.environment.merging([
        "SDL_AUDIODRIVER": "dummy"
      ]) { $1 })
    try screen.waitForWindow()
    try screen.waitForScreen { $0.rgb(x: 300, y: 180).distance(to: Sandbox.quadrants[3]) <= 5 }
    program.process.terminate()
    #expect(try program.finish().status == 0)
  }

  @Test func theLibraryComesBackAsItWasLeft() throws {
    let sandbox = try Sandbox(flatPictures: 30)
    let screen = try TouchScreen(width: 800, height: 500)
    defer { screen.stop() }
    func visit(_ play: (Stage) throws -> Void) throws {
      let program = try Program(
        ["-l", "trip", "--sort", "name", "--size", "800x500", "--scale", "1"], in: sandbox,
        environment: screen.environment)
      try screen.waitForWindow()
      try play(Stage(screen: screen, program: program))
      program.process.terminate()
      #expect(try program.finish().status == 0)
    }
    // Four columns, three notches down: the third row is then at 97 to 295.
    func expectPlace(_ stage: Stage) throws {
      try stage.expect((100, 102, 8), (100, 92, 4), (700, 290, 11))
    }
    try visit { stage in
      try stage.expectTopOfGrid()
      try screen.xdotool([
        "mousemove", "400", "300", "windowfocus", screen.waitForWindow(), "key", "equal",
      ])
      try stage.expect((797, 250, 3), (3, 262, 4))
      try screen.xdotool(["key", "o", "Escape", "click", "--repeat", "3", "5"])
      try expectPlace(stage)
    }
    try visit(expectPlace)
  }

  @Test func mouseAndKeysWork() throws {
    try onStage { stage in
      try stage.screen.xdotool(["mousemove", "240", "130", "click", "1"])
      try stage.expect((75, 250, 1), (725, 250, 1))
      try stage.screen.xdotool(["windowfocus", stage.screen.waitForWindow(), "key", "Right"])
      try stage.expect((75, 250, 2), (725, 250, 2))
      try stage.screen.xdotool(["key", "Escape"])
      try stage.expectTopOfGrid()
      try stage.screen.xdotool(["click", "--repeat", "8", "5"])
      try stage.expect((720, 345, 29), (720, 495, 29))
    }
  }

  @Test func copyingOffersTheFileAndItsPath() throws {
    let sandbox = try Sandbox()
    try sandbox.paint("é 1.png") { _, _ in [9, 9, 9] }
    let screen = try TouchScreen(width: 800, height: 500)
    defer { screen.stop() }
    let program = try Program(
      ["trip", "--script", "-"], in: sandbox, environment: screen.environment)
    #expect(try program.run("key ctrl+c").message == "Copied the file and its path")
    let pasted = try ["text/uri-list", "UTF8_STRING"].map {
      try sandbox.shell("xclip -o -selection clipboard -t \($0)", environment: screen.environment)
    }
    #expect(pasted == ["file://\(sandbox.path("%C3%A9%201.png"))\r\n", sandbox.path("é 1.png")])
  }
}
