import Foundation
import TestSupport
import Testing

@testable import Library
@testable import Media
@testable import Model
@testable import Posix

@Suite(.serialized) struct FeedSourceTests {
  let fixture: FeedFixture
  var server: LoopbackServer { fixture.server }

  init() throws { fixture = try FeedFixture() }

  func source(_ target: String) -> FeedSource {
    fixture.source(for: .remote(server.address(target)))
  }

  func list(_ source: FeedSource) throws -> Contents { try source.list(until: Cancellation()) }

  func message(of source: FeedSource) -> String? {
    #expect(throws: SourceError.self) { try list(source) }?.message
  }

  @Test func argumentsThatAreFeedsAreRecognised() throws {
    func address(_ text: String) -> FeedAddress? { FeedAddress(argument: Array(text.utf8)) }
    let folder = fixture.path("folder.json").text
    try FileManager.default.createDirectory(atPath: folder, withIntermediateDirectories: false)
    #expect(address("HTTPS://a.test/x") == .remote("HTTPS://a.test/x"))
    #expect(address("/a/B.JSON") == .file(FilePath("/a/B.JSON")))
    #expect(address("file:///a%20b.json") == .file(FilePath("/a b.json")))
    #expect(address("b.json") == .file(FilePath("b.json").absolute))
    for other in [folder, "a.jpg", "json", "-", ""] { #expect(address(other) == nil) }
  }

  @Test func aLocalFeedIsListedOrSaysWhyNot() throws {
    let path = try fixture.write(#"[{"image": "a.jpg"}]"#, to: "trip.json")
    let contents = try list(fixture.source(for: .file(path)))
    #expect(contents.title == "trip.json" && contents[0].primary == .file(fixture.path("a.jpg")))
    let missing = fixture.path("missing.json")
    #expect(message(of: fixture.source(for: .file(missing))) == "\(missing.text): File not found")
  }

  @Test func addressesResolveAgainstWhereTheRedirectsEndedEvenOffline() throws {
    server.serve("/feed", .redirect(to: "/2025/feed"))
    server.serve("/2025/feed", .text(#"["a.jpg"]"#, headers: ["Content-Type": "text/html"]))
    for isOffline in [false, true] {
      if isOffline { server.stop() }
      let source = source("/feed")
      #expect(try list(source)[0].primary == .remote(server.address("/2025/a.jpg")))
    }
  }

  @Test func aFailureSaysWhyAndCanBeRetried() throws {
    let source = source("/feed")
    let name = "127.0.0.1:\(server.port)"
    #expect(message(of: source) == "\(name): Not found (HTTP 404)")
    server.serve("/feed", .text("<html>"))
    #expect(
      message(of: source)
        == "\(name): This is a web page, not a feed or a picture. For a WebDAV folder, write dav://"
    )
    server.serve("/feed", .text("[1,"))
    #expect(message(of: source)?.hasPrefix("\(name): Bad JSON at line 1, column 3") == true)
    server.serve("/feed", .text(#"["a"]"#))
    #expect(try list(source).count == 1)
  }

  @Test func aLibraryOpensAtOnceAndARetryOrReleaseCancelsTheAttemptBefore() throws {
    server.serve("/feed", .text("[]", delivery: .held))
    var options = LibraryOptions()
    (options.dataFolder, options.cacheFolder) = (nil, nil)
    var library: Library? = try Library(source("/feed"), options: options) {}
    for attempt in 1...2 {
      library?.send(attempt == 1 ? .refresh : .retry)
      library?.send(.refresh)
      try FeedFixture.wait { server.requests.count == attempt && server.heldTargets.count == 1 }
      #expect(library?.isBusy(orFetching: true) == true)
    }
    library = nil
    try FeedFixture.wait { server.heldTargets.isEmpty }
  }

  @Test func aPicturesAddressOpensAsOneItemAndIsFetchedOnce() throws {
    server.serve("/photo", HTTPResponse(body: FeedFixture.jpeg(width: 24, height: 16)))
    let pool = fixture.pool()
    let address = server.address("/photo")
    let source = FeedSource(.remote(address), downloader: pool.downloader)
    let contents = try list(source)
    #expect(contents.count == 1 && contents[0].primary == .remote(address))
    pool.want([DecodeRequest(source: contents[0].primary, rendition: .thumbnail(side: 8))])
    #expect(try FeedFixture.eventually(pool.take).result.get().info.size.width == 24)
    #expect(server.requests.count == 1)
  }

  @Test func theHintAtWebDAVKeepsTheEncryption() {
    let error = FeedError(address: .remote("HTTPS://nas.test/a"), cause: .download(.status(405)))
    #expect(error.message == "nas.test: Not a feed (HTTP 405). For a WebDAV folder, write davs://")
  }
}
