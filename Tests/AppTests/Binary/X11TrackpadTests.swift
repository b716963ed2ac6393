import Foundation
import Testing

/// A trackpad's real XInput2 events in a real window, judged by what is on the screen.
@Suite(.serialized, .enabled(if: TouchScreen.isAvailable)) struct X11TrackpadTests {
  private struct Stage: ScreenStage {
    let screen: TouchScreen
    let sandbox: Sandbox
    let trackpad: InputTestDevice
    let mouse: InputTestDevice

    /// In five columns, the gap above the fourth row is 535.2 to 537.2 points down.
    func expectGrid(scrolledBy points: Int, line: Int = #line) throws {
      try expect((80, 534 - points, 10), (80, 538 - points, 15), line: line)
    }

    func xinput(_ arguments: String) throws {
      _ = try sandbox.shell("xinput \(arguments)", environment: screen.environment)
    }

    /// Gives it the property by which libinput's trackpads are known.
    func driveWithLibinput() throws {
      try xinput("set-prop trackpad --type=int --format=8 'libinput Tapping Enabled' 1")
    }

    /// In ten steps, by the driver's usual 15 pixels to 120 units. The fingers stay down.
    func scroll(x: Double = 0, y: Double = 0) throws {
      for _ in 0..<10 { try trackpad.scroll(x: x * 0.8, y: y * 0.8) }
    }

    /// The fingers stay down.
    func pinch(to scale: Double) throws {
      try trackpad.pinch(.begin, scale: 1)
      for step in 1...10 { try trackpad.pinch(.update, scale: pow(scale, Double(step) / 10)) }
    }

    /// After a rest, so that nothing is flung.
    func lift() throws {
      usleep(300_000)
      try trackpad.scroll()
    }
  }

  private func onStage(
    _ arguments: [String] = ["trip"], scale: Int = 1, _ play: (Stage) throws -> Void
  ) throws {
    let sandbox = try Sandbox(flatPictures: 60)
    let screen = try TouchScreen(
      width: 800 * scale, height: 500 * scale, pointers: [.trackpad, .mouse])
    defer { screen.stop() }
    let program = try Program(
      arguments + ["--size", "800x500", "--scale", "\(scale)"],
      in: sandbox, environment: screen.environment)
    try screen.waitForWindow()
    try play(
      Stage(
        screen: screen, sandbox: sandbox, trackpad: #require(screen.pointers[.trackpad]),
        mouse: #require(screen.pointers[.mouse])))
    program.process.terminate()
    #expect(try program.finish().status == 0)
  }

  @Test func theGridFollowsPixelForPixelAndAWheelStillClicks() throws {
    try onStage { stage in
      try stage.expect((720, 130, 4), (80, 290, 5))
      try stage.driveWithLibinput()
      try stage.scroll(y: 100)
      try stage.expectGrid(scrolledBy: 100)
      try stage.lift()
      try stage.mouse.scroll(y: 120)
      try stage.expectGrid(scrolledBy: 220)
      try stage.xinput(
        "set-prop trackpad --type=int --format=32 'libinput Scrolling Pixel Distance' 30")
      try stage.scroll(y: 50)
      try stage.expectGrid(scrolledBy: 320)
      try stage.lift()
      try stage.screen.xdotool(["click", "4"])
      try stage.expectGrid(scrolledBy: 200)
    }
  }

  @Test func distancesAreScaledAndTurned() throws {
    try onStage(["trip", "--rotate", "180"], scale: 2) { stage in
      try stage.expect((160, 740, 4))
      try stage.driveWithLibinput()
      try stage.scroll(y: -200)
      try stage.expect((1440, 1000 - 2 * 434, 10), (1440, 1000 - 2 * 439, 15))
    }
  }

  @Test(arguments: ["stop", "silence", "unplugging"]) func theRubberBandLetsGo(at end: String)
    throws
  {
    try onStage { stage in
      try stage.expect((720, 130, 4), (80, 290, 5))
      if end != "silence" { try stage.driveWithLibinput() }
      try stage.scroll(y: -400)
      if end != "silence" {
        // Fingers that rest are silent too, and must go on holding.
        usleep(600_000)
        try stage.expect((80, 290, 0))
      }
      if end == "stop" { try stage.trackpad.scroll() }
      if end == "unplugging" { try stage.xinput("disable trackpad") }
      if end == "silence" { usleep(600_000) }
      try stage.expect((720, 130, 4), (80, 290, 5))
    }
  }

  @Test func fingersTurnThePageZoomAndClose() throws {
    try onStage { stage in
      try stage.expect((720, 130, 4), (80, 290, 5))
      try stage.driveWithLibinput()
      try stage.screen.tap(x: 400, y: 290)
      try stage.expect((75, 250, 7), (725, 250, 7), (30, 250, nil))
      try stage.scroll(x: 550)
      try stage.lift()
      try stage.expect((75, 250, 8), (725, 250, 8), (30, 250, nil))
      try stage.pinch(to: 1.1)
      try stage.expect((38, 150, 8), (28, 150, nil))
      usleep(300_000)
      try stage.trackpad.pinch(.end, scale: 1.1)
      try stage.pinch(to: 0.5)
      try stage.expect((400, 250, 8), (225, 250, 8))
      try stage.trackpad.pinch(.end, scale: 0.5, isCancelled: true)
      try stage.expect((75, 250, 8), (725, 250, 8), (60, 150, nil))
      try stage.scroll(y: -250)
      try stage.lift()
      try stage.expect((720, 130, 4), (80, 290, 5))
    }
  }

  @Test func aPinchChangesTheColumns() throws {
    try onStage { stage in
      try stage.expect((720, 130, 4), (80, 290, 5))
      try stage.screen.xdotool(["mousemove", "5", "70"])
      try stage.pinch(to: 0.5)
      usleep(300_000)
      try stage.trackpad.pinch(.end, scale: 0.5)
      try stage.expect((760, 95, 9), (40, 175, 10))
    }
  }

  @Test func scrollingWithControlZooms() throws {
    try onStage(["trip/7.png"]) { stage in
      try stage.expect((75, 250, 7), (30, 150, nil))
      try stage.screen.xdotool(["keydown", "ctrl"])
      try stage.scroll(y: -200)
      try stage.expect((5, 150, 7), (795, 150, 7), (400, 150, 7))
    }
  }
}
