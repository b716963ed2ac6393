import Foundation
import TestSupport
import Testing

@testable import Web

/// Each `fetch` without a downloader stands for a new run of the program.
@Suite(.serialized) struct DownloadCacheTests {
  let fixture: FeedFixture
  var server: LoopbackServer { fixture.server }

  init() throws { fixture = try FeedFixture() }

  @Test(arguments: [("ETag", "if-none-match"), ("Last-Modified", "if-modified-since")])
  func aSavedCopyIsRevalidated(validator: String, condition: String) {
    server.serve("/a", .text("first", headers: [validator: "v1"]))
    #expect(fixture.fetch(target: "/a") == .success("first"))
    server.serve("/a") { $0.headers[condition] == "v1" ? .init(status: 304) : .text("again") }
    #expect(fixture.fetch(target: "/a") == .success("first"))
    server.serve("/a", .text("second"))
    #expect(fixture.fetch(target: "/a") == .success("second"))
    #expect(server.requests.count == 3)
  }

  @Test func theServerIsAskedOnceInARun() {
    let downloader = Downloader(options: fixture.options)
    server.serve("/a", .text("body"))
    for _ in 0..<3 { #expect(fixture.fetch(target: "/a", through: downloader) == .success("body")) }
    #expect(server.requests.count == 1)
  }

  @Test func aFreshCopyNeedsNoRequestButARetryFetchesAfresh() {
    server.serve("/a", .text("first", headers: ["Cache-Control": "max-age=9999", "ETag": "v1"]))
    _ = fixture.fetch(target: "/a")
    server.serve("/a", .text("second"))
    #expect(fixture.fetch(target: "/a") == .success("first"))
    #expect(fixture.fetch(server.address("/a"), isRetry: true) == .success("second"))
    #expect(server.requests.map { $0.headers["if-none-match"] } == [nil, nil])
  }

  @Test func aValidatorGoesOnlyToTheAddressThatGaveIt() {
    server.serve("/latest", .redirect(to: "/1"))
    server.serve("/1", .text("one", headers: ["ETag": "same"]))
    _ = fixture.fetch(target: "/latest")
    server.serve("/latest", .redirect(to: "/2"))
    server.serve("/2") { $0.headers["if-none-match"] == nil ? .text("two") : .init(status: 304) }
    #expect(fixture.fetch(target: "/latest") == .success("two"))
  }

  @Test(arguments: [
    HTTPResponse(status: 503), .text("<html>Wi-Fi login"), .text("newer", delivery: .cutShort),
  ])
  func aSavedCopyStandsInForAFailure(response: HTTPResponse) {
    server.serve("/a", .text("saved"))
    _ = fixture.fetch(target: "/a")
    server.serve("/a", response)
    #expect(fixture.fetch(target: "/a") == .success("saved"))
    server.stop()
    #expect(fixture.fetch(target: "/a") == .success("saved"))
  }

  @Test func oneTimeOutSparesTheServersOtherFiles() {
    for target in ["/a", "/b"] {
      server.serve(target, .text("saved"))
      _ = fixture.fetch(target: target)
      server.serve(target, .text("never", delivery: .held))
    }
    fixture.options.stallSecondsWithSavedCopy = 1
    let downloader = Downloader(options: fixture.options)
    #expect(fixture.fetch(target: "/a", through: downloader) == .success("saved"))
    #expect(fixture.fetch(target: "/b", through: downloader) == .success("saved"))
    #expect(server.requests.count { $0.target == "/b" } == 1)
  }

  @Test func whatTheServerWithdrawsIsForgotten() {
    server.serve("/a", .text("saved"))
    _ = fixture.fetch(target: "/a")
    server.serve("/a", HTTPResponse(status: 404))
    #expect(fixture.fetch(target: "/a") == .failure(.status(404)))
    #expect(fixture.cachedFiles.isEmpty)
  }

  @Test func noStoreStaysOffTheDisk() {
    server.serve("/a", .text("secret", headers: ["Cache-Control": "no-store"]))
    #expect(fixture.fetch(target: "/a") == .success("secret"))
    #expect(fixture.cachedFiles.isEmpty)
  }

  @Test(arguments: ["", "record"])
  func aDamagedEntryIsFetchedAgain(pathExtension: String) throws {
    server.serve("/a", .text("whole", headers: ["Cache-Control": "max-age=9999"]))
    _ = fixture.fetch(target: "/a")
    let file = try #require(fixture.cachedFiles.first { $0.pathExtension == pathExtension })
    try Data("x".utf8).write(to: file)
    #expect(fixture.fetch(target: "/a") == .success("whole"))
  }

  @Test func theFolderStaysWithinItsLimit() throws {
    fixture.options.cacheByteLimit = 200_000
    let downloader = Downloader(options: fixture.options)
    let body = String(repeating: "x", count: 20_000)
    for number in 0..<30 {
      server.serve("/\(number)", .text(body))
      #expect(fixture.fetch(target: "/\(number)", through: downloader) == .success(body))
      let size = try fixture.cachedFiles.reduce(0) { try $0 + Data(contentsOf: $1).count }
      #expect(size <= fixture.options.cacheByteLimit)
    }
    server.stop()
    #expect(fixture.fetch(target: "/29") == .success(body))
    #expect(fixture.fetch(target: "/0") == .failure(.cannotConnect))
  }

  @Test func withNoUsableFolderABoundedMemoryServes() throws {
    fixture.options.cacheFolder = try fixture.write("", to: "file").appending("cache")
    fixture.options.memoryByteLimit = 10
    let downloader = Downloader(options: fixture.options)
    for target in ["/one", "/two", "/one", "/six", "/one", "/two"] {
      server.serve(target, .text(target))
      #expect(fixture.fetch(target: target, through: downloader) == .success(target))
    }
    #expect(server.requests.map(\.target) == ["/one", "/two", "/six", "/two"])
  }
}
