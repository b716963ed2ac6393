import Foundation
import TestSupport
import Testing

@testable import App

struct LibraryFlagTests {
  private let sandbox: Sandbox
  private var index: String { sandbox.home.path + "/.cache/fluidview/index-2.sqlite" }

  init() throws {
    sandbox = try Sandbox(flatPictures: 2)
    try sandbox.copyCase("rotated.heic", to: "sub/old.heic")
    try sandbox.copyCase("empty.jpg")
    try shell("touch -d 2001-01-01 trip/sub/old.heic")
  }

  private func shell(_ script: String) throws {
    try runShell("cd \"$1\"; \(script)", sandbox.home.path)
  }

  private func run(_ arguments: String...) throws -> (status: Int32, output: String, errors: String)
  {
    try Program(arguments, in: sandbox).finish()
  }

  @Test func theLibraryIsEverythingByDate() throws {
    try shell("ln -s trip Pictures")
    for arguments in [["-l", "trip"], ["--library"]] {
      let state = try Program(scripted: arguments, in: sandbox).run("settle")
      #expect(state.count == 4 && state.cells.first?.name == "old.heic")
    }
    #expect(try Program(scripted: [], in: sandbox).run("settle").cells.first?.kind == "folder")
    #expect(try Options(arguments: []).opensLibrary)
  }

  @Test func withNoPicturesTheSamplesShow() throws {
    let state = try Program(scripted: ["-l"], in: sandbox).run("settle")
    #expect(state.cells.first?.uri.hasPrefix("builtin:") == true)
  }

  @Test func indexingNeedsNoDisplay() throws {
    let result = try run("--index", "trip")
    #expect(
      result.status == 0 && result.output == "Indexed 4 pictures, of which 1 can't be shown\n")
    #expect(result.errors.hasPrefix("Indexing: 0%\n") && result.errors.hasSuffix(": 100%\n"))
    #expect(FileManager.default.fileExists(atPath: index))
  }

  @Test func whatCantBeIndexedIsOneLine() throws {
    try shell("mkdir bare")
    let faults = [
      try run("--index"), try run("--index", "gone"), try run("--index", "bare"),
      try run("-l", "trip/0.png"), try run("--index", "-p", "trip"), try run("-l", "--demo"),
      try run("-l", "https://example.invalid/feed.json"),
    ]
    #expect(faults.map(\.status) == [1, 1, 1, 1, 2, 2, 2])
    #expect(
      faults.allSatisfy {
        $0.errors.hasPrefix("fluidview: ") && $0.errors.count { $0 == "\n" } == 1
      })
    try shell("touch .cache")
    let unsaved = try run("--index", "trip")
    #expect(unsaved.status == 1 && unsaved.errors.contains("can't save the index: \(index)"))
  }

  @Test func aFullDiskStopsIndexingButNotViewing() throws {
    func run(_ arguments: String...) throws -> Program {
      try Program(
        tool: "sh",
        ["-c", "trap '' XFSZ; ulimit -f 40; exec \"$@\"", "sh", Program.path] + arguments,
        in: sandbox, environment: ["SDL_VIDEODRIVER": "dummy"])
    }
    #expect(try run("--index", "trip").finish().errors.contains("can't save the index"))
    let state = try run("--script", "-", "-l", "trip").run("settle")
    #expect(state.count == 4 && state.cells.first?.name == "old.heic")
  }

  @Test func beingKilledOrRunTwiceAtOnceCostsOnlyTime() throws {
    try sandbox.copyCase("letterboxed-thumbnail.jpg", to: "a.jpg")
    try shell("for n in $(seq 1500); do ln trip/a.jpg trip/sub/$n.jpg; done")
    for size in [0, 100_000, 400_000] {
      let program = try Program(["--index", "trip"], in: sandbox)
      var status = stat()
      while program.process.isRunning, stat(index, &status) != 0 || status.st_size < size {
        usleep(200)
      }
      if program.process.isRunning { kill(program.process.processIdentifier, SIGKILL) }
      _ = try program.finish()
    }
    let copies = try (0..<2).map { _ in try Program(["--index", "trip"], in: sandbox) }
    for copy in copies {
      #expect(try copy.finish().output == "Indexed 1,505 pictures, of which 1 can't be shown\n")
    }
    #expect(try Program(scripted: ["-l", "trip"], in: sandbox).run("settle").count == 1505)
  }

  @Test func theBarIsRedrawnOnlyOnATerminal() {
    var bar = ProgressBar("Indexing")
    bar.isTerminal = false
    #expect(
      [0.01, 0.05, 0.27, 0.1].map { bar.text(for: $0) }
        == ["Indexing: 0%\n", "", "Indexing: 20%\n", ""])
    bar.isTerminal = true
    #expect(bar.text(for: 0.5) == "\rIndexing [###############---------------] 50%")
  }
}
