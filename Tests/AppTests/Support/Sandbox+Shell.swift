import Foundation
import Testing

extension Sandbox {
  /// Runs a shell script in the home folder and returns what it printed. It must succeed.
  func shell(_ script: String, environment extra: [String: String] = [:]) throws -> String {
    let (process, output) = (Process(), Pipe())
    process.setCommand(["timeout", "300", "sh", "-ec", script])
    process.environment = environment.merging(extra) { $1 }
    process.currentDirectoryURL = home
    (process.standardInput, process.standardOutput) = (FileHandle.nullDevice, output)
    try process.run()
    let printed = try output.fileHandleForReading.readToEnd() ?? Data()
    while process.isRunning { usleep(2000) }
    try #require(process.terminationStatus == 0, "\(script)")
    return String(decoding: printed, as: UTF8.self)
  }
}
