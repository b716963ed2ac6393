import Foundation
import Testing

@Suite struct BrowsingTests {
  @Test func subfoldersOpenWithAWayBackUp() throws {
    let sandbox = try Sandbox()
    try sandbox.paint("2024/May/a.png") { _, _ in [200, 0, 0] }
    try sandbox.write(Data(), to: "2025/notes.txt")
    let program = try Program(scripted: ["trip"], in: sandbox)
    #expect(try program.run("settle").cells.map(\.name) == ["2024", "2025"])
    #expect(try program.shot()[80, 80].distance(to: [200, 0, 0]) < 3)
    #expect(try program.run("tap 80 130;settle;key Return;settle").cells.map(\.name) == ["a.png"])
    #expect(try program.run("tap 28 28;key Escape;key Escape;settle").count == 2)
    #expect(try Program(scripted: ["-S", "5", "trip"], in: sandbox).run().photo?.name == "a.png")
    #expect(
      try Program(scripted: ["-r", "trip"], in: sandbox).run().cells.map(\.name) == ["a.png"])
  }

  @Test func typingFiltersAndRunsNoCommand() throws {
    let sandbox = try Sandbox()
    for name in ["Quay.jpg", "quiz.jpg", "sea.jpg"] { try sandbox.copyCase("grey.jpg", to: name) }
    let program = try Program(scripted: ["trip"], in: sandbox)
    #expect(try program.run("key /;key q;key u").count == 2)
    #expect(try program.run("type zz").message?.contains("quzz") == true)
    #expect(
      try program.photo(after: "key Backspace;key Backspace;key i;key Return;key Return").name
        == "quiz.jpg")
    #expect(try program.run("key Escape;key Escape").count == 3)
  }

  @Test func folderIsWatchedAndAHalfCopiedFileReloads() throws {
    let sandbox = try Sandbox(flatPictures: 3)
    let program = try Program(scripted: ["trip/1.png"], in: sandbox)
    try program.run("settle")
    try sandbox.copyCase("half-copied.jpg", to: "0.jpg")
    let half = try program.waitUntil { $0.cells.first?.status == "failed" }
    #expect(half.photo?.name == "1.png" && half.cells[0].error == "Incomplete file")
    try sandbox.copyCase("orientation-1.jpg", to: "0.jpg")
    try program.waitUntil { $0.cells.first?.status == "ready" }
    try FileManager.default.moveItem(atPath: sandbox.path("1.png"), toPath: sandbox.path("z.png"))
    try program.waitUntil { $0.photo?.name == "z.png" && $0.photo?.index == 3 }
    try FileManager.default.removeItem(atPath: sandbox.path("z.png"))
    try program.waitUntil { $0.count == 3 && $0.photo?.name == "2.png" }
  }

  @Test func dateOrderStartsEachMonthOnItsOwnRow() throws {
    let sandbox = try Sandbox(flatPictures: 4)
    for (index, day) in [75, 10, 12, 45].enumerated() {
      try FileManager.default.setAttributes(
        [.modificationDate: Date(timeIntervalSince1970: Double(day) * 86400)],
        ofItemAtPath: sandbox.path("\(index).png"))
    }
    let program = try Program(scripted: ["trip", "--sort", "date"], in: sandbox)
    let cells = try program.run("settle").cells
    #expect(cells.map(\.name) == ["1.png", "2.png", "3.png", "0.png"])
    #expect(cells.map { $0.rect.x == 0 } == [true, false, true, true])
    #expect(try program.run("tap 1208 28;settle;tap 1150 74;settle").cells[0].name == "0.png")
  }

  @Test func droppedFileOpens() throws {
    let sandbox = try Sandbox(flatPictures: 3)
    let program = try Program(scripted: ["--demo"], in: sandbox)
    let state = try program.run("drop \(sandbox.path("2.png"));settle")
    #expect(state.count == 3 && state.photo?.name == "2.png" && state.photo?.status == "ready")
  }

  @Test func infoFollowsThePicture() throws {
    let sandbox = try Sandbox(flatPictures: 2)
    let program = try Program(scripted: ["trip/0.png"], in: sandbox)
    let rows = try program.run("key i;key Right;settle").panel
    #expect(rows?.prefix(2) == [["Name", "1.png"], ["Pixels", "400 × 300"]])
    #expect(try program.run("key Escape").mode == "viewer")
  }

  @Test func randomSlideshowShowsEveryPhotoBeforeItRepeatsOne() throws {
    let sandbox = try Sandbox(flatPictures: 6)
    try sandbox.copyCase("empty.jpg")
    let program = try Program(
      scripted: ["trip", "-S", "2", "--sort", "random", "-n", "3"], in: sandbox)
    try program.run("wait 1")
    let shown = try (0..<24).map { try program.photo(after: $0 == 0 ? "" : "wait 2").name }
    for round in 0..<4 {
      #expect(Set(shown[6 * round..<6 * round + 6]) == Set((0..<6).map { "\($0).png" }), "\(shown)")
    }
    #expect(zip(shown, shown.dropFirst()).allSatisfy(!=))
  }
}
