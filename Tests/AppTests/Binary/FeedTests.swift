import Foundation
import TestSupport
import Testing

@Suite struct FeedTests {
  private let feed = """
    {"title": "Autumn", "items": [{"image": "a.jpg", "title": "Maples"}, {"image": "gone.jpg"}]}
    """

  private func serveGallery(on server: LoopbackServer) throws {
    server.serve("/feed.json", .text(feed))
    server.serve(
      "/a.jpg", HTTPResponse(body: Array(try Sandbox.bytes(ofCase: "orientation-6.jpg"))))
  }

  @Test func failedFeedSaysWhyAndRetries() throws {
    let (sandbox, server) = (try Sandbox(), try LoopbackServer())
    defer { server.stop() }
    server.serve("/feed.json", HTTPResponse(status: 500))
    let program = try Program(scripted: [server.address("/feed.json")], in: sandbox)
    #expect(try program.run().message == "Loading…")
    #expect(try program.run("settle").message?.contains("500") == true)

    try serveGallery(on: server)
    let state = try program.run("tap 640 496;settle")
    #expect(state.message == nil && state.cells.map(\.status) == ["ready", "failed"])

    #expect(try program.photo(after: "tap 240 130;settle").error?.contains("404") == true)
    server.serve("/gone.jpg", HTTPResponse(body: Array(try Sandbox.bytes(ofCase: "grey.jpg"))))
    #expect(try program.photo(after: "tap 640 496;settle").status == "ready")
  }

  @Test func photoFrameRecoversAndRefreshesByItself() throws {
    let (sandbox, server) = (try Sandbox(), try LoopbackServer())
    defer { server.stop() }
    let program = try Program(
      scripted: ["--kiosk", "-S", "100", server.address("/feed.json")], in: sandbox)
    #expect(try program.run("settle").count == 0)
    server.serve("/feed.json", .text(#"[{"image": "a.jpg"}]"#))
    #expect(try program.photo(after: "wait 31;settle").status == "failed")
    try serveGallery(on: server)
    let state = try program.run("wait 601;settle")
    #expect(state.count == 2 && state.photo?.status == "ready")
  }

  @Test func gallerySeenOnceOpensOffline() throws {
    let (sandbox, server) = (try Sandbox(), try LoopbackServer())
    try serveGallery(on: server)
    for _ in 0..<2 {
      let program = try Program(scripted: [server.address("/feed.json")], in: sandbox)
      #expect(try program.photo(after: "settle;key Return;settle").size == [600, 400])
      #expect(try program.finish().status == 0)
      server.stop()
    }
  }

  @Test func aDroppedFeedOpensAndInfoNamesItsDate() throws {
    let sandbox = try Sandbox(flatPictures: 2)
    try sandbox.write(
      Data(#"{"title": "Autumn", "items": [{"image": "1.png", "date": "2025-11-20"}]}"#.utf8),
      to: "feed.json")
    let program = try Program(scripted: ["trip"], in: sandbox)
    let state = try program.run("settle;drop trip/feed.json;settle")
    #expect(state.title == "Autumn" && state.cells.map(\.name) == ["1.png"])
    let rows = try #require(program.run("key Return;key i;settle").panel)
    #expect(rows.contains(["Date", "20 November 2025"]) && !rows.contains { $0[0] == "Modified" })
  }

  @Test func localFeedOpensOrIsRefusedWithItsPosition() throws {
    let sandbox = try Sandbox()
    try sandbox.write(Data("[]".utf8), to: "empty.json")
    #expect(try Program(scripted: ["trip/empty.json"], in: sandbox).run().message != nil)
    try sandbox.write(Data("{\n\"items\": [,]}".utf8), to: "bad.json")
    let result = try Program(scripted: ["trip/bad.json"], in: sandbox).finish()
    #expect(result.status == 1 && result.errors.contains("line 2"))
  }
}
