import Foundation
import TestSupport
import Testing

@testable import Helpers
@testable import Posix

/// Stands in front of the real helper, to note each start and to misbehave on the first.
struct ScriptedHelper {
  let folder: ScratchFolder
  let kind: HelperKind
  var path: FilePath { folder["helper"] }

  var options: HelperSupply.Options {
    var options = HelperSupply.Options()
    options.programs[kind] = path
    return options
  }

  init(_ kind: HelperKind = .general, firstTime: String = ":", everyTime: String = ":") throws {
    self.kind = kind
    folder = try ScratchFolder()
    let real = try #require(kind.installedPath)
    let script = """
      #!/bin/sh
      cd '\(folder.path.text)'
      if mkdir started; then echo $$ >> pids; \(firstTime); else echo $$ >> pids; fi
      \(everyTime)
      exec '\(real.text)'

      """
    // Another process makes the executable: one that we had open could still be "busy".
    try folder.write(Array(script.utf8), to: "draft")
    try folder.run("install -m 755 draft helper")
  }

  var identifiers: [pid_t] {
    let lines = LineSplitter.split((try? folder["pids"].contents()) ?? [])
    return lines.compactMap { pid_t(String(decoding: $0, as: UTF8.self)) }
  }

  static let isSanitized =
    (try? runShell("grep -qE '__[at]san_init' \"$1\"", HelperKind.jpeg.installedPath?.text ?? ""))
    != nil

  /// Checks nothing in a build with a sanitizer, whose own memory hides the answer.
  func expectPeakMemory(underMegabytes limit: Int) throws {
    guard !Self.isSanitized else { return }
    let kilobytes = Self.status("VmHWM", of: try #require(identifiers.last)).flatMap { Int($0) }
    #expect(try #require(kilobytes) < limit * 1024)
  }

  /// A line of the kernel's account of a process, such as `State`; nil once it is gone.
  static func status(_ field: String, of identifier: pid_t) -> String? {
    let line = try? runShell("grep -s '^\(field):' /proc/\(identifier)/status || true")
    return line?.split(whereSeparator: \.isWhitespace).dropFirst().first.map(String.init)
  }

  static func isAlive(_ identifier: pid_t) -> Bool {
    status("State", of: identifier).map { $0 != "Z" && $0 != "X" } ?? false
  }
}
