import Foundation
import TestSupport
import Testing

@testable import Library
@testable import Posix

/// The watcher's parts, stepped by hand, so that changes can fall at exact moments.
struct WatchLoopTests {
  private static let queueLength =
    (try? Int(runShell("tr -d '\\n' < /proc/sys/fs/inotify/max_queued_events"))) ?? .max

  private let folder: ScratchFolder
  private let loop: WatchLoop

  init() throws {
    folder = try ScratchFolder(trip: "a.jpg", "b.jpg", "c.jpg")
    loop = WatchLoop(
      try FileScan(listing: [folder["trip"]], isRecursive: false), limits: WatchLimits(),
      stop: Cancellation())
  }

  private func reports(of other: WatchLoop? = nil) -> [FolderChanges] {
    let loop = other ?? loop
    var reports: [FolderChanges] = []
    repeat {
      loop.step { reports.append($0) }
      usleep(5000)
    } while loop.deadline != nil
    return reports
  }

  @Test func atRestThereIsNoReportAndNoTimer() throws {
    loop.begin { Issue.record("\($0)") }
    _ = try folder["trip/a.jpg"].contents()
    #expect(reports().isEmpty && loop.deadline == nil)
  }

  @Test func changesBetweenTheScanAndTheWatchAreFound() throws {
    try folder.run("cd trip; rm a.jpg; echo more >> b.jpg; touch d.jpg")
    var found = FolderChanges()
    loop.begin { found = $0 }
    #expect(found.written == [folder["trip/b.jpg"], folder["trip/d.jpg"]])
    #expect(
      found.everything?.pictures.paths(in: FilePath("")).map(\.text).sorted() == [
        "b.jpg", "c.jpg", "d.jpg",
      ])
  }

  @Test func aBurstIsOneReport() throws {
    loop.begin { _ in }
    try folder.run("for n in $(seq 300); do : > trip/$n.jpg; done")
    #expect(reports().map(\.written.count) == [300])
  }

  @Test func aSubfolderComesMovesAndGoesWithoutASurvey() throws {
    let tree = WatchLoop(
      try FileScan(listing: [folder["trip"]], isRecursive: true), limits: WatchLimits(),
      stop: Cancellation())
    tree.begin { _ in }
    func changes(after script: String) throws -> FolderChanges {
      try folder.run(script)
      let found = reports(of: tree)
      #expect(found.count == 1 && found[0].everything == nil)
      return try #require(found.first)
    }
    let copied = try changes(
      after: "mkdir -p card/in; touch card/in/1.jpg; cp -a card trip; touch trip")
    #expect(copied.written.contains(folder["trip/card/in/1.jpg"]))
    #expect(try changes(after: "mv trip/card trip/day").written.isEmpty)
    #expect(try changes(after: "touch trip/day/in/2.jpg").written == [folder["trip/day/in/2.jpg"]])
    #expect(try changes(after: "mv trip/day away").doubtfulFolders == [folder["trip/day"]])
    try folder.run("touch away/in/3.jpg")
    #expect(reports(of: tree).isEmpty)
  }

  @Test func aSwapInOneBurstHasNoBackup() throws {
    loop.begin { _ in }
    try folder.run("cd trip; mv a.jpg a.jpg~; mv b.jpg t; mv c.jpg b.jpg; mv t c.jpg")
    var tracker = BackupTracker()
    let moves = tracker.moves(for: try #require(reports().first).renames)
    #expect(moves.map(\.leavesCopy) == [true, false, false, false])
  }

  @Test(.enabled(if: queueLength <= 1 << 20)) func whatAnOverflowLosesIsFoundByASurvey() throws {
    loop.begin { _ in }
    // The kernel merges repeats, so two files take turns.
    let noisy = try ["1.txt", "2.txt"].map { try folder.write(to: "trip/\($0)").text }
    for turn in 0...Self.queueLength { chmod(noisy[turn % 2], 0o644) }
    try folder.run("cd trip; mv a.jpg z.jpg; echo more >> b.jpg")
    let found = try #require(reports().last)
    #expect(found.written == [folder["trip/b.jpg"]] && found.everything?.pictures.count == 3)
    #expect(
      found.renames == [
        .init(from: folder["trip/a.jpg"], to: folder["trip/z.jpg"], isInferred: true)
      ])
  }

  @Test func mutatedEventsNeverCrash() {
    let event: [UInt8] = [1, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 4, 0, 0, 0, 97, 0, 0, 0]
    #expect(Inotify.events(in: event) == [.init(watch: 1, mask: 8, cookie: 0, name: [97])])
    var mutator = ByteMutator(seed: 7)
    for _ in 0..<2000 {
      let bytes = mutator.mutate(event + event + event)
      #expect(Inotify.events(in: bytes).count <= bytes.count / 16)
    }
  }
}
