import Foundation
import TestSupport
import Testing

@testable import Posix

/// Videos and live photos among the gallery's other doings, through the real binary.
struct PlayingTests {
  private let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  @Test(arguments: Backend.allCases) func noFrameOfOpenDragAndCloseIsBlackOrJumps(backend: Backend)
    throws
  {
    try sandbox.copyFromRoll("turned.mp4")
    let program = try Program(scripted: ["trip", "--size", "640x520"], in: sandbox, on: backend)
    let cell = try #require(program.run("settle").cells.first).rect
    func corner(after commands: String) throws -> RGB {
      let frame = try program.run(commands).photo?.rect ?? cell
      return try program.shot()[frame, 0.3, 0.4]
    }
    try program.run("key Return")
    for _ in 0..<20 { #expect(try corner(after: "wait 0.025").distance(to: Sandbox.red) <= 5) }
    try program.run("down 1 320 200;move 1 320 230;move 1 330 260;wait 0.6")
    var last = try corner(after: "move 1 330 330")
    #expect(last.distance(to: Sandbox.quadrants[1]) <= 5, "it plays on while it is held")
    try program.run("up 1")
    for _ in 0..<30 {
      let now = try corner(after: "wait 0.02")
      #expect(now.distance(to: last) <= 24 && now.x + now.y > 190)
      last = now
    }
    #expect(try last.distance(to: Sandbox.red) <= 5 && program.run("settle").mode == "grid")
  }

  @Test func soundGoesOnThroughGesturesAndStopsForMutePauseAndLeaving() throws {
    try sandbox.copyFromRoll("turned.mp4", "raw-plain.dng")
    let program = try Program(
      scripted: ["trip/turned.mp4"], in: sandbox, environment: sandbox.recordingSound)
    let zoomed = try program.photo(
      after: "settle;pinch 640 400 100 250 0.5;drag 640 400 640 300 0.5")
    #expect(zoomed.zoom ?? 0 > 2 && abs((zoomed.playback?.position ?? 0) - 1) < 1e-6)
    #expect(try program.run("key ctrl+m;wait 1").muted)
    try program.run("key ctrl+m;key p;wait 3;key p;wait 1;key Left;wait 2")
    #expect(try program.photo(after: "key Right;wait 0").playback?.position == 0)
    try program.run("wait 1;key Escape;wait 2")
    _ = try program.finish()
    #expect(try sandbox.recordedTones() == [440, 880, 440])
  }

  @Test(arguments: [["--mute"], []]) func itPlaysWithTheSoundOffOrNoDevice(options: [String]) throws
  {
    try sandbox.copyFromRoll("turned.mp4")
    let program = try Program(
      scripted: options + ["trip/turned.mp4"], in: sandbox,
      environment: options.isEmpty ? ["SDL_AUDIODRIVER": "none"] : sandbox.recordingSound)
    #expect(try program.quadrants(after: "wait 2.5").matches(Sandbox.quadrants.moved(by: 2)))
    #expect(try program.finish().status == 0 && sandbox.shell("ls").contains("sound.raw") == false)
  }

  @Test func noSoundCardCostsOneLine() throws {
    try sandbox.copyFromRoll("turned.mp4")
    let program = try Program(
      scripted: ["trip/turned.mp4"], in: sandbox,
      environment: ["SDL_AUDIODRIVER": "alsa", "ALSA_CONFIG_PATH": "/dev/null"])
    try program.run("wait 1;key Escape;settle;key Return;wait 1")
    let lines = try program.finish().errors.split(separator: "\n")
    #expect(lines.map { $0.hasPrefix("fluidview: no sound: ") } == [true], "\(lines)")
  }

  @Test func theBarScrubsWithPictures() throws {
    try sandbox.copyFromRoll("turned.mp4")
    let program = try Program(scripted: ["trip/turned.mp4"], in: sandbox)
    try program.run("settle;key Return;settle;mouse down 700 714")
    #expect(try program.quadrants(after: "").matches(Sandbox.quadrants.moved(by: 2)))
    #expect(
      try program.quadrants(after: "mouse move 560 714;wait 5").matches(
        Sandbox.quadrants.moved(by: 1)))
    #expect(try program.photo(after: "mouse up 560 714").playback?.playing == true)
  }

  @Test func aSlideshowPlaysEachVideoToItsEnd() throws {
    try sandbox.copyFromRoll("hlg.mov", "IMG_0001.JPG", "IMG_0001.MOV", "turned.mp4")
    let program = try Program(scripted: ["-S", "3", "trip"], in: sandbox)
    let names = try [1.9, 0.2, 2.8, 0.2, 3.8, 0.2].map {
      try program.photo(after: "wait \($0)").name
    }
    #expect(
      names == ["hlg.mov", "IMG_0001.JPG", "IMG_0001.JPG", "turned.mp4", "turned.mp4", "hlg.mov"])
    #expect(try program.photo(after: "wait 27").playback?.position ?? 0 < 0.2, "three more rounds")
  }

  @Test func aFeedCanNameAVideo() throws {
    let server = try LoopbackServer()
    defer { server.stop() }
    server.serve("/feed.json", .text(#"[{"image": "a.mp4?x=1", "thumbnail": "a.jpg"}, "film"]"#))
    server.serve(
      "/a.jpg", HTTPResponse(body: try ScratchFolder.roll.appending("IMG_0001.JPG").contents()))
    for path in ["/a.mp4?x=1", "/film"] {
      server.serve(
        path, HTTPResponse(body: try ScratchFolder.roll.appending("turned.mp4").contents()))
    }
    let program = try Program(scripted: [server.address("/feed.json")], in: sandbox)
    #expect(try program.run("settle").cells.map(\.kind) == ["video", "video"])
    for opening in ["key Return", "key Right"] {
      #expect(
        try program.quadrants(after: opening + ";settle;seek 3.2").matches(
          Sandbox.quadrants.moved(by: 3)))
    }
  }

  @Test func withoutItsHelperAVideoSaysSo() throws {
    try sandbox.copyFromRoll("turned.mp4", "PXL_0001.MP.jpg")
    _ = try sandbox.shell("cp \(Program.path) \(Program.path)-jpeg .")
    let program = try Program(
      tool: "./fluidview", ["--script", "-", "trip"], in: sandbox,
      environment: ["SDL_VIDEODRIVER": "dummy"])
    #expect(try program.run("settle").cells.map(\.error) == [nil, "fluidview-player is missing"])
    let state = try program.run("key Return;settle;key p;wait 0.1")
    #expect(
      state.message == "Can't play the clip: fluidview-player is missing"
        && state.photo?.status == "ready")
  }

  @Test func aHelperThatDiesStopsOnlyItsVideoWhichPlaysOnAgain() throws {
    try sandbox.copyFromRoll("turned.mp4")
    let program = try Program(scripted: ["trip/turned.mp4"], in: sandbox)
    try program.run("settle;wait 1.2")
    let process = program.process.processIdentifier
    #expect(
      try sandbox.shell("grep -cE 'libav(codec|format)|libraw' /proc/\(process)/maps || true")
        == "0\n")
    let filters = try sandbox.shell(
      """
      for child in $(cat /proc/\(process)/task/*/children); do
        if grep -q playe /proc/$child/comm; then grep '^Seccomp:' /proc/$child/status; kill -9 $child; fi
      done | sort -u
      """)
    #expect(filters == "Seccomp:\t2\n")
    let state = try program.run("wait 0.2")
    #expect(
      state.message == "Can't play the video: The decoder crashed"
        && state.photo?.playback?.playing == false)
    #expect(try program.quadrants(after: "key p;wait 1").matches(Sandbox.quadrants.moved(by: 2)))
  }

  @Test func anEditStandsForItsOriginalWhichCanBeSeen() throws {
    try sandbox.copyFromRoll("IMG_0001.JPG", "IMG_0001.MOV", "raw-plain.dng")
    try sandbox.ffmpeg("-i trip/IMG_0001.JPG -vf hflip,scale=400:400 trip/IMG_E0001.JPG")
    let program = try Program(scripted: ["trip"], in: sandbox)
    let flipped = [1, 0, 3, 2].map { Sandbox.quadrants[$0] }
    #expect(try program.run("settle").cells.map(\.name) == ["IMG_E0001.JPG", "raw-plain.dng"])
    #expect(try program.quadrants(after: "key Return;settle").matches(flipped))
    #expect(try program.quadrants(after: "tap 125 74;settle").matches(Sandbox.quadrants))
    let photo = try program.photo(after: "")
    #expect(photo.original == true && photo.size == [600, 400] && photo.kind == "live")
    #expect(try program.quadrants(after: "key Right;key Left;settle").matches(flipped))
    let cell = try program.run("do original;settle;key Escape;settle").cells[0]
    #expect(try program.shot().quadrants(in: cell.rect).matches(flipped))
  }

  @Test func aLivePhotoShowsWhatIsSoughtAndPlaysAgainFromItsEnd() throws {
    try sandbox.copyFromRoll("PXL_0001.MP.jpg")
    let program = try Program(scripted: ["trip/PXL_0001.MP.jpg"], in: sandbox)
    #expect(try program.quadrants(after: "seek 3").matches(Sandbox.quadrants.moved(by: 1)))
    let playback = try #require(program.photo(after: "down 1 600 400;wait 0.6").playback)
    #expect(playback.playing && abs(playback.position - 0.25) < 0.01)
  }

  @Test func seekingWhereNothingPlaysIsAnError() throws {
    try sandbox.copyFromRoll("PXL_0002.MP.jpg")
    let program = try Program(scripted: ["trip/PXL_0002.MP.jpg"], in: sandbox)
    try program.send("seek 1\n")
    let (status, _, errors) = try program.finish()
    #expect(status == 1 && errors.contains("line 1: seek: no video or live photo is open"))
  }
}
