import Foundation
import TestSupport
import Testing

@testable import Media
@testable import Posix

/// Stands in front of the real helper, to note each start and to misbehave on the first.
struct ScriptedHelper {
  let folder: ScratchFolder
  var path: FilePath { folder["helper"] }

  init(firstTime: String = ":") throws {
    folder = try ScratchFolder()
    let real = try #require(HelperProcess.locate())
    let script = """
      #!/bin/sh
      cd '\(folder.path.text)'
      if mkdir started; then echo $$ >> pids; \(firstTime); else echo $$ >> pids; fi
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

  /// Checks nothing in a build with a sanitizer, whose own memory hides the answer.
  func expectPeakMemory(underMegabytes limit: Int) throws {
    let real = try #require(HelperProcess.locate())
    guard try runShell("grep -cE '__[at]san_init' \"$1\" || true", real.text) == "0\n" else {
      return
    }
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
