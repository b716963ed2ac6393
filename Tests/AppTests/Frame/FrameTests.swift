import Foundation
import Layout
import Testing

/// What a photo frame shows, in the real binary.
@Suite struct FrameTests {
  private let sandbox: Sandbox

  init() throws { sandbox = try Sandbox() }

  private func paintPortraits(_ count: Int) throws {
    for index in 0..<count {
      try sandbox.paint("\(index).png", width: 300, height: 400) { _, _ in Sandbox.colour(of: index)
      }
    }
  }

  private func frame(
    _ arguments: String, on backend: Backend = .dummy, environment: [String: String] = [:]
  ) throws -> Program {
    try Program(
      scripted: arguments.split(separator: " ").map(String.init) + ["trip"], in: sandbox,
      on: backend,
      environment: ["LC_ALL": "C", "TZ": "UTC"].merging(environment) { $1 })
  }

  @Test(arguments: Backend.allCases) func eachFitFillsTheWindowInItsOwnWay(backend: Backend) throws
  {
    try paintPortraits(2)
    func row(_ options: String) throws -> [RGB] {
      let shot = try frame("-S 5 --theme light " + options, on: backend).shot(after: "settle")
      return [20, 600, 1260].map { shot[$0, 400] }
    }
    let (first, second) = (Sandbox.colour(of: 0), Sandbox.colour(of: 1))
    #expect(try row("--fit contain") == [.zero, first, .zero])
    #expect(try row("--fit cover") == [first, first, first])
    #expect(try row("--fit pair") == [first, first, second])
    let blurred = try row("")
    #expect(blurred[1] == first && blurred[0] == blurred[2])
    // The surround has the picture's colour, dimmed.
    #expect(blurred[0].y > 80 && blurred[0].y < first.y - 30 && blurred[0].x < blurred[0].y / 2)
  }

  @Test(arguments: Backend.allCases) func theSurroundHasNoEdges(backend: Backend) throws {
    try sandbox.paint("a.png", width: 300, height: 600) { _, y in
      y < 300 ? [255, 0, 0] : [0, 0, 255]
    }
    let shot = try frame("-S 5", on: backend).shot(after: "settle")
    #expect(shot[50, 10].x > 80 && shot[50, 790].z > 80)
    #expect((1..<800).allSatisfy { shot[50, $0].distance(to: shot[50, $0 - 1]) <= 4 })
  }

  @Test(arguments: Backend.allCases, [90, 180, 270])
  func theOutputIsTurnedWhole(backend: Backend, degrees: Int) throws {
    try sandbox.copyFromRoll("IMG_0001.JPG", "turned.mp4")
    let upright = try frame(degrees == 180 ? "--size 640x400" : "--size 400x640", on: backend)
    let turned = try frame("--size 640x400 --rotate \(degrees)", on: backend)
    let cell = try upright.run("settle").cells[1].rect
    for commands in ["settle", "tap \(cell.target);settle;seek 1.5;settle"] {
      let (plain, shot) = (try upright.shot(after: commands), try turned.shot(after: commands))
      #expect(try turned.run().photo?.frame == upright.run().photo?.frame)
      try #require(shot.width == 640 && shot.height == 400)
      let misses = stride(from: 0, to: 640 * 400, by: 7).count {
        let (x, y) = ($0 % 640, $0 / 640)
        let source =
          degrees == 90
          ? plain[y, 639 - x] : degrees == 180 ? plain[639 - x, 399 - y] : plain[399 - y, x]
        return shot[x, y].distance(to: source) > 24
      }
      #expect(misses < 50)
    }
    #expect(try turned.run().photo?.index == 1)
  }

  @Test(arguments: [RGB(255, 255, 255), .zero]) func textStandsOutFromAnyPicture(colour: RGB) throws
  {
    try sandbox.paint("Snow.png", width: 640, height: 400) { _, _ in colour }
    let program = try frame("-S 5 --caption name --clock")
    let shot = try program.shot(after: "clock 2026-03-01T09:05;settle;wait 1")
    #expect(try program.run().captions == ["Snow.png", "09:05"])
    for (xs, ys) in [(0..<300, 700..<800), (980..<1280, 0..<120)] {
      let levels = xs.flatMap { x in ys.map { shot[x, $0].y } }
      // White letters on grey of 119 or darker have a contrast of 4.5 to 1.
      #expect(levels.count { $0 > 250 } > 100 && levels.count { $0 <= 119 } > 2000)
    }
  }

  @Test(arguments: [
    ("en_US", "June 1, 2024", "3:04 PM"), ("de_DE", "1. Juni 2024", "15:04"),
    ("ja_JP", "2024年06月01日", "15:04"),
  ])
  func datesAndTheClockFollowTheLocale(name: String, day: String, time: String) throws {
    try sandbox.copyFromRoll("IMG_0001.JPG")
    _ = try sandbox.shell("localedef -i \(name) -f UTF-8 ./\(name).UTF-8")
    let program = try frame(
      "-S 5 --caption date,folder --clock",
      environment: ["LOCPATH": sandbox.home.path, "LC_ALL": name + ".UTF-8"])
    #expect(try program.run("clock 2026-03-01T15:04;settle").captions == [day, "trip", time])
  }

  @Test func aCaptionFollowsItsFile() throws {
    try paintPortraits(1)
    let program = try frame("-S 5 --caption date")
    try program.run("settle")
    _ = try sandbox.shell("cp trip/0.png new; touch -d 2015-06-01T12:00Z new; mv new trip/0.png")
    try program.waitUntil { $0.captions == ["1 June 2015"] }
  }

  @Test func aFeedsTitlesAndDatesShow() throws {
    try paintPortraits(2)
    let feed =
      #"[{"image": "0.png", "title": "Maples", "date": "2025-11-20"}, {"image": "1.png", "date": "2025-02-30"}]"#
    try sandbox.write(Data(feed.utf8), to: "feed.json")
    let program = try Program(
      scripted: ["-S", "5", "--caption", "title,date", "trip/feed.json"], in: sandbox,
      environment: ["LC_ALL": "C"])
    #expect(try program.run("settle").captions == ["Maples", "20 November 2025"])
    #expect(try program.run("wait 5.1;settle").captions == ["2025-02-30"])
  }

  @Test(arguments: Backend.allCases) func theNightIsBlackUntilATouch(backend: Backend) throws {
    try paintPortraits(3)
    let program = try frame("--kiosk -S 3600 --clock --sleep 23:00-07:00", on: backend)
    #expect(try !program.run("clock 2026-03-01T22:59;settle").asleep)
    let night = try program.shot(after: "wait 61")
    #expect(try program.run().asleep && program.run().captions.isEmpty)
    #expect(
      stride(from: 0, to: 1280 * 800, by: 11).allSatisfy { night[$0 % 1280, $0 / 1280] == .zero })
    #expect(try program.shot(after: "tap 640 400;wait 59")[640, 400] == Sandbox.colour(of: 0))
    #expect(try program.run("wait 2").asleep)
    #expect(try !program.run("key F7").asleep)
  }

  @Test func nothingIsDecodedOrDrawnAtNight() throws {
    try paintPortraits(12)
    let program = try frame("-p --stats -S 5 --clock --sleep 23:00-07:00")
    try program.run("clock 2026-03-01T23:30;settle;wait \(7 * 3600)")
    let figures = try program.finish().errors
    // The black frame, and what was begun for the first slides before the clock was set.
    #expect(try #require(figures.firstMatch(of: /frames: (\d+)/)).1 == "1")
    #expect(try #require(figures.firstMatch(of: /decodes: (\d+)/).flatMap { Int($0.1) }) <= 4)
  }

  /// Berlin's night is an hour shorter in March, and an hour longer in October.
  @Test(arguments: [("2026-03-28", 7), ("2026-06-01", 8), ("2026-10-24", 9)])
  func theNightFollowsDaylightSaving(day: String, hours: Int) throws {
    try paintPortraits(1)
    let program = try frame(
      "-S 60 --sleep 23:00-07:00", environment: ["TZ": "CET-1CEST,M3.5.0,M10.5.0/3"])
    #expect(try program.run("clock \(day)T23:00;wait \(hours * 3600 - 1)").asleep)
    #expect(try !program.run("wait 2").asleep)
  }

  @Test func aVideoStopsForTheNight() throws {
    try sandbox.copyFromRoll("turned.mp4", "IMG_0001.JPG")
    let program = try frame("-S 5 -n 2 --sleep 23:00-07:00")
    let before = try program.photo(after: "clock 2026-03-01T12:00;settle;wait 1")
    try #require(before.playback?.playing == true)
    let after = try program.photo(after: "clock 2026-03-01T23:00;wait 100")
    #expect(after.index == before.index && after.playback?.playing != true)
    #expect(try program.photo(after: "clock 2026-03-02T07:00;wait 5").index == 0)
  }

  @Test(arguments: ["trip", "trip/drive/photos", "-r trip/drive", "-l trip/drive/photos"])
  func aKioskWaitsForItsPictures(arguments: String) throws {
    let program = try Program(
      scripted: ["--kiosk", "-S", "5"] + arguments.split(separator: " ").map(String.init),
      in: sandbox)
    let waiting = try program.run("settle;wait 3600")
    #expect(waiting.count == 0 && waiting.message == "Waiting for pictures")
    try sandbox.copyCase("grey.jpg", to: "drive/photos/a.jpg")
    try program.waitUntil { $0.slideshow }
    #expect(try program.photo(after: "settle").status == "ready")
    let result = try program.finish()
    #expect(result.status == 0 && result.errors.contains("waiting for") == (arguments != "trip"))
  }
}
