import Foundation
import TestSupport
import Testing

@testable import Imaging
@testable import Media

@Suite(.serialized) struct RemotePictureTests {
  let fixture: FeedFixture
  let jpeg = FeedFixture.jpeg(width: 48, height: 32)
  var server: LoopbackServer { fixture.server }

  init() throws { fixture = try FeedFixture() }

  func request(_ target: String, _ rendition: Rendition = .thumbnail(side: 16)) -> DecodeRequest {
    DecodeRequest(source: .remote(server.address(target)), rendition: rendition)
  }

  /// For each request, the picture's width or the reason why it failed.
  func outcomes(of requests: [DecodeRequest], in pool: DecodePool) throws -> [String?] {
    pool.want(requests)
    var outcomes: [DecodeRequest: String] = [:]
    for _ in requests {
      let decoded = try FeedFixture.eventually(pool.take)
      switch decoded.result {
      case .success(let picture): outcomes[decoded.request] = String(picture.info.size.width)
      case .failure(let error): outcomes[decoded.request] = error.reason
      }
    }
    return requests.map { outcomes[$0] }
  }

  @Test func eachBadItemFailsAlone() throws {
    server.serve("/good", HTTPResponse(body: jpeg))
    server.serve("/text", .text("words"))
    let local = fixture.folder.appendingPathComponent("local.jpg")
    try Data(jpeg).write(to: local)
    let refused = ["", local.absoluteString].map {
      DecodeRequest(source: .remote($0), rendition: .thumbnail(side: 16))
    }
    let requests = refused + ["/gone", "/text", "/good"].map { request($0) }
    #expect(
      try outcomes(of: requests, in: fixture.pool()) == [
        "No image address", "Not an http or https address", "Not found (HTTP 404)", "Not a picture",
        "48",
      ])
  }

  @Test func renditionsShareOneDownloadAndWorkOfflineLater() throws {
    server.serve("/a", HTTPResponse(body: jpeg))
    let requests = [.preview, .thumbnail(side: 8), .tile(level: 0, column: 0, row: 0)].map {
      request("/a", $0)
    }
    #expect(try outcomes(of: requests, in: fixture.pool()) == ["48", "48", "48"])
    #expect(server.requests.count == 1)
    server.stop()
    #expect(try outcomes(of: requests, in: fixture.pool()) == ["48", "48", "48"])
  }

  @Test func aChangedPictureIsFetchedAgainWhileARequestForItIsOpen() throws {
    server.serve("/a", HTTPResponse(body: jpeg))
    let (pool, requests) = (fixture.pool(), [8, 16].map { request("/a", .thumbnail(side: $0)) })
    pool.want(requests)
    _ = try FeedFixture.eventually(pool.take)
    server.serve("/a", HTTPResponse(body: FeedFixture.jpeg(width: 64, height: 32)))
    _ = pool.downloader.doubt([server.address("/a")])
    pool.forget([requests[0].source])
    #expect(try outcomes(of: requests, in: pool) == ["64", "64"])
  }

  @Test func aSlowDownloadHoldsNoWorkerAndIsCancelledWhenUnwanted() throws {
    server.serve("/slow", HTTPResponse(body: jpeg, delivery: .held))
    server.serve("/quick", HTTPResponse(body: jpeg))
    let pool = fixture.pool()
    pool.want([request("/slow"), request("/quick")])
    #expect(try FeedFixture.eventually(pool.take).request == request("/quick"))
    try FeedFixture.wait { server.heldTargets == ["/slow"] }
    pool.want([])
    try FeedFixture.wait { server.heldTargets.isEmpty }
    #expect(pool.take() == nil)
  }

  @Test(arguments: [
    HTTPResponse(status: 500), .text("junk", headers: ["Cache-Control": "max-age=99"]),
  ])
  func askingAgainRetries(firstResponse: HTTPResponse) throws {
    let pool = fixture.pool()
    server.serve("/a", firstResponse)
    #expect(try outcomes(of: [request("/a")], in: pool) != ["48"])
    server.serve("/a", HTTPResponse(body: jpeg))
    #expect(try outcomes(of: [request("/a")], in: pool) == ["48"])
  }

  @Test func aLongListIsWorkedThrough() throws {
    let requests = (0..<150).map { number in
      server.serve("/\(number)", HTTPResponse(body: FeedFixture.jpeg(width: number + 1, height: 8)))
      return request("/\(number)")
    }
    let refused = DecodeRequest(source: .remote(""), rendition: .preview)
    #expect(
      try outcomes(of: requests + [refused], in: fixture.pool(writesToDisk: false))
        == (1...150).map(String.init) + ["No image address"])
  }

  @Test func aPrivateRunWritesNothingEvenForTheHelpersFormats() throws {
    server.serve("/a", HTTPResponse(body: jpeg))
    server.serve("/b", .text(#"<svg xmlns="http://www.w3.org/2000/svg" width="30" height="20"/>"#))
    let pool = fixture.pool(writesToDisk: false)
    #expect(try outcomes(of: [request("/a"), request("/b")], in: pool) == ["48", "30"])
    #expect(try FileManager.default.contentsOfDirectory(atPath: fixture.folder.path).isEmpty)
  }
}
