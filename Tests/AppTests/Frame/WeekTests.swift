import Foundation
import TestSupport
import Testing

@Suite struct WeekTests {
  private struct Usage {
    let descriptors: Int
    let threads: Int
    let cacheBytes: Int
  }

  private func usage(of program: Program, in sandbox: Sandbox) throws -> Usage {
    let figures = try sandbox.shell(
      """
      cd /proc/\(program.process.processIdentifier)
      ls fd | wc -l; ls task | wc -l
      find ~/.cache/fluidview -type f -printf '%s\\n' | awk '{ sum += $1 } END { print sum }'
      """
    ).split(separator: "\n").compactMap { Int($0) }
    try #require(figures.count == 3)
    return Usage(
      descriptors: figures[0], threads: figures[1], cacheBytes: figures[2])
  }

  /// The benchmark has the same week with real photos, and its memory.
  @Test func aWeekWithTheServerDownForADayStaysFlat() throws {
    let sandbox = try Sandbox(flatPictures: 8)
    try sandbox.copyFromRoll("hlg.mov", "IMG_0001.JPG", "IMG_0001.MOV")
    for name in ["rotated.heic", "orientation-6.jpg", "empty.jpg"] {
      try sandbox.copyCase(name, to: "more/" + name)
    }
    try sandbox.writeLongVideo(to: "more/long.mp4")
    let server = try DAVServer(.rclone, serving: sandbox.pictures.path)
    defer { server.stop() }
    let options =
      "--kiosk -r --sort random --fit pair --caption date,name --clock --sleep 23:00-07:00 --size 320x200"
    let program = try Program(
      scripted: options.split(separator: " ").map(String.init) + [
        "-S", "900", server.address(),
      ], in: sandbox)
    try program.run("clock 2026-03-01T12:00;settle")
    var days: [Usage] = []
    for day in 1...7 {
      if day == 4 { server.stop() }
      if day == 5 { try server.start() }
      let states = try (0..<24).map { _ in try program.run("wait 3600;settle") }
      #expect(states.count(where: \.asleep) == 8)
      #expect(states.allSatisfy { $0.slideshow && $0.count == 14 && $0.photo?.status != "failed" })
      #expect(Set(states.compactMap(\.photo?.uri)).count > 3)
      days.append(try usage(of: program, in: sandbox))

    }
    // What is open at noon depends on the slide, and the first day fills the caches.
    for later in days[2...] {
      #expect(
        later.descriptors <= days[1].descriptors + 12 && later.threads <= days[1].threads + 4,
        "\(days)")
      #expect(later.cacheBytes < days[1].cacheBytes + 100_000, "\(days)")
    }
    #expect(try program.finish().status == 0)
  }
}
