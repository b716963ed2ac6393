import Foundation
import Testing

@testable import Library
@testable import Posix

@Suite struct TrashSafetyTests {
  private func files(in sandbox: Sandbox) throws -> [String] {
    try FileManager.default.contentsOfDirectory(atPath: sandbox.pictures.path).sorted()
  }

  /// Holds the marks as another program would, so that saving one takes as long as the test likes.
  private func lockMarks(in sandbox: Sandbox) throws -> Database {
    let lock = try Database(
      FilePath(sandbox.home.path + "/.local/share/fluidview/marks.sqlite"), isWritable: true)
    try lock.run("BEGIN EXCLUSIVE")
    return lock
  }

  @Test func aShotGoesAndComesBackWholeAcrossARestart() throws {
    let sandbox = try Sandbox(flatPictures: 2)
    for name in ["0.NEF", "0.NEF.xmp", "1.NEF"] { try sandbox.write(Data([1]), to: name) }
    let first = try Program(scripted: ["trip"], in: sandbox)
    let cell = try first.run().cells[0]
    #expect(
      cell.kind == "still"
        && cell.companions == ["0.NEF", "0.NEF.xmp"].map { "file://" + sandbox.path($0) })
    #expect(try first.run("do trash").message?.contains("2 other files") == true)
    #expect(try first.finish().status == 0 && files(in: sandbox) == ["1.NEF", "1.png"])
    let second = try Program(scripted: ["trip", "-o", "--companions"], in: sandbox)
    #expect(try second.run("key ctrl+z;do mark").count == 2)
    #expect(
      try second.finish().output
        == ["0.png", "0.NEF", "0.NEF.xmp"].map { sandbox.path($0) + "\n" }.joined())
  }

  /// A script gives up on a library that is stuck, so the trash is asked for with the mark unsaved.
  @Test func keysThatOutrunTheDiskTakeNoKeeper() throws {
    let sandbox = try Sandbox(flatPictures: 3)
    let program = try Program(scripted: ["trip"], in: sandbox)
    try program.run("key m;key Right")
    let lock = try lockMarks(in: sandbox)
    try program.run("key m;key shift+x")
    try lock.run("ROLLBACK")
    try program.waitUntil { $0.count == 2 || $0.message?.hasPrefix("Nothing was trashed") == true }
    #expect(try files(in: sandbox).starts(with: ["0.png", "1.png"]))
  }

  @Test(arguments: ["q", "signal"]) func quittingHasADeadline(how: String) throws {
    let sandbox = try Sandbox(flatPictures: 2)
    let program = try Program(scripted: ["trip", "-o"], in: sandbox)
    try program.run("key m")
    // Opening a pipe that nobody writes to blocks for ever, as a hung disk does.
    try #require(
      mkfifo(sandbox.home.path + "/.local/share/fluidview/marks.sqlite-journal", 0o600) == 0)
    try program.run("key m")
    if how == "q" { try program.send("key q\n") } else { program.process.terminate() }
    while program.process.isRunning { usleep(10_000) }
    let result = try program.finish()
    #expect(
      result.status == 1 && result.output.isEmpty && result.errors.contains("isn't answering"))
  }

  @Test(arguments: ["-o --script play trip", "--help"]) func outputThatCannotBeWrittenIsAnError(
    arguments: String
  ) throws {
    let sandbox = try Sandbox(flatPictures: 1)
    let said = try sandbox.shell(
      "echo key m > play; '\(Program.path)' \(arguments) 2>&1 > /dev/full || echo $?")
    #expect(said == "fluidview: can't write the output: no space left on device\n1\n")
  }

  @Test func aWrongCommandNameGetsTheNearest() throws {
    let program = try Program(scripted: ["--demo"], in: Sandbox())
    try program.send("do trahs\n")
    let result = try program.finish()
    #expect(result.status == 2 && result.errors.contains("did you mean trash?"))
  }
}
