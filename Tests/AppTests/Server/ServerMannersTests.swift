import Foundation
import TestSupport
import Testing

@testable import Posix

/// The real binary, against a server that does what each test tells it to.
@Suite final class ServerMannersTests {
  private let sandbox: Sandbox
  private let server: LoopbackServer
  private let pictures: [[UInt8]]

  init() throws {
    let sandbox = try Sandbox(flatPictures: 2)
    pictures = try (0..<2).map { try FilePath(sandbox.path("\($0).png")).contents() }
    (self.sandbox, server) = (sandbox, try LoopbackServer())
  }

  deinit { server.stop() }

  @Test(arguments: ["/s/Ab3x", "/index.php/s/Ab3x", "/s/Ab3x/", "/s/Ab3x?dir=/"])
  func aShareLinkOpensItsFolder(link: String) throws {
    let folder = "/cloud/public.php/dav/files/Ab3x/"
    server.serve(folder, .listing(of: folder, ["a.png"]))
    server.serve(folder + "a.png", HTTPResponse(body: pictures[0]))
    let state = try Program(scripted: [server.address("/cloud" + link)], in: sandbox).run("settle")
    #expect(state.cells.map(\.status) == ["ready"] && !state.title.contains("Ab3x"))
    #expect(server.requests.map(\.method) == ["PROPFIND", "GET"])
    #expect(server.requests[0].headers["depth"] == "1")
  }

  @Test func aFeedMayHaveAnAddressLikeAShare() throws {
    server.serve("/s/autumn", .text(#"["/a.png"]"#))
    #expect(
      try Program(scripted: [server.address("/s/autumn")], in: sandbox).run("settle").count == 1)
  }

  @Test func aPosterFetchesLittleOfItsVideo() throws {
    try sandbox.writeLongVideo(to: "a.mp4")
    let video = try FilePath(sandbox.path("a.mp4")).contents()
    try #require(video.count > 7_000_000)
    server.serve("/feed.json", .text(#"["a.mp4"]"#))
    server.serve("/a.mp4") { .range(of: video, for: $0) }
    let program = try Program(scripted: [server.address("/feed.json")], in: sandbox)
    #expect(try program.run("settle").cells.map(\.status) == ["ready"])
    let ranges = server.requests.dropFirst().map { $0.headers["range"] }
    #expect(!ranges.contains(nil) && ranges.count <= 4)

    // In short steps, since a long one skips pieces, and only those that were fetched are saved.
    let end = "key Return;settle" + String(repeating: ";wait 0.1;settle", count: 35)
    #expect(try program.quadrants(after: end).matches(Sandbox.quadrants.moved(by: 3)))
    #expect(try program.finish().status == 0)
    server.stop()
    let offline = try Program(scripted: [server.address("/feed.json")], in: sandbox)
    #expect(try offline.quadrants(after: "settle;" + end).matches(Sandbox.quadrants.moved(by: 3)))
  }

  @Test func aVideoPlaysFromAServerWithoutRanges() throws {
    try sandbox.writeLongVideo(to: "a.mp4")
    server.serve("/feed.json", .text(#"["a.mp4"]"#))
    server.serve("/a.mp4", HTTPResponse(body: try FilePath(sandbox.path("a.mp4")).contents()))
    let program = try Program(scripted: [server.address("/feed.json")], in: sandbox)
    #expect(
      try program.quadrants(after: "settle;key Return;settle;seek 2.5;settle").matches(
        Sandbox.quadrants.moved(by: 2)))
  }

  @Test(arguments: [429, 503]) func everyCellLoadsFromABusyServer(status: Int) throws {
    server.serve("/feed.json", .text("\((0..<20).map { "\($0).png" })"))
    let opening = Monitor<Double?>(nil)
    for number in 0..<20 {
      server.serve("/\(number).png") { [pictures] _ in
        opening.withLock {
          $0 = $0 ?? Uptime.now + 1
          return Uptime.now < $0 ?? 0
            ? HTTPResponse(status: status, headers: ["Retry-After": "1"])
            : HTTPResponse(body: pictures[0])
        }
      }
    }
    let state = try Program(scripted: [server.address("/feed.json")], in: sandbox).run("settle")
    #expect(state.cells.map(\.status) == Array(repeating: "ready", count: 20))
    // Only the transfers that had begun together are refused.
    #expect(server.requests.count <= 1 + 20 + 8)
  }

  @Test func aServerThatAsksForAnHourIsLeftAlone() throws {
    server.serve("/feed.json", .text("\((0..<12).map { "\($0).png" })"))
    for number in 0..<12 {
      server.serve("/\(number).png", HTTPResponse(status: 429, headers: ["Retry-After": "3600"]))
    }
    let program = try Program(scripted: [server.address("/feed.json")], in: sandbox)
    #expect(
      try program.run("settle;wait 200;settle").cells.allSatisfy {
        $0.error?.contains("busy") == true
      })
    #expect(server.requests.count <= 1 + 8)
  }

  @Test func aFileInAFolderMayBeReplacedWithinItsMaxAge() throws {
    server.serve("/", .listing(of: "/", ["a.png"]))
    for index in 0..<2 {
      server.serve(
        "/a.png", HTTPResponse(headers: ["Cache-Control": "max-age=86400"], body: pictures[index]))
      let program = try Program(
        scripted: ["-S", "5", "dav://127.0.0.1:\(server.port)"], in: sandbox)
      #expect(try program.shot(after: "settle")[640, 400] == Sandbox.colour(of: index))
    }
  }

  @Test func aVideoGoesOnAfterARetry() throws {
    try sandbox.writeLongVideo(to: "a.mp4")
    let video = try FilePath(sandbox.path("a.mp4")).contents()
    server.serve("/feed.json", .text(#"["a.mp4"]"#))
    server.serve("/a.mp4") { .range(of: video, for: $0) }
    let program = try Program(scripted: [server.address("/feed.json")], in: sandbox)
    try program.run("settle")
    server.serve("/a.mp4", HTTPResponse(status: 500))
    #expect(try program.run("key Return;settle;wait 2;settle").message?.contains("500") == true)
    server.serve("/a.mp4") { .range(of: video, for: $0) }
    #expect(
      try program.quadrants(after: "key r;settle;seek 2.2;wait 1;settle").matches(
        Sandbox.quadrants.moved(by: 3)))
  }

  @Test func aNoCachePictureIsCheckedWithItsFeed() throws {
    func serve(_ index: Int) {
      server.serve(
        "/cam.png",
        HTTPResponse(
          headers: ["Cache-Control": "no-cache", "ETag": "\"\(index)\""], body: pictures[index]))
    }
    server.serve("/feed.json", .text(#"["cam.png"]"#))
    serve(0)
    let program = try Program(scripted: ["-S", "10", server.address("/feed.json")], in: sandbox)
    #expect(try program.shot(after: "settle")[640, 400] == Sandbox.colour(of: 0))
    serve(1)
    #expect(try program.shot(after: "wait 590;settle")[640, 400] == Sandbox.colour(of: 0))
    #expect(try program.shot(after: "wait 11;settle")[640, 400] == Sandbox.colour(of: 1))
  }

  @Test func aLookUpThatNeverEndsDoesNotHoldBackTheSavedCopy() throws {
    // Every name is this machine's until the file "stall" exists.
    let resolver = """
      #define _GNU_SOURCE
      #include <dlfcn.h>
      #include <unistd.h>
      int getaddrinfo(const char *name, const char *service, const void *hints, void *result) {
        while (access("stall", F_OK) == 0) pause();
        __typeof__(getaddrinfo) *real = dlsym(RTLD_NEXT, "getaddrinfo");
        return real("127.0.0.1", service, hints, result);
      }
      """
    try sandbox.write(Data(resolver.utf8), to: "resolver.c")
    _ = try sandbox.shell("clang -shared -fPIC -o resolver.so trip/resolver.c")
    server.serve("/feed.json", .text(#"["a.png"]"#))
    server.serve("/a.png", HTTPResponse(body: pictures[0]))
    for _ in 0..<2 {
      let program = try Program(
        scripted: ["http://frame.test:\(server.port)/feed.json"], in: sandbox,
        environment: ["LD_PRELOAD": sandbox.home.path + "/resolver.so", "no_proxy": "*"])
      #expect(try program.run("settle").cells.map(\.status) == ["ready"])
      #expect(try program.finish().status == 0)
      _ = try sandbox.shell("touch stall")
    }
    #expect(server.requests.count == 2)
  }
}
