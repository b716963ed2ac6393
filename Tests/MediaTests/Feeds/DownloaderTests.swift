import Foundation
import TestSupport
import Testing

@testable import Posix
@testable import Web

@Suite(.serialized) struct DownloaderTests {
  let fixture: FeedFixture
  var server: LoopbackServer { fixture.server }

  init() throws { fixture = try FeedFixture() }

  @Test func aSlowBodyArrivesWhole() {
    server.serve("/a%20%C3%A9", .text("0123456789abcdef", delivery: .slow(seconds: 0.1)))
    #expect(fixture.fetch(target: "/a é") == .success("0123456789abcdef"))
  }

  @Test(arguments: [
    (HTTPResponse(status: 404), DownloadError.status(404)),
    (HTTPResponse(status: 500), .status(500)),
    (HTTPResponse(status: 304), .status(304)),
    (HTTPResponse(status: 302), .status(302)),
    (.text("half of this is lost", delivery: .cutShort), .incomplete),
    (.text("<!doctype html><title>Log in</title>"), .webPage),
    (.redirect(to: "/a"), .tooManyRedirects),
    (HTTPResponse(body: .init(repeating: 1, count: 100_001)), .tooLarge),
    (HTTPResponse(body: .init(repeating: 1, count: 4096), delivery: .endless), .tooLarge),
  ])
  func aBadAnswerFailsAndIsNotKept(response: HTTPResponse, expected: DownloadError) {
    fixture.options.fileByteLimit = 100_000
    server.serve("/a", response)
    #expect(fixture.fetch(target: "/a") == .failure(expected))
    #expect(fixture.cachedFiles.isEmpty)
  }

  @Test func aSilentServerTimesOut() {
    fixture.options.stallSeconds = 1
    server.serve("/a", .text("never", delivery: .held))
    #expect(fixture.fetch(target: "/a") == .failure(.timedOut))
  }

  @Test func afterATimeOutOnlyARetryWaitsForTheServer() {
    fixture.options.stallSeconds = 1
    server.serve("/a", .text("late", delivery: .held))
    let downloader = Downloader(options: fixture.options)
    #expect(fixture.fetch(target: "/a", through: downloader) == .failure(.timedOut))
    #expect(
      fixture.fetch(target: "/b", through: downloader)
        == .failure(.putOff(reason: DownloadError.timedOut.reason, seconds: 30)))
    server.release("/a")
    #expect(
      fixture.fetch(server.address("/a"), through: downloader, isRetry: true) == .success("late"))
    #expect(fixture.fetch(target: "/b", through: downloader) == .failure(.status(404)))
  }

  @Test func aStoppedServerCannotBeReached() {
    server.stop()
    #expect(fixture.fetch(target: "/a") == .failure(.cannotConnect))
  }

  @Test func redirectsAreFollowedOnlyWithinTheWeb() throws {
    let local = FileURI.encode(try fixture.write("private", to: "local"))
    server.serve("/a", .redirect(to: "b/c d"))
    server.serve("/b/c%20d", .text("found"))
    server.serve("/away", .redirect(to: local))
    #expect(fixture.fetch(target: "/a") == .success("found"))
    #expect(fixture.fetch(target: "/away") == .failure(.forbiddenRedirect))
    #expect(fixture.fetch(local) == .failure(.notWebAddress))
  }

  @Test func certificatesAreVerified() throws {
    try fixture.write("secure", to: "a")
    let secure = try SelfSignedServer(folder: fixture.folder)
    defer { secure.stop() }
    #expect(fixture.fetch(secure.address("/a")) == .failure(.untrustedCertificate))
    fixture.options.trustedCertificates = FilePath(secure.certificatePath)
    #expect(fixture.fetch(secure.address("/a")) == .success("secure"))
    #expect(fixture.fetch("https://localhost:\(secure.port)/a") == .failure(.untrustedCertificate))
  }

  @Test func theMostUrgentGoFirstAndTheUnwantedAreCancelled() throws {
    fixture.options.transferCount = 3
    let downloader = Downloader(options: fixture.options)
    let downloads = (0..<10).map { number in
      server.serve("/\(number)", .text("body", delivery: .held))
      return Download(server.address("/\(number)"), purpose: .picture, isRetry: false) {}
    }
    func want(_ numbers: [Int], andSeeRunning running: [Int]) throws {
      downloader.want(numbers.map { downloads[$0] }, for: ObjectIdentifier(fixture))
      try FeedFixture.wait { server.heldTargets.sorted() == running.map { "/\($0)" } }
    }
    try want([0, 1, 2, 3, 4, 5], andSeeRunning: [0, 1, 2])
    try want([2, 5, 4, 3], andSeeRunning: [2, 4, 5])
    // The picture that was just opened doesn't queue behind slow thumbnails.
    try want([9, 2, 5, 4, 3], andSeeRunning: [2, 4, 5, 9])
    try want([], andSeeRunning: [])
    #expect(server.requests.map(\.target).sorted() == ["/0", "/1", "/2", "/4", "/5", "/9"])
    withExtendedLifetime(downloader) {}
  }

  // Changing the environment is safe only in a process of its own.
  #if compiler(>=6.2)
    @Test func loopbackBypassesTheProxy() async {
      await #expect(processExitsWith: .success) {
        let proxy = try LoopbackServer()
        for name in ["no_proxy", "NO_PROXY"] { unsetenv(name) }
        for name in ["http_proxy", "all_proxy"] { setenv(name, proxy.address(""), 1) }
        let fixture = try FeedFixture()
        fixture.server.serve("/a", .text("direct"))
        #expect(fixture.fetch(target: "/a") == .success("direct"))
        #expect(proxy.requests.isEmpty)
      }
    }
  #endif
}
