import Foundation

/// A headless X screen that takes real XInput2 touches. Positions are screen pixels.
///
///     let screen = try TouchScreen(width: 800, height: 600)
///     defer { screen.stop() }
///     let program = try Program(["trip"], in: sandbox, environment: screen.environment)
///     try screen.waitForWindow()
///     try screen.tap(x: 100, y: 120)
///     let shot = try screen.waitForScreen { $0.rgb(x: 400, y: 300) == [255, 0, 0] }
final class TouchScreen {
  typealias Point = SIMD2<Double>

  /// Whether the X server, its two drivers and the tools are installed. Any user can run them.
  static let isAvailable =
    ([HeadlessXServer.executable, xdotoolPath, xwdPath] + HeadlessXServer.drivers)
    .allSatisfy(FileManager.default.fileExists(atPath:))

  private static let xdotoolPath = "/usr/bin/xdotool"
  private static let xwdPath = "/usr/bin/xwd"
  /// A touchscreen reports about 125 times a second.
  private static let secondsPerReport = 0.008
  private static let tapSeconds = 0.04

  let width: Int
  let height: Int
  /// What a client needs to find it.
  let environment: [String: String]
  /// The other devices that were asked for.
  let pointers: [HeadlessXServer.Device: InputTestDevice]
  private let server: HeadlessXServer
  private let device: InputTestDevice
  private var fingers: [Int: Point] = [:]

  init(width: Int = 1280, height: Int = 800, pointers: [HeadlessXServer.Device] = []) throws {
    self.width = width
    self.height = height
    let server = try HeadlessXServer(
      width: width, height: height, devices: [.touchscreen] + pointers)
    self.server = server
    device = try server.connect(to: .touchscreen)
    self.pointers = try Dictionary(
      uniqueKeysWithValues: pointers.map { ($0, try server.connect(to: $0)) })
    environment = ["DISPLAY": try server.waitForDisplay()]
  }

  func stop() { server.stop() }

  func down(_ finger: Int, x: Double, y: Double) throws { try report(.begin, finger, [x, y]) }

  func move(_ finger: Int, x: Double, y: Double) throws { try report(.update, finger, [x, y]) }

  func up(_ finger: Int) throws {
    guard let point = fingers[finger] else { throw XServerError("Finger \(finger) isn't down") }
    try report(.end, finger, point)
  }

  func tap(x: Double, y: Double) throws {
    try down(1, x: x, y: y)
    Thread.sleep(forTimeInterval: Self.tapSeconds)
    try up(1)
  }

  /// One finger at constant speed, lifted while moving.
  func drag(from start: Point, to end: Point, seconds: Double) throws {
    try stroke([(start, end)], seconds: seconds)
  }

  /// Two fingers side by side around `center`, then lifted.
  func pinch(center: Point, fromGap: Double, toGap: Double, seconds: Double) throws {
    let paths = [Point(-0.5, 0), Point(0.5, 0)].map { (center + $0 * fromGap, center + $0 * toGap) }
    try stroke(paths, seconds: seconds)
  }

  /// Waits until a program shows a window, and gives its X identifier.
  @discardableResult func waitForWindow() throws -> String {
    try server.wait(for: "a window") {
      let found = try? xdotool(["search", "--onlyvisible", "--class", "."])
      return found?.split(separator: "\n").first.map(String.init)
    }
  }

  func screenshot() throws -> XWindowDump {
    try XWindowDump(bytes: Array(try run(Self.xwdPath, ["-root", "-silent"])))
  }

  /// Takes screenshots until one passes the check. Throws if none does in time.
  @discardableResult
  func waitForScreen(where check: (XWindowDump) -> Bool) throws -> XWindowDump {
    try server.wait(for: "the screen to change") {
      let shot = try screenshot()
      return check(shot) ? shot : nil
    }
  }

  /// Polls until `attempt` gives a value. Throws if none comes in time.
  func wait<Value>(for subject: String, attempt: () throws -> Value?) throws -> Value {
    try server.wait(for: subject, attempt: attempt)
  }

  /// For keys, the mouse and moving windows. Gives what it printed.
  @discardableResult func xdotool(_ arguments: [String]) throws -> String {
    String(decoding: try run(Self.xdotoolPath, arguments), as: UTF8.self)
  }

  private func report(_ phase: InputTestDevice.Phase, _ finger: Int, _ point: Point) throws {
    try device.touch(phase, finger: finger, x: point.x / Double(width), y: point.y / Double(height))
    fingers[finger] = phase == .end ? nil : point
  }

  private func stroke(_ paths: [(start: Point, end: Point)], seconds: Double) throws {
    for (finger, path) in zip(1..., paths) { try report(.begin, finger, path.start) }
    let startTime = Date()
    let stepCount = max(1, Int((seconds / Self.secondsPerReport).rounded()))
    for step in 1...stepCount {
      let progress = Double(step) / Double(stepCount)
      Thread.sleep(until: startTime + progress * seconds)
      for (finger, path) in zip(1..., paths) {
        try report(.update, finger, path.start + (path.end - path.start) * progress)
      }
    }
    for finger in 1...paths.count { try up(finger) }
  }

  private func run(_ tool: String, _ arguments: [String]) throws -> Data {
    let process = Process()
    let output = Pipe()
    process.executableURL = URL(fileURLWithPath: tool)
    process.arguments = arguments
    process.environment = ProcessInfo.processInfo.environment.merging(environment) { $1 }
    process.standardInput = FileHandle.nullDevice
    process.standardOutput = output
    try process.run()
    let data = try output.fileHandleForReading.readToEnd() ?? Data()
    process.waitUntilExit()
    guard process.terminationStatus == 0 else {
      throw XServerError("\(tool) \(arguments) ended with status \(process.terminationStatus)")
    }
    return data
  }
}
