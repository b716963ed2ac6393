import Foundation
import Testing

/// The real binary, as pyatspi sees it. The checks are in Tests/Desktop/screen_reader.py.
@Suite(.serialized) struct ScreenReaderTests {
  private func run(_ check: String, with environment: [String: String]) throws {
    let sandbox = try Sandbox(flatPictures: 30)
    let bus = try PrivateBus(in: sandbox)
    let script = try bus.start(
      "screen_reader.py", [check, Program.path], in: sandbox, with: environment)
    let (status, output, errors) = try script.finish()
    #expect(status == 0 && output == "passed\n", "\(errors)")
    #expect(!errors.contains("(fluidview:"), "GLib complained")
    #expect(!bus.wasAskedToStartAService)
  }

  @Test(arguments: ["open_and_mark", "menu_and_search", "switched_on_later", "turned_extents"])
  func withNoDisplay(check: String) throws {
    try run(check, with: ["SDL_VIDEODRIVER": "dummy"])
  }

  @Test(.enabled(if: TouchScreen.isAvailable)) func realKeysReachTheReaderAndMoveTheFocus() throws {
    let screen = try TouchScreen(width: 1000, height: 700)
    defer { screen.stop() }
    try run("real_keys", with: screen.environment)
  }
}
