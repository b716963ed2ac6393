import Foundation
import Testing

@testable import Media

/// A folder that lasts as long as one test.
final class ScratchFolder: Sendable {
  let path: FilePath

  init() throws {
    let url = FileManager.default.temporaryDirectory.appendingPathComponent("fluidview-\(UUID())")
    try FileManager.default.createDirectory(at: url, withIntermediateDirectories: true)
    path = try #require(FilePath(url.path).resolved)
  }

  deinit { _ = try? runShell("chmod -R u+rwx \"$1\"; rm -rf \"$1\"", path.text) }

  subscript(name: String) -> FilePath { path.appending(name) }

  @discardableResult
  func write(_ bytes: [UInt8] = [], to name: some Sequence<UInt8>) throws -> FilePath {
    let file = path.appending(name)
    try FileManager.default.createDirectory(
      atPath: file.parent.text, withIntermediateDirectories: true)
    let descriptor = file.withCString { open($0, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0o644) }
    try #require(descriptor >= 0)
    defer { close(descriptor) }
    try #require(Glibc.write(descriptor, bytes, bytes.count) == bytes.count)
    return file
  }

  @discardableResult
  func write(_ bytes: [UInt8] = [], to name: String) throws -> FilePath {
    try write(bytes, to: name.utf8)
  }

  /// Runs a shell script here. `$cases` is the folder of sample pictures.
  @discardableResult
  func run(_ script: String) throws -> String {
    try runShell("cd \"$1\"; cases=$2; \(script)", path.text, PictureCase.folder.text)
  }
}

/// Returns what the script printed, and fails the test if it fails.
@discardableResult
func runShell(_ script: String, _ arguments: String...) throws -> String {
  let quoted = ([script, "sh"] + arguments).map { "'\($0.replacing("'", with: "'\\''"))'" }
  let pipe = try #require(popen("exec sh -ec \(quoted.joined(separator: " "))", "re"))
  var output: [UInt8] = []
  while let byte = UInt8(exactly: fgetc(pipe)) { output.append(byte) }
  let status = pclose(pipe)
  try #require(status == 0, "\(script)")
  return String(decoding: output, as: UTF8.self)
}

extension FilePath {
  func contents() throws -> [UInt8] { try OpenFile(self).read(at: 0, count: .max) }
}
