import Foundation
import TestSupport
import Testing

/// The real binary, against Debian's rclone and Apache.
@Suite struct WebDAVTests {
  private static let kinds: [DAVServer.Kind] = [.rclone, .apache]
  /// In the order of names.
  private static let names = [
    "#1 at 100%.png", "%41?.png", "a&b <c>+d;e.png", "Été à Zürich.png", "IMG 2.png", "IMG 10.png",
  ]

  private let sandbox: Sandbox

  init() throws {
    sandbox = try Sandbox()
    for (index, name) in Self.names.enumerated() { try paint(name, index) }
  }

  private func paint(_ name: String, _ index: Int) throws {
    try sandbox.paint(name) { _, _ in Sandbox.colour(of: index) }
  }

  private func serve(_ kind: DAVServer.Kind) throws -> DAVServer {
    try DAVServer(kind, serving: sandbox.pictures.path)
  }

  private func names(in state: State) -> [String?] {
    state.cells.map(\.name.removingPercentEncoding)
  }

  private func showsEveryPicture(_ program: Program) throws -> Bool {
    let (state, shot) = (try program.run("settle"), try program.shot())
    return names(in: state) == Self.names
      && state.cells.map { shot[$0.rect.center] }
        .matches(Self.names.indices.map(Sandbox.colour))
  }

  @Test(arguments: DAVServer.Kind.allCases) func awkwardNamesShowTheirOwnPictures(
    kind: DAVServer.Kind
  ) throws {
    try sandbox.write(Data("notes".utf8), to: "notes.txt")
    try paint(".hidden.png", 0)
    let server = try serve(kind)
    defer { server.stop() }
    let program = try Program(scripted: [server.address()], in: sandbox)
    #expect(try showsEveryPicture(program))
    #expect(try program.run().title == "photos")
  }

  @Test(arguments: kinds) func subfoldersAreTilesOrFlattened(kind: DAVServer.Kind) throws {
    try paint("Noël #2 50%/deep/x y.png", 7)
    try paint("Noël #2 50%/z.png", 8)
    let server = try serve(kind)
    defer { server.stop() }
    let program = try Program(scripted: [server.address()], in: sandbox)
    let tile = try #require(program.run("settle").cells.first)
    #expect(tile.kind == "folder")
    #expect(try program.shot()[tile.rect, 0.5, 0.3].distance(to: Sandbox.colour(of: 8)) < 30)
    let inside = try program.run("tap \(tile.rect.target);settle")
    #expect(inside.title == "Noël #2 50%" && names(in: inside) == ["deep", "z.png"])
    #expect(try program.run("key Escape;settle").count == 7)

    #expect(try Program(scripted: ["-r", server.address()], in: sandbox).run("settle").count == 8)
    for spelling in ["/Noël #2 50%/z.png", "/No%c3%abl%20%232%2050%25/z.png"] {
      let one = try Program(scripted: [server.address(spelling)], in: sandbox)
      #expect(try one.photo(after: "settle").uri == inside.cells[1].uri)
    }
  }

  @Test(arguments: DAVServer.Kind.allCases) func aWrongPasswordIsNamed(kind: DAVServer.Kind) throws
  {
    let server = try serve(kind)
    defer { server.stop() }
    for login in ["anna:mistaken", nil] {
      let state = try Program(scripted: [server.address(login: login)], in: sandbox).run("settle")
      let message = try #require(state.message)
      #expect(state.count == 0 && message.contains("password") && !message.contains("mistaken"))
    }
  }

  @Test(arguments: kinds) func netrcGivesTheLogin(kind: DAVServer.Kind) throws {
    let server = try serve(kind)
    defer { server.stop() }
    try Data("machine 127.0.0.1\n  login anna\n  password \(DAVServer.password)\n".utf8)
      .write(to: sandbox.home.appendingPathComponent(".netrc"))
    for login in [nil, "anna"] {
      #expect(
        try showsEveryPicture(Program(scripted: ["-p", server.address(login: login)], in: sandbox)))
    }
  }

  @Test(arguments: kinds) func theServerGoesAwayAndComesBack(kind: DAVServer.Kind) throws {
    let server = try serve(kind)
    defer { server.stop() }
    let first = try Program(scripted: [server.address()], in: sandbox)
    #expect(try showsEveryPicture(first))
    server.stop()
    try first.run("wait 601")
    #expect(try showsEveryPicture(first))
    #expect(try first.finish().status == 0)

    let offline = try Program(scripted: [server.address()], in: sandbox)
    #expect(try showsEveryPicture(offline))
    try FileManager.default.removeItem(atPath: sandbox.path(Self.names[0]))
    try paint("new.png", 9)
    try sandbox.paint(Self.names[1], width: 300) { _, _ in Sandbox.colour(of: 10) }
    try server.start()
    let state = try offline.run("wait 601;settle")
    try #require(names(in: state) == Self.names.dropFirst() + ["new.png"])
    let shot = try offline.shot()
    #expect([0, 5].map { shot[state.cells[$0].rect.center] }.matches([10, 9].map(Sandbox.colour)))
  }

  @Test(arguments: kinds) func aFrameStartsBeforeItsServer(kind: DAVServer.Kind) throws {
    let server = try serve(kind)
    defer { server.stop() }
    server.stop()
    let program = try Program(scripted: ["--kiosk", "-S", "5", server.address()], in: sandbox)
    #expect(try program.run("settle").count == 0)
    try server.start()
    let state = try program.run("wait 31;settle")
    #expect(state.slideshow && state.photo?.status == "ready")
  }

  @Test(arguments: kinds) func datesComeFromNamesOrTheServer(kind: DAVServer.Kind) throws {
    try paint("dated/IMG_20190304_120000.png", 0)
    try paint("dated/a.png", 1)
    try paint("dated/b.png", 2)
    _ = try sandbox.shell(
      "cd trip/dated; touch -d 2021-03-14T12:00Z a.png; touch -d 2015-06-01T12:00Z b.png")
    let server = try serve(kind)
    defer { server.stop() }
    let program = try Program(
      scripted: ["--sort", "date", "--caption", "date", server.address("/dated")], in: sandbox,
      environment: ["TZ": "UTC", "LC_ALL": "C"])
    #expect(try names(in: program.run("settle")) == ["b.png", "IMG_20190304_120000.png", "a.png"])
    #expect(try program.run("key Home;key s;settle").captions == ["1 June 2015"])
    #expect(try program.run("wait 5.1;settle").captions == ["4 March 2019"])
  }

  @Test(arguments: ["", "-movflags +faststart"])
  func aVideoIsDatedByItsOwnTags(flags: String) throws {
    try sandbox.ffmpeg(
      "-f lavfi -i color=gray:s=640x480:d=2,noise=alls=60:allf=t -pix_fmt yuv420p -preset ultrafast -crf 18 \(flags) -metadata creation_time=2019-03-04T10:00:00Z trip/a.mp4"
    )
    let server = try serve(.rclone)
    defer { server.stop() }
    let program = try Program(
      scripted: ["--sort", "date", "--caption", "date", server.address("/a.mp4")], in: sandbox,
      environment: ["TZ": "UTC", "LC_ALL": "C"])
    #expect(try program.run("settle;key p;settle").heading?.first == "4 March 2019, 10:00")
    #expect(try program.run("key s;settle").captions == ["4 March 2019"])
  }

  @Test(arguments: kinds) func aVideoPlaysAndSeeks(kind: DAVServer.Kind) throws {
    try sandbox.writeLongVideo(to: "films/a #1.mp4")
    let server = try serve(kind)
    defer { server.stop() }
    let program = try Program(scripted: [server.address("/films/")], in: sandbox)
    #expect(try program.run("settle").cells.map(\.kind) == ["video"])
    #expect(
      try program.quadrants(after: "key Return;settle;key p;seek 2.5;settle").matches(
        Sandbox.quadrants.moved(by: 2)))
    #expect(
      try program.quadrants(after: "seek 0.5;key p;wait 1;settle").matches(
        Sandbox.quadrants.moved(by: 1)))
  }

  @Test func anOpenVideoFollowsItsReplacement() throws {
    func film(_ colour: String, seconds: Int) throws {
      try sandbox.ffmpeg("-f lavfi -i color=\(colour):d=\(seconds) -pix_fmt yuv420p trip/a.mp4")
    }
    try film("black", seconds: 2)
    let server = try serve(.rclone)
    defer { server.stop() }
    let program = try Program(scripted: [server.address("/a.mp4")], in: sandbox)
    #expect(try [program.shot(after: "settle;key p;settle")[640, 300]].matches([[0, 0, 0]]))
    try film("white", seconds: 3)
    let later = try program.shot(after: "wait 601;settle;seek 1;settle")
    #expect([later[640, 300]].matches([[255, 255, 255]]))
  }

  @Test func nothingOnTheServerIsChanged() throws {
    let server = try serve(.rclone)
    defer { server.stop() }
    let before = try sandbox.shell("find trip -type f -exec md5sum {} +")
    let program = try Program(scripted: [server.address()], in: sandbox)
    try program.run(
      "settle;key Return;key Delete;key Return;key ctrl+3;key ];key shift+x;key Return")
    #expect(try program.run("settle").count == Self.names.count)
    #expect(try sandbox.shell("find trip -type f -exec md5sum {} +") == before)
  }

  @Test func goingIntoAFolderDoesNotStartTheSlideshow() throws {
    try paint("more/a.png", 0)
    let server = try serve(.rclone)
    defer { server.stop() }
    let program = try Program(scripted: ["-S", "5", server.address()], in: sandbox)
    #expect(try program.run("settle").slideshow)
    let inside = try program.run("key s;key Escape;settle;key Home;key Return;settle")
    #expect(inside.title == "more" && inside.mode == "grid")
    let back = try program.run("key Escape;settle")
    #expect(back.title == "photos" && back.mode == "grid")
  }

  @Test func anHTTPAddressOfAFolderSuggestsDAV() throws {
    let server = try serve(.rclone)
    defer { server.stop() }
    for path in ["", "/"] {
      let address = server.address(path).replacing("dav://", with: "http://")
      let state = try Program(scripted: [address], in: sandbox).run("settle")
      #expect(state.message?.hasSuffix("For a WebDAV folder, write dav://") == true)
    }
  }
}
