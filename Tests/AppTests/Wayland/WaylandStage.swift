import Foundation
import Layout
import Testing

/// The real binary in a window of 800x500 under Weston. Places are from the window's top left, in
/// the desktop's units.
struct WaylandStage {
  /// Of the window, on the screen.
  static let origin = Point(x: 40, y: 70)

  let sandbox: Sandbox
  let weston: Weston
  let program: Program
  let scale: Int

  /// Plays in a grid of 30 flat pictures, in five columns.
  static func grid(scale: Int = 1, _ options: [String] = [], _ play: (Self) throws -> Void) throws {
    try run(["trip"] + options, scale: scale, in: Sandbox(flatPictures: 30)) { stage in
      try stage.expectTopOfGrid()
      try play(stage)
    }
  }

  /// The program has to end well, and with nothing to say.
  static func run(
    _ arguments: [String], scale: Int, in sandbox: Sandbox, _ play: (Self) throws -> Void
  ) throws {
    let weston = try Weston(scale: scale, in: sandbox)
    let program = try Program(
      ["--size", "800x500", "--renderer", "software"] + arguments, in: sandbox,
      environment: weston.environment.merging(["LIBDECOR_PLUGIN_DIR": cairoPlugin(in: sandbox)]) {
        $1
      })
    try weston.wait(for: "a window") { try weston.window() != nil }
    try weston.play("place \(origin.x) \(origin.y)")
    // Until its shell has started, Weston covers the screen in black, which takes all input.
    try weston.wait(for: "the desktop") { try weston.screenshot()[2, 2] != RGB.zero }
    try play(Self(sandbox: sandbox, weston: weston, program: program, scale: scale))
    if program.process.isRunning { program.process.terminate() }
    let ending = try withExtendedLifetime(weston) { try program.finish() }
    #expect(ending.status == 0, "\(ending.errors)")
  }

  /// A folder with that one alone, as libdecor would prefer any other for its title bar.
  private static func cairoPlugin(in sandbox: Sandbox) throws -> String {
    _ = try sandbox.shell(
      #"mkdir plugins && ln -s "$(pkg-config --variable=libdir libdecor-0)"/libdecor/*/*cairo.so plugins"#
    )
    return sandbox.home.path + "/plugins"
  }

  // MARK: Input

  /// libdecor's shadow takes the window's input until the frame that follows its activation, and a
  /// script draws only when asked or idle.
  func settleScript() throws {
    _ = try program.shot(after: "settle")
    _ = try weston.screenshot()
  }

  func play(_ lines: String) throws { try weston.play(lines) }

  /// The module's `down` and `move`.
  func finger(_ command: String, _ finger: Int = 0, _ x: Double, _ y: Double) throws {
    try play("\(command) \(finger) \(Self.origin.x + x) \(Self.origin.y + y)")
  }

  func tap(_ x: Double, _ y: Double) throws {
    try finger("down", 0, x, y)
    try play("up 0")
  }

  /// Puts a finger on each path, and moves them all to their ends, where they stay down.
  func hold(_ paths: (from: SIMD2<Double>, to: SIMD2<Double>)...) throws {
    for step in 0...20 {
      for (number, path) in paths.enumerated() {
        let place = path.from + (path.to - path.from) * Double(step) / 20
        try finger(step == 0 ? "down" : "move", number, place.x, place.y)
      }
      usleep(8000)
    }
  }

  func point(_ x: Double, _ y: Double) throws {
    try play("point \(Self.origin.x + x) \(Self.origin.y + y)")
  }

  /// Two fingers on the trackpad, which stay down. The view goes right and down.
  func scroll(_ dx: Double, _ dy: Double) throws {
    for _ in 1...20 {
      try play("scroll \(dx / 20) \(dy / 20)")
      usleep(8000)
    }
  }

  /// Two fingers on the trackpad, which stay down.
  func pinch(to spread: Double, degrees: Double = 0, by shift: SIMD2<Double> = .zero) throws {
    try play("pinch begin 2")
    for step in 1...20 {
      let sofar = pow(spread, Double(step) / 20)
      try play("pinch update \(shift.x / 20) \(shift.y / 20) \(sofar) \(degrees / 20)")
      usleep(8000)
    }
  }

  // MARK: The screen

  func colour(in shot: Screenshot, _ x: Double, _ y: Double) -> RGB {
    shot[(Self.origin + Point(x: x, y: y)) * Double(scale)]
  }

  /// Waits until each point shows a picture's colour, or black for nil.
  func expect(_ points: (x: Double, y: Double, picture: Int?)..., line: Int = #line) throws {
    var found: [RGB] = []
    try weston.wait(for: "line \(line), which found \(found)") {
      let shot = try weston.screenshot()
      found = points.map { colour(in: shot, $0.x, $0.y) }
      let wanted = points.map { $0.picture.map(Sandbox.colour) ?? .zero }
      return zip(found, wanted).allSatisfy { $0.distance(to: $1) <= 3 }
    }
  }

  /// The second row begins at 215.4. Waits until it is higher by `distance`, to within 2.
  func expectGrid(scrolledBy distance: Double, line: Int = #line) throws {
    try expect(
      (400, 210 - distance, 2), (400, 212 - distance, 2), (400, 217 - distance, 7), line: line)
  }

  func expectTopOfGrid(line: Int = #line) throws {
    try expect((720, 130, 4), (80, 212, 0), (80, 217, 5), line: line)
  }

  /// The picture fits the viewer.
  func expectOpen(_ picture: Int, line: Int = #line) throws {
    try expect((70, 250, picture), (730, 250, picture), (63, 250, nil), (737, 250, nil), line: line)
  }

  func expectWindow(line: Int = #line, where holds: (Rect?) -> Bool) throws {
    var found: Rect?
    try weston.wait(for: "line \(line), which found \(String(describing: found))") {
      found = try weston.window()
      return holds(found)
    }
  }
}
