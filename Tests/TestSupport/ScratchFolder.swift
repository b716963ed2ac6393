import Foundation
import Posix

/// A folder that lasts as long as one test.
package final class ScratchFolder: Sendable {
  package static let cases = FilePath(#filePath).parent.parent.appending("Pictures")

  package static let roll = cases.parent.appending("Roll")
  /// Other people's test sets, which aren't part of the project.
  package static let publicSets = FilePath(environment: "FLUIDVIEW_PUBLIC_SETS").flatMap {
    $0.status == nil ? nil : $0
  }

  package let path: FilePath

  package init() throws {
    let url = FileManager.default.temporaryDirectory.appendingPathComponent("fluidview-\(UUID())")
    try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
    path = FilePath(url.path).resolved ?? FilePath(url.path)
  }

  deinit { _ = try? runShell("chmod -R u+rwx \"$1\"; rm -rf \"$1\"", path.text) }

  package subscript(name: String) -> FilePath { path.appending(name) }

  @discardableResult
  package func write(_ bytes: [UInt8] = [], to name: some Sequence<UInt8>) throws -> FilePath {
    let file = path.appending(name)
    try FileManager.default.createDirectory(
      atPath: file.parent.text, withIntermediateDirectories: true)
    let descriptor = file.withCString { open($0, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o644) }
    guard descriptor >= 0 else { throw SystemError(code: errno) }
    defer { close(descriptor) }
    guard Glibc.write(descriptor, bytes, bytes.count) == bytes.count else {
      throw SystemError(code: errno)
    }
    return file
  }

  @discardableResult
  package func write(_ bytes: [UInt8] = [], to name: String) throws -> FilePath {
    try write(bytes, to: name.utf8)
  }

  /// Runs a shell script here. `$cases` is the folder of sample pictures, and `$roll` the camera roll.
  @discardableResult
  package func run(_ script: String) throws -> String {
    try runShell(
      "cd \"$1\"; cases=$2; roll=$3; \(script)", path.text, Self.cases.text, Self.roll.text)
  }
}

private struct ShellFailure: Error {
  let script: String
}

/// Returns what the script printed, and throws if it fails.
@discardableResult
package func runShell(_ script: String, _ arguments: String...) throws -> String {
  let quoted = ([script, "sh"] + arguments).map { "'\($0.replacing("'", with: "'\\''"))'" }
  guard let pipe = popen("exec sh -ec \(quoted.joined(separator: " "))", "re") else {
    throw SystemError(code: errno)
  }
  var output: [UInt8] = []
  while let byte = UInt8(exactly: fgetc(pipe)) { output.append(byte) }
  let status = pclose(pipe)
  guard status == 0 else { throw ShellFailure(script: script) }
  return String(decoding: output, as: UTF8.self)
}

extension FilePath {
  package func contents() throws -> [UInt8] { try OpenFile(opening: self).read(at: 0, count: .max) }
}
