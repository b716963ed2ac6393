import Foundation
import TestSupport
import Testing

/// Real mounts, which only the program sees: it runs in a namespace of its own.
@Suite(
  .enabled(
    if: (try? runShell("unshare -rm mount --bind \"$1\" \"$1\" 2> /dev/null", Sandbox.cases.path))
      != nil))
struct MountTests {
  @Test(arguments: [
    ("trip", "trip", "drive/photos"), ("trip/photos", "trip", "drive"), ("link", "trip", "drive"),
    ("-r trip", "trip/2020/card", "drive"), ("--library trip", "trip/2020/card", "drive"),
  ])
  func aDriveThatIsMountedAgainFillsTheGridAgain(arguments: String, point: String, drive: String)
    throws
  {
    let sandbox = try Sandbox()
    _ = try sandbox.shell(
      """
      mkdir -p \(point) drive/photos; ln -s trip/photos link
      for name in a b; do cp '\(Sandbox.cases.path)/grey.jpg' drive/photos/$name.jpg; done
      """)
    let mount = "mount --bind \(sandbox.home.path)/\(drive) \(sandbox.home.path)/\(point)"
    let program = try Program(
      tool: "unshare",
      ["-rm", "sh", "-ec", "\(mount); exec \"$0\" --script - \(arguments)", Program.path],
      in: sandbox, environment: ["SDL_VIDEODRIVER": "dummy"])
    let enter = "nsenter --preserve-credentials -U -m -t \(program.process.processIdentifier)"
    #expect(try program.run("settle").count == 2)
    _ = try sandbox.shell("\(enter) umount --lazy \(sandbox.home.path)/\(point)")
    try program.waitUntil { $0.count == 0 }
    _ = try sandbox.shell("\(enter) \(mount)")
    try program.waitUntil { $0.count == 2 }
    #expect(try program.run("settle").cells.map(\.status) == ["ready", "ready"])
    // The watches have moved to the drive too.
    _ = try sandbox.shell("cp drive/photos/a.jpg drive/photos/c.jpg")
    try program.waitUntil { $0.count == 3 }
  }
}
