import Foundation
import TestSupport
import Testing

@Suite final class LoginTests {
  private static let proof = "Basic " + Data("anna:s3cret".utf8).base64EncodedString()

  private let sandbox: Sandbox
  private let home: LoopbackServer
  private let stranger: LoopbackServer
  private let picture: HTTPResponse

  init() throws {
    (sandbox, home, stranger) = (try Sandbox(), try LoopbackServer(), try LoopbackServer())
    picture = HTTPResponse(body: Array(try Sandbox.bytes(ofCase: "grey.jpg")))
  }

  deinit {
    home.stop()
    stranger.stop()
  }

  private func guarded(_ target: String, _ response: HTTPResponse) {
    home.serve(target) {
      $0.headers["authorization"] == Self.proof ? response : HTTPResponse(status: 401)
    }
  }

  private func withLogin(_ address: String) -> String {
    address.replacing("://", with: "://anna:s3cret@")
  }

  private var filesWithThePassword: String {
    get throws {
      try sandbox.shell("grep -rlF -e s3cret -e '\(Self.proof.dropFirst(6))' . || true")
    }
  }

  @Test(arguments: [false, true]) func aLoginGoesToItsOriginAndNoOther(isInNetrc: Bool) throws {
    let images = ["a.jpg", home.address("/b.jpg"), "here", "away", stranger.address("/c.jpg")]
    guarded("/moved", .redirect(to: home.address("/feed.json")))
    guarded("/feed.json", .text(String(decoding: try JSONEncoder().encode(images), as: UTF8.self)))
    for target in ["/a.jpg", "/b.jpg"] { guarded(target, picture) }
    guarded("/here", .redirect(to: home.address("/a.jpg")))
    guarded("/away", .redirect(to: stranger.address("/c.jpg")))
    stranger.serve("/c.jpg", picture)
    if isInNetrc { _ = try sandbox.shell("echo default login anna password s3cret > .netrc") }
    let address = home.address("/moved")
    let state = try Program(scripted: [isInNetrc ? address : withLogin(address)], in: sandbox).run(
      "settle")
    #expect(state.cells.map(\.status) == Array(repeating: "ready", count: 5))
    #expect(stranger.requests.map { $0.headers["authorization"] } == [nil, nil])
  }

  @Test(arguments: ["feed", "feed with logins", "folder"])
  func aPasswordIsNeverShownPrintedOrStored(source: String) throws {
    guarded("/a.jpg", picture)
    guarded("/", .listing(of: "/", ["a.jpg", "gone.jpg"]))
    guarded("/feed.json", .text(#"["a.jpg", "gone.jpg"]"#))
    let item = withLogin(home.address("/a.jpg"))
    let items = [item, String(item.dropFirst("http:".count)), item.replacing("@", with: "/#@")]
    stranger.serve("/feed.json", .text("\(items)"))
    let address =
      switch source {
      case "feed": withLogin(home.address("/feed.json"))
      case "folder": withLogin(home.address("/")).replacing("http", with: "dav")
      default: stranger.address("/feed.json")
      }
    let program = try Program(scripted: ["-o", "--stats", address], in: sandbox)
    let state = try program.run("settle;key m;key Return;key i;settle")
    #expect(state.photo?.status == "ready" && state.panel?.isEmpty == false)
    let commandLine = try Data(
      contentsOf: URL(fileURLWithPath: "/proc/\(program.process.processIdentifier)/cmdline"))
    let result = try program.finish()
    #expect(result.output.hasPrefix(home.address("/a.jpg") + "\n"))
    #expect(!"\(state)\(result)\(String(decoding: commandLine, as: UTF8.self))".contains("s3cret"))
    #expect(try filesWithThePassword.isEmpty)
    #expect(try Program(scripted: [address], in: sandbox).run("settle").cells[0].marked)
  }

  @Test(arguments: [
    ["dav://anna:s3cret/x@127.0.0.1:1/"], ["http://anna:s3cret/x@127.0.0.1:1/feed.json"],
    ["trip", "http://anna:s3cret@127.0.0.1:1/a.jpg"], ["ftp://anna:s3cret@127.0.0.1:1/"],
    ["--size", "dav://anna:s3cret@127.0.0.1:1/"], ["--feed=dav://anna:s3cret@127.0.0.1:1/"],
  ])
  func aComplaintLeavesThePasswordOut(arguments: [String]) throws {
    let program = try Program(scripted: arguments, in: sandbox)
    try? program.send("settle\nstate\n")
    let result = try program.finish()
    #expect(!(result.output + result.errors).isEmpty && !"\(result)".contains("s3cret"))
  }

  @Test func whatAnEarlierReleaseCachedIsWiped() throws {
    guarded("/feed.json", .text("[]"))
    _ = try sandbox.shell(
      "mkdir -p .cache/fluidview/downloads; echo \(withLogin(home.address("/"))) > .cache/fluidview/downloads/12ab.record"
    )
    try Program(scripted: [withLogin(home.address("/feed.json"))], in: sandbox).run("settle")
    #expect(try filesWithThePassword.isEmpty)
  }
}
