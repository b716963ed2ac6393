import Foundation
import Layout
import Testing

/// The two ways of drawing that need no display.
enum Backend: CaseIterable {
  case dummy, offscreenGL

  var driver: String { self == .dummy ? "dummy" : "offscreen" }
  var arguments: [String] { self == .dummy ? [] : ["--renderer", "gpu"] }
}

/// What a script's `state` prints.
struct State: Decodable, Equatable {
  struct Playback: Decodable, Equatable {
    let position: Double
    let duration: Double?
    let playing: Bool
  }

  struct Picture: Decodable, Equatable {
    let index: Int
    let uri: String
    let frame: [Double]
    let status: String
    let error: String?
    let marked: Bool
    let kind: String
    let rating: Int
    let turns: Int
    let companions: [String]
    let radius: Double?
    let size: [Int]?
    let zoom: Double?
    let duration: Double?
    let playback: Playback?
    let original: Bool?

    var rect: Rect { Rect(x: frame[0], y: frame[1], width: frame[2], height: frame[3]) }
    var name: String { String(uri.split(separator: "/").last ?? "") }
  }

  struct Target: Decodable, Equatable {
    let name: String
    let frame: [Double]

    var point: String { "\(frame[0] + frame[2] / 2) \(frame[1] + frame[3] / 2)" }
  }

  let time: Double
  let mode: String
  let moving: Bool
  let renderer: String
  let count: Int
  let columns: Int
  let scroll: Double
  let backdrop: Double
  let message: String?
  let focus: Int
  let muted: Bool
  let question: String?
  let menu: [String]?
  let panel: [[String]]?
  let visible: [Int]?
  let cells: [Picture]
  let photo: Picture?
  let panes: [Picture]?
  let filter: String?
  let buttons: [Target]
  let chips: [Target]?
  let choices: [Target]?
  let title: String
  let window: [Double]
  let slideshow: Bool
  let captions: [String]
  let heading: [String]?
  let asleep: Bool
}

/// The real binary, running.
final class Program {
  /// The test bundle lies beside it.
  static let path = URL(fileURLWithPath: "/proc/self/exe").resolvingSymlinksInPath()
    .deletingLastPathComponent().appendingPathComponent("fluidview").path

  let process = Process()
  private let sandbox: Sandbox
  private let input = Pipe()
  private let output = Pipe()
  private let errors: URL
  private var unread = Data()

  init(
    tool: String = Program.path, _ arguments: [String] = [], in sandbox: Sandbox,
    environment: [String: String] = [:]
  ) throws {
    signal(SIGPIPE, SIG_IGN)
    self.sandbox = sandbox
    errors = sandbox.home.appendingPathComponent("errors-\(UUID())")
    try Data().write(to: errors)
    process.setCommand([tool] + arguments)
    process.environment = sandbox.environment.merging(environment) { $1 }
    process.currentDirectoryURL = sandbox.home
    (process.standardInput, process.standardOutput) = (input, output)
    process.standardError = try FileHandle(forWritingTo: errors)
    try process.run()
  }

  /// Takes its script a line at a time from `run`.
  convenience init(
    scripted arguments: [String], in sandbox: Sandbox, on backend: Backend = .dummy,
    environment: [String: String] = [:]
  )
    throws
  {
    try self.init(
      ["--script", "-"] + backend.arguments + arguments, in: sandbox,
      environment: environment.merging(["SDL_VIDEODRIVER": backend.driver]) { $1 })
  }

  deinit { if process.isRunning { kill(process.processIdentifier, SIGKILL) } }

  func send(_ text: String) throws {
    try input.fileHandleForWriting.write(contentsOf: Data(text.utf8))
  }

  /// Plays commands that are separated by semicolons, and returns the state after them.
  @discardableResult func run(_ commands: String = "") throws -> State {
    try send(commands.replacing(";", with: "\n") + "\nstate\n")
    while !unread.contains(10) {
      let more = output.fileHandleForReading.availableData
      try #require(!more.isEmpty, "It ended, saying: \(errorText)")
      unread += more
    }
    let line = unread.prefix { $0 != 10 }
    unread = Data(unread.dropFirst(line.count + 1))
    return try JSONDecoder().decode(State.self, from: line)
  }

  func photo(after commands: String) throws -> State.Picture { try #require(run(commands).photo) }

  /// Taps the button, chip or row that has this name, and lets all come to rest.
  @discardableResult func tap(_ name: String, sourceLocation: SourceLocation = #_sourceLocation)
    throws -> State
  {
    let state = try run("settle")
    let targets = (state.choices ?? []) + state.buttons + (state.chips ?? [])
    let target = try #require(
      targets.first { $0.name == name }, "\(targets.map(\.name))", sourceLocation: sourceLocation)
    return try run("tap \(target.point);settle")
  }

  func shot(after commands: String = "") throws -> Screenshot {
    try run(commands + ";shot a shot.png")
    return try Screenshot(path: sandbox.home.appendingPathComponent("a shot.png").path)
  }

  /// Gives it real time to notice something, which it does by itself.
  @discardableResult func waitUntil(_ holds: (State) -> Bool) throws -> State {
    for _ in 0..<1500 {
      let state = try run("wait 0")
      if holds(state) { return state }
      usleep(20_000)
    }
    throw XServerError("It never came to the expected state: \(try run())")
  }

  /// Ends its input, and waits for it to end.
  func finish() throws -> (status: Int32, output: String, errors: String) {
    try input.fileHandleForWriting.close()
    let rest = try output.fileHandleForReading.readToEnd() ?? Data()
    while process.isRunning { usleep(2000) }
    return (process.terminationStatus, String(decoding: unread + rest, as: UTF8.self), errorText)
  }

  private var errorText: String { (try? String(contentsOf: errors, encoding: .utf8)) ?? "" }
}

extension Rect {
  /// Its centre, as a script writes it.
  var target: String { "\(center.x) \(center.y)" }
}
