import Foundation
import Testing

@Suite struct CommandLineTests {
  @Test(arguments: [
    (["nowhere"], 1, "no such file or folder: nowhere"),
    (["two\nlines"], 1, "two?lines"),
    (["trip"], 1, "no pictures in"),
    (["--demo"], 1, "no display"),
    (["--demo", "--script", "nothing.txt"], 1, "can't read the script"),
    (["--demo", "-n", "900"], 1, "can't start at picture 900"),
    (["--colums", "3"], 2, "did you mean --columns?"),
    (["--size", "big"], 2, "--size takes"),
    (["--theme"], 2, "--theme needs a value"),
    (["--script", "-", "-"], 2, "not both"),
  ])
  func troubleGetsOneLineAndAStatus(arguments: [String], status: Int32, words: String) throws {
    let result = try Program(arguments, in: Sandbox()).finish()
    #expect(result.status == status && result.output.isEmpty)
    #expect(result.errors.contains(words) && result.errors.count { $0 == "\n" } == 1)
  }

  @Test func gpuIsRefusedOnTheDummyDriver() throws {
    let result = try Program(scripted: ["--demo", "--renderer", "gpu"], in: Sandbox()).finish()
    #expect(result.status == 1 && result.errors.contains("no accelerated renderer"))
  }

  @Test func helpAndVersionNeedNoDisplay() throws {
    #expect(try Program(["-h"], in: Sandbox()).finish().output.contains("--transition fluid|"))
    #expect(try Program(["--version"], in: Sandbox()).finish().output.hasPrefix("fluidview 0."))
  }

  /// They would free what other threads are still using.
  @Test(arguments: ["--version", "nowhere"]) func noLibrarysHandlerRunsAtExit(argument: String)
    throws
  {
    let sandbox = try Sandbox()
    let program = try Program(
      [argument], in: sandbox,
      environment: ["LD_DEBUG": "files", "LD_DEBUG_OUTPUT": sandbox.path("log")])
    _ = try program.finish()
    let log = try String(
      contentsOfFile: sandbox.path("log.\(program.process.processIdentifier)"), encoding: .utf8)
    #expect(log.contains("calling init") && !log.contains("calling fini"))
  }

  @Test func noArgumentOpensPicturesOrElseSamples() throws {
    let sandbox = try Sandbox()
    #expect(try Program(scripted: [], in: sandbox).run().count >= 36)
    try sandbox.copyCase("grey.jpg", to: "../Pictures/mine.jpg")
    #expect(try Program(scripted: [], in: sandbox).run().cells.map(\.name) == ["mine.jpg"])
  }

  @Test func oneFileOpensWithItsFolderBehindIt() throws {
    let sandbox = try Sandbox(flatPictures: 12)
    let program = try Program(scripted: ["file://" + sandbox.path("10.png")], in: sandbox)
    let state = try program.run()
    #expect(
      state.mode == "viewer" && state.count == 12 && state.photo?.index == 10 && !state.moving)
    #expect(try program.run("key Escape;settle").mode == "grid")
  }

  @Test func oddNamesFromAPathListRoundTrip() throws {
    let sandbox = try Sandbox()
    let names = ["50% #1.jpg", "-dash.jpg", "new\nline.jpg", "\"日本\".jpg"]
    for name in names { try sandbox.copyCase("grey.jpg", to: name) }
    try sandbox.write(Data("\u{FEFF}settle\r\n\r\n# Look.\r\nstate # now".utf8), to: "../script")
    let program = try Program(["-0", "--script", "script", "-"], in: sandbox)
    try program.send(names.map(sandbox.path).joined(separator: "\0"))
    let state = try JSONDecoder().decode(State.self, from: Data(program.finish().output.utf8))
    #expect(state.cells.map(\.name.removingPercentEncoding) == names)
    #expect(state.cells.allSatisfy { $0.status == "ready" })
  }

  @Test func wrongScriptLineStopsWithItsNumber() throws {
    let program = try Program(scripted: ["--demo"], in: Sandbox())
    try program.send("state\ntap 1\nstate\n")
    let result = try program.finish()
    #expect(result.status == 2 && result.output.count { $0 == "\n" } == 1)
    #expect(result.errors == "fluidview: script, line 2: tap takes X Y\n")
  }

  @Test func scriptGivesTheSameStatesEveryTime() throws {
    let sandbox = try Sandbox(flatPictures: 90)
    let steps = [
      "", "tap 300 300;wait 0.1", "drag 600 300 600 600 0.1", "wheel 0 -9;wait 0.3", "settle",
    ]
    let runs = try (0..<2).map { _ in
      let program = try Program(scripted: ["trip"], in: sandbox)
      return try steps.map { try program.run($0) }
    }
    #expect(runs[0] == runs[1])
  }

  @Test func waitingForDecodesTakesNoSimulatedTime() throws {
    let sandbox = try Sandbox(flatPictures: 9)
    #expect(try Program(scripted: ["trip"], in: sandbox).run("settle").time == 0)
  }

  @Test func recordingOpensAsAnAnimation() throws {
    let sandbox = try Sandbox(flatPictures: 1)
    let recorder = try Program(scripted: ["trip", "--size", "300x300"], in: sandbox)
    try recorder.run("settle;record film.webp;wait 1;key Return;wait 1;stop")
    let player = try Program(scripted: ["film.webp", "--size", "300x300"], in: sandbox)
    #expect(try player.shot(after: "settle;wait 0.5")[150, 150].distance(to: .zero) < 20)
    #expect(try player.shot(after: "wait 1.3")[150, 150].distance(to: Sandbox.colour(of: 0)) < 12)
  }

  @Test func privateRunLeavesNothingBehind() throws {
    let sandbox = try Sandbox()
    try sandbox.copyCase("panorama.jpg")
    let program = try Program(scripted: ["-p", "trip"], in: sandbox)
    try program.run("settle;key Return;settle")
    #expect(try program.finish().status == 0)
    let files = try FileManager.default.subpathsOfDirectory(atPath: sandbox.home.path)
    #expect(!files.contains { $0.contains("fluidview") })
  }
}
