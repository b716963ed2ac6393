import Foundation
import Testing

/// Real keys, by their places on the keyboard, under the layouts that `setxkbmap` gives them.
@Suite(.serialized, .enabled(if: TouchScreen.isAvailable)) struct KeyboardLayoutTests {
  /// X11's keycodes, of which 50 is shift, 37 ctrl and 108 AltGr.
  struct Layout: CustomTestStringConvertible {
    let testDescription: String
    let plus: [Int], minus: [Int], question: [Int], slash: [Int], bracket: [Int]
    var m = 58
    var z = 52
    var q = 24
    /// What the key that is A in the US types.
    var letter = "a"
  }

  static let layouts = [
    Layout(
      testDescription: "us", plus: [50, 21], minus: [20], question: [50, 61], slash: [61],
      bracket: [35]),
    Layout(
      testDescription: "ru", plus: [50, 21], minus: [20], question: [50, 16], slash: [50, 51],
      bracket: [35], letter: "ф"),
    Layout(
      testDescription: "gr", plus: [50, 21], minus: [20], question: [50, 61], slash: [61],
      bracket: [35], letter: "α"),
    Layout(
      testDescription: "fr", plus: [50, 21], minus: [15], question: [50, 58], slash: [50, 60],
      bracket: [108, 20], m: 47, z: 25, q: 38, letter: "q"),
    Layout(
      testDescription: "ch", plus: [50, 10], minus: [61], question: [50, 20], slash: [50, 16],
      bracket: [108, 35], z: 29),
    Layout(
      testDescription: "cz", plus: [10], minus: [61], question: [50, 59], slash: [50, 34],
      bracket: [108, 42], z: 29),
    Layout(
      testDescription: "se", plus: [20], minus: [61], question: [50, 20], slash: [50, 16],
      bracket: [108, 18]),
  ]

  @Test(arguments: layouts) func everyKeyDoesWhatItShows(layout: Layout) throws {
    let sandbox = try Sandbox(flatPictures: 30)
    let screen = try TouchScreen(width: 800, height: 500)
    defer { screen.stop() }
    let display = screen.environment.merging(["LC_ALL": "C.UTF-8"]) {
      $1
    }
    // The keyboard that xdotool types on takes the layout only once it has been used.
    try screen.xdotool(["key", "Shift_L"])
    _ = try sandbox.shell("setxkbmap -rules evdev \(layout.testDescription)", environment: display)
    try Data("[keys]\nalt+Right=last".utf8).write(to: sandbox.home.appendingPathComponent("config"))
    let program = try Program(
      ["trip", "--size", "800x500", "--script", "-", "--config", "config"], in: sandbox,
      environment: display)
    try screen.xdotool(["windowfocus", "--sync", screen.waitForWindow()])
    let columns = try program.run("settle").columns
    func press(_ codes: [Int], until holds: (State) -> Bool) throws {
      // Without the zero, xdotool would take a small code for a digit.
      try screen.xdotool(
        codes.flatMap { ["keydown", "0\($0)"] } + codes.reversed().flatMap { ["keyup", "0\($0)"] })
      try program.waitUntil(holds)
    }
    let escape = [9]

    try press(layout.plus) { $0.columns == columns - 1 }
    try press(layout.minus) { $0.columns == columns }
    // Twice, since sdl2-compat stops all text after a search.
    for _ in 0..<2 {
      try press(layout.question) { $0.panel != nil }
      #expect(try program.run("settle").columns == columns)
      try press(escape) { $0.panel == nil }
      try press(layout.slash) { $0.filter == "" }
      try press([38]) { $0.filter == layout.letter }
      try press(escape) { $0.filter == nil && $0.count == 30 }
    }
    try program.run("settle;key Home")
    try press([layout.m]) { $0.cells.first?.marked == true }
    try press(layout.bracket) { $0.cells.first?.turns == 1 }
    if ["us", "ru", "se"].contains(layout.testDescription) {
      try press([37, 10]) { $0.cells.first?.rating == 1 }
      try press([37, 19]) { $0.cells.first?.rating == 0 }
    }
    // Keys that pile up while the program is held still all reach the search.
    kill(program.process.processIdentifier, SIGSTOP)
    let keys =
      layout.slash.map { ["keydown", "0\($0)"] } + layout.slash.map { ["keyup", "0\($0)"] }
    try screen.xdotool(Array(keys.joined()) + ["key", "--delay", "20", "038", "038"])
    kill(program.process.processIdentifier, SIGCONT)
    try program.waitUntil { $0.filter == layout.letter + layout.letter }
    try press(escape) { $0.filter == nil && $0.count == 30 }
    try program.run("settle;key Home")
    try press([119]) { $0.count == 29 }
    try press([37, layout.z]) { $0.count == 30 }
    try press([64, 114]) { $0.focus == 29 }
    try screen.xdotool(["key", "\(layout.q)"])
    for _ in 0..<1500 where program.process.isRunning { usleep(20_000) }
    #expect(!program.process.isRunning)
  }
}
