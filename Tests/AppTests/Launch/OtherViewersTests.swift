import Foundation
import Layout
import Testing

@testable import App

/// The habits of nsxiv and feh.
@Suite struct OtherViewersTests {
  private let sandbox: Sandbox

  init() throws { sandbox = try Sandbox(flatPictures: 4) }

  private func state(_ line: String, input: String = "true", script: String = "settle") throws
    -> State
  {
    let output = try sandbox.shell(
      """
      echo '\(script);state' | tr ';' '\\n' >script
      \(input) | SDL_VIDEODRIVER=dummy '\(Program.path)' --script script \(line)
      """)
    return try JSONDecoder().decode(State.self, from: Data(output.utf8))
  }

  @Test func theirFlagsAreTaken() throws {
    func parse(_ line: String) throws -> Options {
      try Options(arguments: line.split(separator: " ").map { Array($0.utf8) })
    }
    let options = try parse("-Fz -D 2.5 -g 800x600+10-0 a")
    #expect(options.isFullscreen && options.query.order == .random && options.slideInterval == 2.5)
    #expect(options.size == Size(width: 800, height: 600))
    #expect(options.place?.x.distance == 10 && options.place?.y.isFromEnd == true)
    #expect(try parse("--randomize").query.order == .random)
    #expect(try parse("-g +0+0").size == nil)
    for wrong in ["800", "800x600+1", "x+1+1", "800x600++1", "+1+99999"] {
      #expect(throws: Failure.self) { try parse("-g \(wrong)") }
    }
  }

  @Test(arguments: ["find trip", "find trip -print0", "find trip -type f", "find trip -type d"])
  func whatFindListsShowsOnce(command: String) throws {
    try sandbox.paint("sub/a.png") { _, _ in [0, 0, 0] }
    #expect(try state("-i", input: command).count == 5)
  }

  @Test func thumbnailsShowsAFileInItsFolder() throws {
    let state = try state("-t trip/2.png")
    #expect(state.mode == "grid" && state.focus == 2 && state.count == 4)
  }

  @Test(arguments: [
    "--start-at 2.png trip", "--start-at trip/2.png trip", "-n ./trip/../trip/2.png trip/*.png",
    "-n link/2.png trip", "-n 2.DNG trip", "-n trip/2.png", "-n 3 trip",
    "-l --sort name -n 2.png trip",
  ])
  func startsAtAFile(line: String) throws {
    _ = try sandbox.shell("ln -s trip link; cp trip/2.png trip/2.DNG")
    #expect(try state(line).focus == 2)
  }

  @Test func aFileThatIsNotThereIsAnError() throws {
    let result = try Program(scripted: ["-n", "12.png", "trip"], in: sandbox).finish()
    #expect(result.status == 1)
    #expect(result.errors == "fluidview: can't start at 12.png: it isn't among the pictures\n")
  }

  @Test(arguments: ["jpg", "png", "gif", "webp", "bmp", "tif", "ppm", "tga"])
  func aPipedPictureOpensAndLeavesNothing(format: String) throws {
    let state = try state(
      format == "jpg" ? "-0 -" : "-", input: "convert trip/1.png \(format):-",
      script: "settle;key m;key Delete;settle;shot a.png")
    #expect(state.mode == "viewer" && state.photo?.size == [400, 300] && state.count == 1)
    let shot = try Screenshot(path: sandbox.home.path + "/a.png")
    #expect(shot[640, 300].distance(to: Sandbox.colour(of: 1)) <= 4)
    #expect(try sandbox.shell("find . -path '*/fluidview/*' -type f") == "")
  }

  @Test func aPipedPictureHasNoPathToPrint() throws {
    let printed = try sandbox.shell(
      """
      printf 'settle\\nkey m\\nsettle\\n' >script
      SDL_VIDEODRIVER=dummy '\(Program.path)' --script script -o - <trip/1.png 2>&1
      """)
    #expect(printed == "fluidview: the picture from standard input has no path to print\n")
  }

  @Test func anActionCanSaveAPipedPicture() throws {
    try Data("key e\nsettle\n".utf8).write(to: sandbox.home.appendingPathComponent("keys"))
    let copied = try sandbox.shell(
      """
      { cat keys; until cmp -s saved trip/1.png; do sleep 0.05; done; } |
        SDL_VIDEODRIVER=dummy '\(Program.path)' --script /dev/fd/3 --action 'e=cp "$@" saved' - 3<&0 <trip/1.png
      cmp saved trip/1.png && echo same
      """)
    #expect(copied == "same\n")
  }

  @Test(arguments: ["IMG_free.png", "GIF89a.png", "P1010001.png", "qoif.png"])
  func aNameThatLooksLikeASignatureIsStillAName(name: String) throws {
    let state = try state("-", input: "cp trip/0.png \(name); printf '\(name)\\ntrip/1.png\\n'")
    #expect(state.cells.map(\.name) == [name, "1.png"])
    let divided = try self.state("-0 -", input: "printf '%s\\0' \(name) trip/1.png")
    #expect(divided.cells.map(\.name) == [name, "1.png"])
  }
}
