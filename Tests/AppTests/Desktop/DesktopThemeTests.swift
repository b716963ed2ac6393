import Foundation
import Testing

/// The ground of a real window, under a stand-in for the settings portal.
@Suite(.serialized, .enabled(if: TouchScreen.isAvailable)) struct DesktopThemeTests {
  private static let dark: RGB = [10, 10, 12]
  private static let light: RGB = [255, 255, 255]

  private struct Stage {
    let sandbox: Sandbox
    let bus: PrivateBus
    let screen: TouchScreen

    init() throws {
      sandbox = try Sandbox(flatPictures: 1)
      bus = try PrivateBus(in: sandbox)
      screen = try TouchScreen(width: 800, height: 500)
    }

    /// Each line that it is sent is a new setting.
    func portal(_ setting: String) throws -> Program {
      let portal = try bus.start("portal.py", [setting], in: sandbox)
      try portal.awaitOutput()
      return portal
    }

    func launch(_ arguments: [String] = []) throws -> Program {
      try Program(
        ["trip", "--size", "800x500", "--scale", "1"] + arguments, in: sandbox,
        environment: bus.environment.merging(screen.environment) {
          $1
        })
    }

    /// Beside the one picture, once that has been drawn.
    func expectGround(_ colour: RGB) throws {
      try screen.waitForScreen {
        $0.rgb(x: 80, y: 130).distance(to: Sandbox.colour(of: 0)) <= 3
          && $0.rgb(x: 600, y: 400) == colour
      }
    }
  }

  private func onStage(_ play: (Stage) throws -> Void) throws {
    let stage = try Stage()
    defer { stage.screen.stop() }
    try play(stage)
    #expect(!stage.bus.wasAskedToStartAService)
  }

  private func quit(_ programs: Program...) throws {
    for program in programs {
      program.process.terminate()
      _ = try program.finish()
    }
  }

  @Test func itFollowsTheSettingAndItsChanges() throws {
    try onStage { stage in
      let (portal, program) = (try stage.portal("2"), try stage.launch())
      try stage.expectGround(Self.light)
      for (setting, ground) in [(1, Self.dark), (0, Self.light)] {
        try portal.send("\(setting)\n")
        try stage.expectGround(ground)
      }
      try quit(program, portal)
    }
  }

  @Test func itIsDarkUntilAPortalStarts() throws {
    try onStage { stage in
      let program = try stage.launch()
      try stage.expectGround(Self.dark)
      let portal = try stage.portal("0")
      try stage.expectGround(Self.light)
      try quit(program, portal)
    }
  }

  @Test func itStartsThoughThePortalHangs() throws {
    try onStage { stage in
      let (portal, program) = (try stage.portal("hang"), try stage.launch())
      try stage.expectGround(Self.dark)
      try portal.send("2\n")
      try stage.expectGround(Self.light)
      try quit(program, portal)
    }
  }

  @Test(arguments: [["--theme", "dark"], ["--kiosk"], ["--script", "-"]])
  func thePortalIsNotAsked(arguments: [String]) throws {
    try onStage { stage in
      let (portal, program) = (try stage.portal("2"), try stage.launch(arguments))
      try stage.expectGround(Self.dark)
      try quit(program)
      #expect(try portal.finish().output == "reads: 0\n")
    }
  }
}
