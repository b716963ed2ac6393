import Foundation
import TestSupport
import Testing

/// What the real binary says when a server gives nothing, nothing new or only a part.
@Suite struct SourceTroubleTests {
  private let sandbox: Sandbox
  private let server: LoopbackServer
  private let picture: HTTPResponse
  private var host: String { "127.0.0.1:\(server.port)" }

  init() throws {
    (sandbox, server) = (try Sandbox(flatPictures: 2), try LoopbackServer())
    picture = HTTPResponse(body: Array(try Sandbox.bytes(ofCase: "grey.jpg")))
  }

  private func frame(_ address: String) throws -> Program {
    try Program(scripted: ["--kiosk", "-S", "1000", address], in: sandbox)
  }

  private func complaints(of program: Program) throws -> [String] {
    let result = try program.finish()
    #expect(result.status == 0 && result.output.isEmpty)
    return result.errors.split(separator: "\n").map {
      String($0).replacing("fluidview: ", with: "")
    }
  }

  @Test func anEmptyFrameGivesEachReasonOnce() throws {
    defer { server.stop() }
    server.serve("/photos/", HTTPResponse(status: 401))
    let program = try frame("dav://anna:s3cret@\(host)/photos")
    try program.run("settle;wait 31;settle")
    for status in [404, 401, 404] {
      server.serve("/photos/", HTTPResponse(status: status))
      try program.run("wait 31;settle")
    }
    #expect(
      try complaints(of: program) == [
        "\(host): Wrong or missing user name or password (HTTP 401)",
        "\(host): Not found (HTTP 404)",
      ])
  }

  @Test func aRefusalStandsThoughItsPageIsCutOff() throws {
    defer { server.stop() }
    server.serve(
      "/photos/", HTTPResponse(status: 404, body: Array("No such folder".utf8), delivery: .cutShort)
    )
    let program = try frame("dav://\(host)/photos")
    try program.run("settle")
    #expect(try complaints(of: program) == ["\(host): Not found (HTTP 404)"])
  }

  @Test func aSharesTokenIsLeftOut() throws {
    defer { server.stop() }
    for address in [
      server.address("/s/T0KEN"), "dav://\(host)/public.php/dav/files/T0KEN",
      "http://127.0.0.1:port/s/T0KEN", "dav://127.0.0.1:port/public.php/dav/files/T0KEN",
    ] {
      let program = try frame(address)
      try? program.send("settle\n")
      let errors = try program.finish().errors
      #expect(errors.contains("127.0.0.1") && !errors.contains("T0KEN"), "\(errors)")
    }
  }

  @Test func aMissingFeedFileIsNamed() throws {
    defer { server.stop() }
    let program = try frame("gone.json")
    try program.run("settle;wait 31;settle")
    #expect(try complaints(of: program).map { $0.contains("gone.json: ") } == [true])
  }

  @Test func picturesThatAreRefusedAreToldOfOnce() throws {
    defer { server.stop() }
    server.serve("/feed", .text(#"["a.jpg?key=s3cret", "b.jpg"]"#))
    let program = try frame(server.address("/feed"))
    try program.run("settle;wait 31;settle")
    #expect(
      try complaints(of: program) == ["can't show a picture from \(host): Not found (HTTP 404)"])
  }

  @Test func aCertificateThatIsNoLongerTrustedIsToldOf() throws {
    defer { server.stop() }
    try sandbox.write(Data(#"["1.png"]"#.utf8), to: "feed.json")
    let secure = try SelfSignedServer(folder: sandbox.pictures)
    defer { secure.stop() }
    let address = secure.address("/feed.json")
    let trusting = try Program(
      scripted: [address], in: sandbox, environment: ["CURL_CA_BUNDLE": "trip/certificate.pem"])
    #expect(try trusting.run("settle").message == nil)
    #expect(try complaints(of: trusting).isEmpty)

    let text = "Showing saved pictures. 127.0.0.1:\(secure.port): Untrusted certificate"
    let wary = try Program(scripted: [address], in: sandbox)
    let state = try wary.run("settle")
    #expect(state.message == text && state.cells.map(\.status) == ["ready"])
    #expect(try complaints(of: wary) == [text])
  }

  @Test func aSavedListingIsToldOfAgainAfterARecovery() throws {
    defer { server.stop() }
    server.serve("/photos/", .listing(of: "/photos/", ["a.jpg"]))
    server.serve("/photos/a.jpg", picture)
    let program = try Program(scripted: ["dav://\(host)/photos"], in: sandbox)
    try program.run("settle")
    let text = "Showing saved pictures. \(host): Server error (HTTP 500)"
    for _ in 0..<2 {
      server.serve("/photos/", HTTPResponse(status: 500))
      #expect(try program.run("wait 601;settle").message == text)
      #expect(try program.run("wait 601;settle").message == nil)
      server.serve("/photos/", .listing(of: "/photos/", ["a.jpg"]))
      #expect(try program.run("wait 601;settle").message == nil)
    }
    #expect(try complaints(of: program) == [text])
  }

  @Test func subfoldersThatAreLeftOutOrStaleAreToldOf() throws {
    defer { server.stop() }
    server.serve("/photos/", .listing(of: "/photos/", ["a.jpg", "2024/", "2025/"]))
    server.serve("/photos/a.jpg", picture)
    server.serve("/photos/2024/b.jpg", picture)
    for year in [2024, 2025] { server.serve("/photos/\(year)/", HTTPResponse(status: 404)) }
    let texts = [
      "Can't list “2024” and 1 other folder. \(host): Not found (HTTP 404)",
      "Can't list “2025”. \(host): Not found (HTTP 404)",
      "Showing saved pictures. \(host): Server error (HTTP 500)",
    ]
    let program = try Program(scripted: ["-r", "dav://\(host)/photos"], in: sandbox)
    var state = try program.run("settle")
    #expect(state.message == texts[0] && state.count == 1)
    server.serve("/photos/2024/", .listing(of: "/photos/2024/", ["b.jpg"]))
    state = try program.run("wait 601;settle")
    #expect(state.message == texts[1] && state.count == 2)
    server.serve("/photos/2025/", .listing(of: "/photos/2025/", []))
    #expect(try program.run("wait 601;settle").message == nil)
    server.serve("/photos/2024/", HTTPResponse(status: 500))
    state = try program.run("wait 601;settle")
    #expect(state.message == texts[2] && state.count == 2)
    #expect(try complaints(of: program) == texts)
  }

  @Test func aRefusedLoginLeavesTheSlideshowAlone() throws {
    defer { server.stop() }
    server.serve("/photos/", .listing(of: "/photos/", ["a.jpg"]))
    server.serve("/photos/a.jpg", picture)
    let program = try frame("dav://\(host)/photos")
    try program.run("settle")
    server.serve("/photos/", HTTPResponse(status: 401))
    let state = try program.run("wait 601;settle")
    #expect(state.slideshow && state.photo?.status == "ready" && state.message == nil)
    let text = "Showing saved pictures. \(host): Wrong or missing user name or password (HTTP 401)"
    #expect(try program.run("key s").message == text)
    #expect(try complaints(of: program) == [text])
  }
}
