import Foundation
import Testing

/// Look through the photos, check focus, mark the keepers, trash the rest, undo one, and hand the
/// keepers to a command.
@Suite struct CullingJobTests {
  private static let keep = #"e=printf '%s\n' >> handed"#

  private func expectJobDone(_ program: Program, in sandbox: Sandbox) throws {
    let result = try program.finish()
    let keepers = [1, 2, 3].map { sandbox.path("\($0).png") }
    #expect(result.status == 0 && result.output == keepers.map { $0 + "\n" }.joined())
    let handed = try String(
      contentsOf: sandbox.home.appendingPathComponent("handed"), encoding: .utf8)
    #expect(handed == result.output)
    #expect(try FileManager.default.contentsOfDirectory(atPath: sandbox.pictures.path).count == 3)

    let lister = try Program(tool: "trash-list", in: sandbox)
    let trashed = try lister.finish().output.split(separator: "\n").filter {
      $0.contains(sandbox.pictures.path)
    }
    #expect(trashed.count == 9 && trashed.contains { $0.hasSuffix("/0.png") })
    #expect(
      try Program(scripted: ["trip"], in: sandbox).run().cells.map(\.marked) == [true, true, true])
  }

  @Test func byKeys() throws {
    let sandbox = try Sandbox(flatPictures: 12)
    let program = try Program(scripted: ["trip", "-o", "--action", Self.keep], in: sandbox)
    #expect(try program.photo(after: "key Return;key 1;settle").rect.width == 400)
    #expect(
      try program.photo(after: "key 0;key Right;key m;key Right;key m;key Right").name == "3.png")
    let state = try program.run("key Delete")
    #expect(state.count == 11 && state.photo?.name == "4.png" && state.message != nil)
    #expect(try program.photo(after: "key ctrl+z").name == "3.png")
    #expect(try program.run("key m;key Escape;key shift+x;key e;settle").count == 3)
    try expectJobDone(program, in: sandbox)
  }

  @Test func byTouch() throws {
    let sandbox = try Sandbox(flatPictures: 12)
    let program = try Program(scripted: ["trip", "-o", "--action", Self.keep], in: sandbox)
    func choose(_ title: String) throws {
      let items = try #require(program.run("tap 1252 28;settle").menu)
      let row = try #require(items.firstIndex { $0.hasPrefix(title) })
      // The gaps between groups add up to less than a row.
      try program.run("tap 1150 \(92 + 44 * row);settle")
    }
    let doubleTap = "tap 640 400;wait 0.1;tap 640 400;settle"
    #expect(try program.photo(after: "settle;tap 80 130;settle;" + doubleTap).zoom == 3)
    let marked = try program.photo(
      after: doubleTap + ";drag 900 400 300 400 0.2;settle;tap 1208 28")
    #expect(marked.name == "1.png" && marked.marked)
    #expect(try program.run("drag 900 400 300 400 0.2;settle;tap 1252 766;settle").count == 11)
    #expect(try program.photo(after: "tap 740 700;settle").name == "2.png")
    try program.run("drag 640 300 640 700 0.2;settle;down 1 400 130;wait 0.6;move 1 560 130;up 1")
    try program.run("tap 28 28;settle")
    try choose("Trash 9 unmarked")
    #expect(try program.run().question == "Trash 9 unmarked pictures?")
    #expect(try program.run("tap 720 424;settle").count == 3)
    try choose("printf")
    try expectJobDone(program, in: sandbox)
  }

  @Test func pathsReachAnActionAsArgumentsAndFailuresShow() throws {
    let sandbox = try Sandbox()
    let name = "$(touch oops); 'a' b.jpg"
    try sandbox.copyCase("grey.jpg", to: name)
    let program = try Program(
      scripted: [
        "trip", "-0", "-o", "--action", ",=cp -t .", "--action", "F2=echo No room >&2; false",
      ],
      in: sandbox)
    try program.run("key m;key ,;settle")
    #expect(try program.run("key F2;settle").message?.contains("No room") == true)
    #expect(try program.finish().output == sandbox.path(name) + "\0")
    let files = try FileManager.default.contentsOfDirectory(atPath: sandbox.home.path)
    #expect(files.contains(name) && !files.contains("oops"))
  }

  @Test func marksSurviveAKill() throws {
    let sandbox = try Sandbox(flatPictures: 3)
    let program = try Program(scripted: ["trip"], in: sandbox)
    try program.run("mouse down 240 130 ctrl;mouse up 240 130")
    kill(program.process.processIdentifier, SIGKILL)
    #expect(
      try Program(scripted: ["trip"], in: sandbox).run("key shift+m").cells.map(\.name) == ["1.png"]
    )
  }

  @Test(arguments: ["--kiosk", "--private"]) func nothingIsTrashed(option: String) throws {
    let sandbox = try Sandbox(flatPictures: 3)
    #expect(
      try Program(scripted: ["trip", option], in: sandbox).run("key Delete;settle").count == 3)
  }
}
