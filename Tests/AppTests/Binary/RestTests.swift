import Foundation
import Posix
import Testing

@testable import App

/// The drivers that need no display wait as KMSDRM does, for which there is scripts/check-console.
struct RestTests {
  @Test(arguments: [(Backend.dummy, SIGTERM), (.offscreenGL, SIGINT)])
  func itSleepsUntilASignal(backend: Backend, number: Int32) throws {
    let sandbox = try Sandbox()
    let program = try Program(
      backend.arguments + [sandbox.home.path], in: sandbox,
      environment: ["SDL_VIDEODRIVER": backend.driver])
    try waitForRest(of: program)
    kill(program.process.processIdentifier, number)
    #expect(try program.finish().status == 0)
  }

  @Test func aSignalThatAnotherThreadTakesWakesIt() throws {
    let sandbox = try Sandbox()
    let program = try Program(
      [sandbox.home.path], in: sandbox, environment: ["SDL_VIDEODRIVER": "dummy"])
    try waitForRest(of: program)
    // `kill` offers the signal first to the thread that it names.
    let process = program.process.processIdentifier
    let threads = try FileManager.default.contentsOfDirectory(atPath: "/proc/\(process)/task")
    kill(try #require(threads.compactMap { Int32($0) }.first { $0 != process }), SIGTERM)
    #expect(try program.finish().status == 0)
  }

  @Test func newsFromAnotherThreadWakesIt() throws {
    let sandbox = try Sandbox(flatPictures: 1)
    let program = try Program(["trip"], in: sandbox, environment: ["SDL_VIDEODRIVER": "dummy"])
    let before = try waitForRest(of: program)
    _ = try sandbox.shell("cp trip/0.png trip/1.png")
    try waitForRest(of: program, after: before)
  }

  @Test func udevsSocketIsFoundAndNoOther() throws {
    let sockets = [(AF_NETLINK, 15), (AF_NETLINK, 0), (AF_UNIX, 0)].map {
      socket($0, Int32(SOCK_DGRAM.rawValue | SOCK_CLOEXEC.rawValue), $1)
    }
    defer { for socket in sockets { close(socket) } }
    let found = try #require(InputDescriptors.find()).numbers
    #expect(sockets.map(found.contains) == [true, false, false])
  }

  @Test func aDeviceThatHasGoneDoesNotEndTheWait() throws {
    let (device, bell) = (Pipe(), Pipe())
    try device.fileHandleForWriting.close()
    let deadline = Uptime.now + 0.05
    InputDescriptors(numbers: [device.fileHandleForReading.fileDescriptor])
      .wait(orFor: bell.fileHandleForReading.fileDescriptor, until: deadline)
    #expect(Uptime.now >= deadline)
    withExtendedLifetime((device, bell)) {}
  }

  /// Waits until the main thread, having woken more than `earlier` times, sleeps through a whole
  /// second with SDL's handlers in place. Returns how often it has woken.
  @discardableResult
  private func waitForRest(of program: Program, after earlier: Int = 0) throws -> Int {
    var previous: Int?
    for _ in 0..<120 {
      let status = try String(
        contentsOfFile: "/proc/\(program.process.processIdentifier)/status", encoding: .utf8)
      func field(_ name: String) -> Substring {
        status.split(separator: "\n").first { $0.hasPrefix(name) }?.split(separator: "\t").last
          ?? ""
      }
      let catchesTerm = (UInt64(field("SigCgt"), radix: 16) ?? 0) >> (SIGTERM - 1) & 1 == 1
      let count =
        catchesTerm && field("State").hasPrefix("S") ? Int(field("voluntary_ctxt_switches")) : nil
      if let count, count == previous, count > earlier { return count }
      previous = count
      sleep(1)
    }
    throw XServerError("It never woke and came to rest")
  }
}
