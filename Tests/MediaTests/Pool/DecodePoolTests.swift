import TestSupport
import Testing

@testable import Imaging
@testable import Media

struct DecodePoolTests {
  private let requests = PictureCase.all.keys.sorted().flatMap { name in
    [Rendition.preview, .thumbnail(side: 40), .tile(level: 5, column: 0, row: 0)].map {
      DecodeRequest(source: .file(PictureCase.path(name)), rendition: $0)
    }
  }

  @Test func aChurningListGetsEachResultOnce() throws {
    let harness = PoolHarness { $0.mailboxByteLimit = 20_000 }
    var random = ByteMutator(seed: 8)
    var lacking = requests
    while !lacking.isEmpty {
      lacking.shuffle(using: &random)
      harness.pool.want(Array(lacking.suffix(5)))
      harness.pool.want(Array(lacking.prefix(20)))
      let decoded = try harness.next()
      lacking.remove(at: try #require(lacking.firstIndex(of: decoded.request)))
      if case .failure(let error) = decoded.result { #expect(error != .abandoned) }
    }
    #expect(harness.pool.take() == nil)
  }

  @Test func oneListIsEnoughForEveryResult() throws {
    let harness = PoolHarness { $0.mailboxByteLimit = 1 }
    harness.pool.want(requests)
    #expect(Set(try requests.map { _ in try harness.next().request }) == Set(requests))
    try harness.waitForPosts(requests.count)
    #expect(harness.postCount == requests.count)
  }

  @Test func whatIsNotAFileFailsWithoutWaiting() throws {
    let folder = try ScratchFolder()
    try folder.run(
      "mkfifo pipe.jpg; truncate -s 5G huge.jpg; dd if=$cases/grey.jpg of=huge.jpg conv=notrunc status=none"
    )
    let harness = PoolHarness()
    #expect(try harness.failure(folder["pipe.jpg"]) == .notAFile)
    #expect(try harness.failure(folder.path) == .notAFile)
    #expect(try harness.failure(folder["gone.jpg"]) == .missing)
    #expect(try harness.failure(folder["huge.jpg"]) == .fileTooLarge)
  }

  @Test func renditionsHaveTheSizeAskedAndAreNeverEnlarged() throws {
    let harness = PoolHarness()
    let path = PictureCase.path("orientation-6.jpg")
    let picture = try harness.picture(path, .thumbnail(side: 100))
    #expect(
      picture.levels.map(\.size) == [(150, 100), (75, 50), (38, 25)].map { PixelSize($0, $1) })
    #expect(picture.info.fileByteCount == (try path.contents().count))
    #expect(try harness.bitmap(path, .fitted(PixelSize(301, 900))).size == PixelSize(301, 201))
    #expect(try harness.bitmap(path, .thumbnail(side: 5000)).size == PixelSize(600, 400))
    #expect(try harness.bitmap(path, .fitted(PixelSize(0, -4))).size == PixelSize(1, 1))
    #expect(
      try harness.bitmap(PictureCase.path("panorama.jpg"), .thumbnail(side: 800)).size.width == 8192
    )
  }

  @Test func anUnknownBuiltInPictureFails() throws {
    let harness = PoolHarness()
    harness.pool.want([DecodeRequest(source: .builtIn("none"), rendition: .thumbnail(side: 8))])
    #expect(throws: PictureError("No such built-in picture")) { try harness.next().result.get() }
  }
}
