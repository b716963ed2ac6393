import Foundation
import Testing

@testable import App

/// The size and title that a real window gets on X11.
@Suite(.serialized, .enabled(if: TouchScreen.isAvailable)) struct X11WindowTests {
  @Test func theScaleFollowsTheUsersSettings() throws {
    let sandbox = try Sandbox(flatPictures: 1)
    let screen = try TouchScreen(width: 1000, height: 800)
    defer { screen.stop() }
    func width(_ variables: [String: String] = [:], _ arguments: [String] = []) throws -> String {
      let plain = ["GDK_SCALE": "", "GDK_DPI_SCALE": ""].merging(screen.environment) { $1 }
      let program = try Program(
        ["trip", "--size", "400x300"] + arguments, in: sandbox,
        environment: plain.merging(variables) { $1 })
      let window = try screen.waitForWindow()
      let lines = try screen.xdotool(["getwindowgeometry", "--shell", window])
      program.process.terminate()
      _ = try program.finish()
      return try String(#require(lines.firstMatch(of: /WIDTH=(\d+)/)).1)
    }
    func shell(_ script: String) throws {
      _ = try sandbox.shell(script, environment: screen.environment)
    }

    try shell("xrandr --dpi 200")
    #expect(try width() == "400")
    try shell("printf 'Xcursor.size: 48\\nXft.dpi: 144\\n' | xrdb -nocpp -merge")
    #expect(try width() == "600")
    #expect(try width(["GDK_SCALE": "2"]) == "800")
    #expect(try width(["GDK_SCALE": "2"], ["--scale", "1"]) == "400")

    try shell(
      """
      printf '%s\\n' 'A/Colour (1, 2, 3)' 'A/Theme "Dark one"' 'Gdk/WindowScalingFactor 2' >settings
      """)
    let manager = try Program(
      tool: "xsettingsd", ["-c", "settings"], in: sandbox, environment: screen.environment)
    defer { manager.process.terminate() }
    _ = try screen.wait(for: "the settings") {
      try? sandbox.shell("dump_xsettings 2>&1 || true", environment: screen.environment).firstRange(
        of: "Gdk/")
    }
    #expect(try width() == "800")
  }

  @Test(arguments: ["C", "C.UTF-8", "xx_XX.KOI8-R"]) func theTitleIsInUTF8(locale: String) throws {
    let sandbox = try Sandbox(flatPictures: 1)
    let screen = try TouchScreen(width: 800, height: 500)
    defer { screen.stop() }
    let start = #"name=$(printf 'Été\n日本 \351'); mv trip "$name"; exec "$0" "$name""#
    let program = try Program(
      tool: "sh", ["-c", start, Program.path], in: sandbox,
      environment: screen.environment.merging(["LC_ALL": locale]) { $1 })
    defer { program.process.terminate() }
    let command = "LC_ALL=C.UTF-8 xprop -id \(try screen.waitForWindow()) _NET_WM_NAME WM_NAME"
    let expected = ["_NET_WM_NAME", "WM_NAME"].map {
      "\($0)(UTF8_STRING) = \"Été 日本 \u{FFFD} – Fluidview\"\n"
    }
    _ = try screen.wait(for: "the title") {
      try sandbox.shell(command, environment: screen.environment) == expected.joined() ? true : nil
    }
  }
}

struct X11ScaleTests {
  @Test(
    arguments: [
      // Nothing set, a measured figure, and ones that make no sense.
      ("", nil, false, 1), ("98", nil, false, 1), ("72", nil, false, 1), ("nan", nil, false, 1),
      ("1e9", nil, false, 1), ("120.5", "0", false, 1.25),
      // GNOME, then KDE at 150, 200 and 250%.
      ("192", nil, false, 2), ("144", "1", true, 1.5), ("192", "2", true, 2),
      ("240", "2", true, 2.5),
      // A user's own variables.
      ("192", "1", false, 1), ("192", "2", false, 2), ("96", "2", true, 2),
    ] as [(String, String?, Bool, Double)])
  func nothingIsScaledTwice(dpi: String, gdkScale: String?, hasText: Bool, expected: Double) {
    let scale = X11Scale(resources: Array("Xft.dpix:\t500\nXft.dpi:\t\(dpi)\n".utf8), settings: [])
    #expect(scale.factor(gdkScale: gdkScale, hasGDKTextScale: hasText) == expected)
  }

  @Test func settingsAreReadInEitherByteOrderAndOnlyWhenWhole() {
    let name = Array("Gdk/WindowScalingFactor".utf8) + [0]
    let big: [UInt8] = [1, 0, 0, 0, 0, 0, 0, 9, 0, 0, 0, 1, 0, 0, 0, 23] + name
    let little: [UInt8] = [0, 0, 0, 0, 9, 0, 0, 0, 1, 0, 0, 0, 0, 0, 23, 0] + name
    for settings in [big + [0, 0, 0, 9, 0, 0, 0, 3], little + [9, 0, 0, 0, 3, 0, 0, 0]] {
      #expect(X11Scale(resources: [], settings: settings).windowScale == 3)
      for count in settings.indices {
        #expect(X11Scale(resources: [], settings: Array(settings[..<count])).windowScale == nil)
      }
    }
  }

  @Test func aTitleIsOneLineOfBoundedLength() {
    #expect(Window.title("a\0b\nc") == "a b c – Fluidview")
    #expect(Window.title("e" + String(repeating: "\u{301}", count: 9000)).utf8.count < 1100)
  }
}
