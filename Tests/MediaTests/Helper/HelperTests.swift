import Foundation
import TestSupport
import Testing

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
    let harness = PoolHarness { $0.helperPath = helper.path }
    #expect(try harness.failure(png) == .helperCrashed)
    #expect(try harness.failure(webp) == nil)
    #expect(try harness.failure(png) == nil)
    #expect(harness.pool.statistics.helperStarts == 2)
  }

  @Test func aHangEndsAtTheTimeLimit() throws {
    let helper = try ScriptedHelper(firstTime: hang)
    let harness = PoolHarness {
      $0.helperPath = helper.path
      $0.timeLimit = 0.2
    }
    #expect(try harness.failure(png) == .timedOut)
    #expect(!helper.identifiers.contains(where: ScriptedHelper.isAlive))
  }

  @Test func aHangHoldsUpNothingElseAndEndsWhenUnwanted() throws {
    let helper = try ScriptedHelper(firstTime: hang)
    let harness = PoolHarness { $0.helperPath = helper.path }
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
    let harness = PoolHarness { $0.helperPath = helper.path }
    harness.pool.want([request(png)])
    try pollUntil { !helper.identifiers.isEmpty }
    harness.pool.shutDown()
    try pollUntil { !ScriptedHelper.isAlive(helper.identifiers[0]) }
    #expect(harness.pool.take() == nil && harness.postCount == 0)
  }

  @Test func aHelperThatDiedWhileIdleCostsNoPicture() throws {
    let helper = try ScriptedHelper()
    let harness = PoolHarness { $0.helperPath = helper.path }
    #expect(try harness.failure(png) == nil)
    let first = helper.identifiers[0]
    kill(first, SIGKILL)
    try pollUntil {
      !ScriptedHelper.isAlive(first) && ScriptedHelper.status("Threads", of: first) == "1"
    }
    #expect(try harness.failure(png) == nil)
  }

  @Test func anIdleHelperIsStoppedAndComesBack() throws {
    let helper = try ScriptedHelper()
    let harness = PoolHarness {
      $0.helperPath = helper.path
      $0.idleSeconds = 0.05
    }
    #expect(try harness.failure(png) == nil)
    try pollUntil { !ScriptedHelper.isAlive(helper.identifiers[0]) }
    #expect(try harness.failure(png) == nil)
  }

  /// Its socket stays open and it can't run, so only the kernel can end it.
  @Test func evenAFrozenHelperEndsWithTheThreadThatStartedIt() throws {
    let helper = try ScriptedHelper()
    let kept = Monitor<HelperProcess?>(nil)
    BackgroundThread.start { [png] in
      guard let process = try? HelperProcess(program: helper.path) else { return }
      _ = try? process.channel.exchange(
        HelperRequest(path: png, order: .preview), limit: TimeLimit())
      for identifier in helper.identifiers { kill(identifier, SIGSTOP) }
      kept.withLock { $0 = process }
    }
    try pollUntil { kept.withLock { $0 }?.isRunning == false }
    #expect(helper.identifiers.count == 1)
  }

  @Test func aMissingHelperIsNamedAndJPEGsStillOpen() throws {
    let folder = try ScratchFolder()
    let harness = PoolHarness { $0.helperPath = folder["absent"] }
    #expect(try harness.failure(png) == .helperMissing)
    #expect(try harness.failure(PictureCase.path("grey.jpg")) == nil)
  }
}
