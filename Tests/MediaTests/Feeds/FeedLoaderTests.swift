import Foundation
import TestSupport
import Testing

@testable import Library
@testable import Media
@testable import Model
@testable import Posix
@testable import Web

@Suite(.serialized) struct FeedLoaderTests {
  let fixture: FeedFixture
  var server: LoopbackServer { fixture.server }

  init() throws { fixture = try FeedFixture() }

  func result(of loader: FeedLoader) throws -> Result<Album, FeedError> {
    loader.start()
    return try FeedFixture.eventually(loader.take)
  }

  func loader(_ target: String) -> FeedLoader {
    fixture.loader(for: .remote(server.address(target)))
  }

  func message(of loader: FeedLoader) throws -> String? {
    if case .failure(let error) = try result(of: loader) { error.message } else { nil }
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

  @Test func aLocalFeedLoadsEitherWay() throws {
    let path = try fixture.write(#"[{"image": "a.jpg"}]"#, to: "trip.json")
    let album = try FeedLoader.load(file: path)
    #expect(album.title == "trip.json" && album[0].image == .file(fixture.path("a.jpg")))
    #expect(try result(of: fixture.loader(for: .file(path))).get()[0] == album[0])
    let missing = fixture.path("missing.json")
    #expect(
      try message(of: fixture.loader(for: .file(missing))) == "\(missing.text): File not found")
  }

  @Test func startReturnsAtOnceAndWakesWhenDone() throws {
    server.serve("/feed", .text("[]", delivery: .held))
    let wakeCount = Monitor(0)
    let loader = FeedLoader(
      address: .remote(server.address("/feed")), downloader: Downloader(options: fixture.options),
      wake: { wakeCount.withLock { $0 += 1 } })
    loader.start()
    try FeedFixture.wait { server.heldTargets == ["/feed"] }
    #expect(loader.take() == nil)
    server.release("/feed")
    try FeedFixture.wait { wakeCount.withLock { $0 } == 1 }
    #expect(try loader.take()?.get().count == 0)
    #expect(loader.take() == nil)
  }

  @Test func addressesResolveAgainstWhereTheRedirectsEndedEvenOffline() throws {
    server.serve("/feed", .redirect(to: "/2025/feed"))
    server.serve("/2025/feed", .text(#"["a.jpg"]"#, headers: ["Content-Type": "text/html"]))
    for isOffline in [false, true] {
      if isOffline { server.stop() }
      let loader = loader("/feed")
      #expect(try result(of: loader).get()[0].image == .remote(server.address("/2025/a.jpg")))
    }
  }

  @Test func aFailureSaysWhyAndCanBeRetried() throws {
    let loader = loader("/feed")
    let name = "127.0.0.1:\(server.port)"
    #expect(try message(of: loader) == "\(name): Not found (HTTP 404)")
    server.serve("/feed", .text("<html>"))
    #expect(try message(of: loader) == "\(name): This is a web page, not a feed or a picture")
    server.serve("/feed", .text("[1,"))
    #expect(try message(of: loader)?.hasPrefix("\(name): Bad JSON at line 1, column 3") == true)
    server.serve("/feed", .text(#"["a"]"#))
    #expect(try result(of: loader).get().count == 1)
  }

  @Test func aRestartOrReleaseCancelsTheAttemptBefore() throws {
    server.serve("/feed", .text("[]", delivery: .held))
    var loader: FeedLoader? = loader("/feed")
    for attempt in 1...2 {
      loader?.start()
      try FeedFixture.wait { server.requests.count == attempt && server.heldTargets.count == 1 }
      #expect(loader?.take() == nil)
    }
    loader = nil
    try FeedFixture.wait { server.heldTargets.isEmpty }
  }

  @Test func aPicturesAddressOpensAsOneItemAndIsFetchedOnce() throws {
    server.serve("/photo", HTTPResponse(body: FeedFixture.jpeg(width: 24, height: 16)))
    let pool = fixture.pool()
    let address = server.address("/photo")
    let loader = FeedLoader(address: .remote(address), downloader: pool.downloader) {}
    let album = try result(of: loader).get()
    #expect(album.count == 1 && album[0].image == .remote(address))
    pool.want([DecodeRequest(source: album[0].image, rendition: .thumbnail(side: 8))])
    #expect(try FeedFixture.eventually(pool.take).result.get().info.size.width == 24)
    #expect(server.requests.count == 1)
  }
}
