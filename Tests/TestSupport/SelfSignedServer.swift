import Foundation

/// Serves a folder over https on 127.0.0.1, with a new certificate that nobody has signed.
package final class SelfSignedServer {
  package struct DidNotStart: Error {}

  private static let program = URL(fileURLWithPath: "/usr/bin/openssl")

  /// The file to trust in order to accept this server.
  package let certificatePath: String
  package let port: UInt16
  private let process = Process()
  private let output = Pipe()

  /// The key and the certificate are written into `folder`.
  package init(folder: URL) throws {
    certificatePath = folder.appendingPathComponent("certificate.pem").path
    let request = Process()
    try Self.run(
      request, in: folder,
      arguments: [
        "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:P-256", "-nodes", "-days",
        "1", "-subj", "/CN=test", "-addext", "subjectAltName=IP:127.0.0.1", "-keyout", "key.pem",
        "-out", certificatePath,
      ])
    request.waitUntilExit()
    process.standardOutput = output
    try Self.run(
      process, in: folder,
      arguments: [
        "s_server", "-WWW", "-accept", "127.0.0.1:0", "-cert", certificatePath, "-key", "key.pem",
      ])
    port = try Self.announcedPort(in: output.fileHandleForReading)
  }

  deinit { stop() }

  package func address(_ target: String) -> String { "https://127.0.0.1:\(port)\(target)" }

  /// Kills it, because the children of test threads start with other signals blocked.
  package func stop() {
    if process.isRunning { kill(process.processIdentifier, SIGKILL) }
  }

  private static func run(_ process: Process, in folder: URL, arguments: [String]) throws {
    process.executableURL = program
    process.currentDirectoryURL = folder
    process.arguments = arguments
    process.standardInput = FileHandle.nullDevice
    process.standardError = FileHandle.nullDevice
    try process.run()
  }

  /// Reads up to the line "ACCEPT 127.0.0.1:PORT".
  private static func announcedPort(in output: FileHandle) throws -> UInt16 {
    var text = ""
    while true {
      let data = output.availableData
      guard !data.isEmpty else { throw DidNotStart() }
      text += String(decoding: data, as: UTF8.self)
      if text.hasSuffix("\n"), let prefix = text.range(of: "ACCEPT 127.0.0.1:"),
        let port = UInt16(text[prefix.upperBound...].prefix(while: \.isNumber))
      {
        return port
      }
    }
  }
}
