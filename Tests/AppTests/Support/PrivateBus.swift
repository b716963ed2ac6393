import Foundation
import Testing

/// A session bus that lasts as long as one test. It can start no service: it only notes the attempt.
final class PrivateBus {
  static let python = "/usr/bin/python3"
  static let scripts = URL(fileURLWithPath: #filePath + "/../../../Desktop").standardized.path

  // Not the temporary folder of the environment: a socket's path must be short.
  let folder = "/tmp/fluidview-bus-\(UUID().uuidString)"
  private let daemon: Program

  /// It is found as `bus` in the runtime folder.
  var environment: [String: String] {
    ["XDG_RUNTIME_DIR": folder, "GSETTINGS_BACKEND": "memory", "PYTHONDONTWRITEBYTECODE": "1"]
  }

  var address: String { "unix:path=\(folder)/bus" }
  var wasAskedToStartAService: Bool { FileManager.default.fileExists(atPath: folder + "/started") }

  init(in sandbox: Sandbox) throws {
    try FileManager.default.createDirectory(
      atPath: folder, withIntermediateDirectories: false, attributes: [.posixPermissions: 0o700])
    for name in ["org.a11y.Bus", "org.freedesktop.portal.Desktop"] {
      try "[D-BUS Service]\nName=\(name)\nExec=/usr/bin/touch \(folder)/started\n"
        .write(toFile: "\(folder)/\(name).service", atomically: false, encoding: .utf8)
    }
    try """
    <busconfig>
      <type>session</type>
      <listen>unix:path=\(folder)/bus</listen>
      <servicedir>\(folder)</servicedir>
      <policy context="default">
        <allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/>
      </policy>
    </busconfig>
    """.write(toFile: folder + "/config", atomically: false, encoding: .utf8)
    daemon = try Program(
      tool: "dbus-daemon", ["--config-file", folder + "/config", "--print-address"], in: sandbox)
    try daemon.awaitOutput()
  }

  deinit { try? FileManager.default.removeItem(atPath: folder) }

  /// Starts one of the scripts in Tests/Desktop.
  func start(
    _ script: String, _ arguments: [String], in sandbox: Sandbox, with extra: [String: String] = [:]
  ) throws -> Program {
    try Program(
      tool: Self.python, ["\(Self.scripts)/\(script)"] + arguments, in: sandbox,
      environment: environment.merging(extra) { $1 }.merging(["DBUS_SESSION_BUS_ADDRESS": address])
      { $1 })
  }
}

extension Program {
  /// Waits until it prints something, which is how a server says that it is ready.
  func awaitOutput() throws {
    let output = try #require(process.standardOutput as? Pipe)
    try #require(!output.fileHandleForReading.availableData.isEmpty)
  }
}
