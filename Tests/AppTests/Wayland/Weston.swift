import Foundation
import Layout
import Testing

struct WestonError: Error, CustomStringConvertible {
  let description: String
}

/// A Weston with a screen in memory, and the module in Tests/Weston, which plays its input.
final class Weston {
  static let isAvailable =
    FileManager.default.fileExists(atPath: "/usr/bin/weston")
    && (10...14).contains { FileManager.default.fileExists(atPath: "/usr/include/libweston-\($0)") }
  /// Of each screen, in the desktop's units.
  static let size = (width: 900, height: 640)
  /// Seconds to wait for anything, generous for a loaded machine.
  private static let patience = 60.0

  /// Built once in each run, beside the program.
  private static let module = Result<String, any Error> {
    let folder = URL(fileURLWithPath: Program.path + "/../weston-module").standardized.path
    let script = URL(fileURLWithPath: #filePath + "/../../../Weston/build").standardized.path
    _ = try Sandbox().shell(
      #"mkdir -p "$FOLDER" && cd "$FOLDER" && "$SCRIPT""#,
      environment: ["FOLDER": folder, "SCRIPT": script])
    return folder + "/module.so"
  }

  /// What a client needs to find it.
  let environment: [String: String]
  private let sandbox: Sandbox
  private let folder: URL
  private let process = Process()
  private let commands = Pipe()
  private let answers = Pipe()

  /// The command `screen sharp` adds a screen of scale 2 on the right.
  init(scale: Int, in sandbox: Sandbox) throws {
    signal(SIGPIPE, SIG_IGN)
    self.sandbox = sandbox
    // Not the temporary folder of the environment: a socket's path must be short.
    folder = URL(fileURLWithPath: "/tmp/fluidview-weston-\(UUID().uuidString)")
    try FileManager.default.createDirectory(
      at: folder, withIntermediateDirectories: false, attributes: [.posixPermissions: 0o700])
    environment = ["XDG_RUNTIME_DIR": folder.path, "WAYLAND_DISPLAY": "display"]
    try Self.configuration(scale: scale)
      .write(toFile: folder.path + "/weston.ini", atomically: false, encoding: .utf8)
    try Data().write(to: folder.appendingPathComponent("log"))
    process.setCommand([
      "weston", "--backend=headless-backend.so", "--use-pixman", "--debug",
      "--socket=display", "--config=\(folder.path)/weston.ini",
      "--modules=\(try Self.module.get())",
    ])
    process.environment = sandbox.environment.merging(["XDG_RUNTIME_DIR": folder.path]) { $1 }
    (process.standardInput, process.standardOutput) = (commands, answers)
    process.standardError = try FileHandle(forWritingTo: folder.appendingPathComponent("log"))
    try process.run()
    // The pointer is drawn in screenshots, so it starts in a corner.
    try play("plug seat;plug touchscreen;plug pointer;point 1 630")
  }

  deinit {
    try? commands.fileHandleForWriting.close()
    process.awaitEnd()
    try? FileManager.default.removeItem(at: folder)
  }

  /// Plays commands that are separated by semicolons.
  func play(_ lines: String) throws {
    for line in lines.split(separator: ";") where try ask(line) != "ok" {
      throw failure("Weston refused '\(line)'")
    }
  }

  /// The window without its title bar, or nil while none is on the screen.
  func window() throws -> Rect? {
    let numbers = try ask("window").split(separator: " ").compactMap { Double($0) }
    guard numbers.count == 4 else { return nil }
    return Rect(x: numbers[0], y: numbers[1], width: numbers[2], height: numbers[3])
  }

  /// The pixels of all the screens, side by side.
  func screenshot() throws -> Screenshot {
    _ = try sandbox.shell(
      #"cd "$XDG_RUNTIME_DIR" && weston-screenshooter && mv wayland-screenshot*.png shot.png"#,
      environment: environment)
    return try Screenshot(path: folder.path + "/shot.png")
  }

  /// Polls. Throws if Weston ends or patience runs out.
  func wait(for subject: @autoclosure () -> String, until holds: () throws -> Bool) throws {
    let deadline = Date(timeIntervalSinceNow: Self.patience)
    while process.isRunning, Date() < deadline {
      if try holds() { return }
      usleep(50_000)
    }
    throw failure("Gave up waiting for \(subject())")
  }

  func ask(_ line: Substring) throws -> String {
    try commands.fileHandleForWriting.write(contentsOf: Data((line + "\n").utf8))
    var answer = Data()
    while answer.last != 10 {
      let more = answers.fileHandleForReading.availableData
      guard !more.isEmpty else { throw failure("Weston ended at '\(line)'") }
      answer += more
    }
    return String(decoding: answer.dropLast(), as: UTF8.self)
  }

  private func failure(_ text: String) -> WestonError {
    let log = (try? String(contentsOfFile: folder.path + "/log", encoding: .utf8)) ?? ""
    return WestonError(description: "\(text). The end of its log:\n\(log.suffix(600))")
  }

  private static func configuration(scale: Int) -> String {
    """
    [core]
    idle-time=0
    [shell]
    panel-position=none
    background-color=0xff404040
    startup-animation=none
    close-animation=none
    [input-method]
    path=
    [output]
    name=headless
    mode=\(size.width)x\(size.height)
    scale=\(scale)
    [output]
    name=sharp
    mode=\(size.width)x\(size.height)
    scale=2

    """
  }
}
