import Foundation
import TestSupport
import Testing

@testable import Posix

/// An entry of `Tests/Roll/expected.json`. Shown rightly, each picture and frame is four flat
/// quadrants, and in a clip the colours and the tone move on each second.
private struct Entry: Decodable {
  struct Live: Decodable {
    let file: String?
    let seconds: [[[Int]]]
    let tonesHz: [Int]
  }

  static let all: [String: Entry] = {
    let decoder = JSONDecoder()
    decoder.keyDecodingStrategy = .convertFromSnakeCase
    return
      (try? decoder.decode(
        [String: Self].self, from: Data(ScratchFolder.roll.appending("expected.json").contents())))
      ?? [:]
  }()

  let width: Int
  let height: Int
  let quadrants: [[Int]]
  let previewQuadrants: [[Int]]?
  let tolerance: Int
  let taken: String
  let seconds: [[[Int]]]?
  let tonesHz: [Int]?
  let live: Live?
  let hidden: Bool?

  var kind: String { seconds != nil ? "video" : live != nil ? "live" : "still" }
  var still: [RGB] { (previewQuadrants ?? quadrants).map(RGB.init) }
  var clip: [[RGB]] { (seconds ?? live?.seconds ?? []).map { $0.map(RGB.init) } }
}

struct RollTests {
  private static let names = Entry.all.keys.sorted()
  private let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  private func open(
    _ name: String, on backend: Backend = .dummy, environment: [String: String] = [:]
  ) throws -> (Entry, Program) {
    let entry = try #require(Entry.all[name])
    for file in [name, entry.live?.file].compactMap({ $0 }) { try sandbox.copyFromRoll(file) }
    return (
      entry,
      try Program(
        scripted: ["trip", "--size", "900x700"], in: sandbox, on: backend, environment: environment)
    )
  }

  @Test func theRollHasACellForEachShotInTheOrderTaken() throws {
    let files = try FileManager.default.contentsOfDirectory(atPath: ScratchFolder.roll.text)
    #expect(Set(files).subtracting(Self.names) == ["expected.json"] && Self.names.count == 10)
    let program = try Program(
      scripted: ["-l", ScratchFolder.roll.text], in: sandbox, environment: ["TZ": "Asia/Tokyo"])
    let formatter = ISO8601DateFormatter()
    let shown = Entry.all.filter { $0.value.hidden != true }
      .sorted { formatter.date(from: $0.value.taken)! < formatter.date(from: $1.value.taken)! }
    let cells = try program.run("settle").cells
    #expect(cells.map(\.name) == shown.map(\.key) && cells.map(\.kind) == shown.map(\.value.kind))
    #expect(cells.flatMap(\.companions).map { $0.suffix(12) } == ["IMG_0001.MOV"])

    try program.run("key Home;key i")
    for (name, entry) in shown {
      // A date with no offset of its own shows in this machine's zone.
      let time =
        entry.taken.hasSuffix("+00:00")
        ? "07" + entry.taken.dropFirst(13).prefix(3) : entry.taken.dropFirst(11).prefix(5)
      #expect(
        try program.run("settle").panel?.contains([
          "Taken", "1 June 2024" + (time == "00:00" ? "" : ", \(time)"),
        ]) == true,
        "\(name)")
      try program.run("do right")
    }
  }

  @Test(arguments: names, Backend.allCases) func showsAndPlays(name: String, backend: Backend)
    throws
  {
    let (entry, program) = try open(name, on: backend)
    let cells = try program.run("settle").cells
    let cell = try #require(cells.first)
    #expect(cells.count == 1 && cell.status == "ready" && cell.kind == entry.kind)
    #expect(
      try program.shot().quadrants(in: cell.rect).matches(entry.still, within: entry.tolerance))

    let photo = try program.photo(after: "tap \(cell.rect.target);settle;key Return;wait 0.3")
    #expect(photo.size == [entry.width, entry.height] && photo.status == "ready")
    #expect(photo.playback?.playing == ["video": true, "live": false][entry.kind])
    #expect(photo.playback?.duration == (entry.clip.isEmpty ? nil : Double(entry.clip.count)))
    func expect(_ colours: [RGB], after commands: String) throws {
      let found = try program.quadrants(after: commands)
      #expect(found.matches(colours, within: entry.tolerance), "after \(commands)")
    }
    try expect(entry.still, after: entry.kind == "video" ? "seek 0" : "")
    guard !entry.clip.isEmpty else { return }

    try program.run(entry.kind == "live" ? "key p;wait 0.5" : "wait 0.5")
    for (second, colours) in entry.clip.enumerated() {
      try expect(colours, after: second == 0 ? "" : "wait 1")
    }
    // The last frame of each second and the first of the next, backwards, which needs key frames.
    try program.run("key p")
    for second in entry.clip.indices.dropFirst().reversed() {
      try expect(entry.clip[second], after: "seek \(second)")
      try expect(entry.clip[second - 1], after: "seek \(Double(second) - 0.01)")
    }
    try expect(
      entry.kind == "live" ? entry.still : entry.clip[entry.clip.count - 1], after: "key p;wait 9")
    #expect(try program.photo(after: "").playback?.playing == false)
  }

  @Test(arguments: names.filter { Entry.all[$0]?.clip.isEmpty == false })
  func soundsItsTones(name: String) throws {
    let (entry, program) = try open(name, environment: sandbox.recordingSound)
    try program.run("settle;key Return" + (entry.kind == "live" ? ";settle;key p" : "") + ";wait 6")
    #expect(try program.finish().status == 0)
    if let tones = entry.tonesHz ?? entry.live?.tonesHz {
      #expect(try sandbox.recordedTones() == tones)
    } else {
      #expect(!FileManager.default.fileExists(atPath: sandbox.home.path + "/sound.raw"))
    }
  }
}
