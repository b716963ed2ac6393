import Foundation
import TestSupport
import Testing

@testable import Helpers
@testable import Imaging
@testable import Media
@testable import Posix

struct HelperTests {
  private let png = PictureCase.path("grey-alpha.png")
  private let webp = PictureCase.path("alpha.webp")
  private let hang = "exec sleep 1000"

  private func request(_ path: FilePath) -> DecodeRequest {
    DecodeRequest(source: .file(path), rendition: .actualSize)
  }

  @Test(arguments: ["kill -KILL $$", "exit 0", "printf 'this is no reply' >&0; exec sleep 1000"])
  func aCrashFailsOnePictureAndTheRestGoOn(misbehaviour: String) throws {
    let helper = try ScriptedHelper(firstTime: misbehaviour)
    let harness = PoolHarness(helpers: helper.options)
    #expect(try harness.failure(png) == .helperCrashed)
    #expect(try harness.failure(webp) == nil)
    #expect(try harness.failure(png) == nil)
    #expect(harness.helpers.startCount == 2)
  }

  @Test func aHangEndsAtTheTimeLimit() throws {
    let helper = try ScriptedHelper(firstTime: hang)
    let harness = PoolHarness(helpers: helper.options) { $0.timeLimit = 0.2 }
    #expect(try harness.failure(png) == .timedOut)
    try pollUntil { !helper.identifiers.contains(where: ScriptedHelper.isAlive) }
  }

  @Test func aHangHoldsUpNothingElseAndEndsWhenUnwanted() throws {
    let helper = try ScriptedHelper(firstTime: hang)
    let harness = PoolHarness(helpers: helper.options)
    harness.pool.want([request(png)])
    try pollUntil { !helper.identifiers.isEmpty }
    let others = [request(PictureCase.path("grey.jpg")), request(webp)]
    harness.pool.want([request(png)] + others)
    #expect(Set([try harness.next().request, try harness.next().request]) == Set(others))
    #expect(ScriptedHelper.isAlive(helper.identifiers[0]))
    harness.pool.want([])
    try pollUntil { !ScriptedHelper.isAlive(helper.identifiers[0]) }
    #expect(harness.pool.take() == nil)
  }

  @Test func shuttingDownKillsABusyHelper() throws {
    let helper = try ScriptedHelper(firstTime: hang)
    let harness = PoolHarness(helpers: helper.options)
    harness.pool.want([request(png)])
    try pollUntil { !helper.identifiers.isEmpty }
    harness.pool.shutDown()
    try pollUntil { !ScriptedHelper.isAlive(helper.identifiers[0]) }
    #expect(harness.pool.take() == nil && harness.postCount == 0)
  }

  @Test func aHelperThatDiedWhileIdleCostsNoPicture() throws {
    let helper = try ScriptedHelper()
    let harness = PoolHarness(helpers: helper.options)
    #expect(try harness.failure(png) == nil)
    let first = helper.identifiers[0]
    kill(first, SIGKILL)
    try pollUntil {
      !ScriptedHelper.isAlive(first) && ScriptedHelper.status("Threads", of: first) == "1"
    }
    #expect(try harness.failure(png) == nil)
  }

  /// Any other would have to decode all of it again.
  @Test func aPictureGoesBackToTheHelperThatHasItOpen() throws {
    let helper = try ScriptedHelper(firstTime: "until [ -e go ]; do sleep 0.01; done")
    var options = helper.options
    options.idleSeconds = 1000
    let supply = HelperSupply(options)
    @Sendable func render(_ order: RenderOrder, of path: FilePath) -> Bool {
      let limit = TimeLimit(seconds: 30)
      return (try? supply.render(order, of: OpenFile(path), as: .png, limit: limit)) != nil
    }
    let screen = RenderOrder.fitted(PixelSize(width: 20, height: 20))
    let hasThumbnail = Monitor(false)
    BackgroundThread.start { [png] in
      let isMade = render(.thumbnail(side: 8), of: png)
      hasThumbnail.withLock { $0 = isMade }
    }
    try pollUntil { !helper.identifiers.isEmpty }
    #expect(render(screen, of: png))
    try helper.folder.write([], to: "go")
    try pollUntil { hasThumbnail.withLock { $0 } }

    // A frozen helper fails whatever it is given.
    let (other, keeper) = (helper.identifiers[0], helper.identifiers[1])
    kill(other, SIGSTOP)
    try #require(render(screen, of: png))
    kill(other, SIGCONT)
    kill(keeper, SIGSTOP)
    let neighbour = try ScratchFolder()
    try neighbour.write(png.contents(), to: "next.png")
    #expect(render(.thumbnail(side: 8), of: neighbour["next.png"]))
  }

  @Test func anIdleHelperIsStoppedAndComesBack() throws {
    let helper = try ScriptedHelper()
    var options = helper.options
    options.idleSeconds = 0.05
    let harness = PoolHarness(helpers: options)
    #expect(try harness.failure(png) == nil)
    try pollUntil { !ScriptedHelper.isAlive(helper.identifiers[0]) }
    #expect(try harness.failure(png) == nil)
  }

  /// Its socket stays open and it can't run, so only the kernel can end it.
  @Test func evenAFrozenHelperEndsWithTheThreadThatStartedIt() throws {
    let helper = try ScriptedHelper()
    let kept = Monitor<HelperProcess?>(nil)
    BackgroundThread.start { [png] in
      guard let process = try? HelperProcess(.general, at: helper.path, niceness: 5) else { return }
      _ = try? process.channel.exchange(
        .render(.preview, .png, .none), file: OpenFile(png), limit: TimeLimit(seconds: .infinity))
      for identifier in helper.identifiers { kill(identifier, SIGSTOP) }
      kept.withLock { $0 = process }
    }
    try pollUntil { kept.withLock { $0 }?.isRunning == false }
    #expect(helper.identifiers.count == 1)
  }

  @Test(arguments: HelperKind.allCases) func aMissingHelperIsNamedAndTheOthersWork(kind: HelperKind)
    throws
  {
    var options = HelperSupply.Options()
    options.programs[kind] = FilePath("/no/such/helper")
    let harness = PoolHarness(helpers: options)
    let failures = try [
      PictureCase.path("grey.jpg"), png, ScratchFolder.roll.appending("turned.mp4"),
    ].map { try harness.failure($0) }
    #expect(
      failures
        == HelperKind.allCases.map {
          $0 == kind ? PictureError("\(kind.rawValue) is missing") : nil
        })
  }

  @Test func aHelperInheritsNoSecretAndNoDescriptor() throws {
    let inheritable = open("/etc/hostname", O_RDONLY)
    defer { close(inheritable) }
    let helper = try ScriptedHelper(firstTime: "env > seen; ls -l /proc/$$/fd >> seen")
    #expect(try PoolHarness(helpers: helper.options).failure(png) == nil)
    let seen = String(decoding: try helper.folder["seen"].contents(), as: UTF8.self)
    #expect(seen.contains("memfd:") && !seen.contains("HOME=") && !seen.contains("hostname"))
  }

  @Test(arguments: [0, 95, 96]) func pixelsThatAreNotAllThereAreRefused(byteCount: Int) throws {
    var reply = HelperReply(confinement: Confinement(hasLandlock: true, hasSeccomp: true))
    (reply.info, reply.size) = (PictureInfo(size: PixelSize(6, 4)), PixelSize(6, 4))
    var message = ByteWriter()
    message.put(run: reply.encoded)
    let helper = try ScriptedHelper(
      firstTime: "head -c \(byteCount) /dev/zero >&3; cat reply >&0; \(hang)")
    try helper.folder.write(message.bytes, to: "reply")
    #expect(
      try PoolHarness(helpers: helper.options).failure(png)
        == (byteCount < 96 ? .helperCrashed : nil))
  }

  /// Each of the first seven helpers hangs, which is more than there are places of any kind.
  @Test func manyHungFilesStarveNoOther() throws {
    let helper = try ScriptedHelper(
      .jpeg, everyTime: "for n in 1 2 3 4 5 6 7; do mkdir $n && \(hang); done")
    let harness = PoolHarness(helpers: helper.options) { $0.patience = 0.05 }
    let requests = (1...8).map {
      DecodeRequest(
        source: .file(PictureCase.path("orientation-\($0).jpg")), rendition: .thumbnail(side: 40))
    }
    harness.pool.want(requests)
    for _ in 0..<6 { try harness.next().result.get().levels[0].expectQuadrants() }
  }
}
