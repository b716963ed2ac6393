import TestSupport
import Testing

@testable import Helpers
@testable import Imaging
@testable import Media
@testable import Posix

/// A sanitizer's own memory leaves no room for a cap.
@Suite(.enabled(if: !ScriptedHelper.isSanitized)) struct MemoryTests {
  private let folder: ScratchFolder
  private var options = HelperSupply.Options()

  init() throws {
    folder = try ScratchFolder()
    (options.cap, options.budget) = (200 << 20, 260 << 20)
  }

  /// Each result is a whole picture, and is kept for a later step.
  private func svg(filterCount: Int) throws -> FilePath {
    let steps = (0..<filterCount).map { "<feFlood flood-color='#c83228' result='r\($0)'/>" }
      .joined()
    let text = """
      <svg xmlns='http://www.w3.org/2000/svg' width='1000' height='1000'>
      <filter id='f'>\(steps)</filter><rect width='1000' height='1000' filter='url(#f)'/></svg>
      """
    return try folder.write(Array(text.utf8), to: "\(filterCount).svg")
  }

  @Test func aFileThatOutgrowsTheCapSaysSoAndTheNextOpens() throws {
    func little(_ numbers: Int...) -> [UInt8] {
      numbers.flatMap { number in (0..<4).map { UInt8(number >> (8 * $0) & 0xFF) } }
    }
    let bmp =
      Array("BM".utf8) + little(64, 0, 62, 40, 16384, 16384, 0x8_0001, 1, 2, 0, 0, 2, 0, 0, 0) + [
        0, 1,
      ]
    var jpeg = try PictureCase.path("progressive.jpg").contents()
    let frame = try #require(jpeg.firstRange(of: [0xFF, 0xC2])).lowerBound
    jpeg.replaceSubrange(frame + 5..<frame + 9, with: [0x30, 0, 0x30, 0])
    let harness = PoolHarness(helpers: options)
    for path in [
      try svg(filterCount: 3000), try folder.write(bmp, to: "a.bmp"),
      try folder.write(jpeg, to: "a.jpg"),
    ] {
      #expect(
        try harness.failure(path, .fitted(PixelSize(1000, 1000))) == .tooMuchMemory, "\(path.text)")
    }
    try harness.bitmap(PictureCase.path("rotated.heic")).expectQuadrants(tolerance: 8)
  }

  @Test func aFileThatOutgrowsTheGuessGetsASecondTry() throws {
    let harness = PoolHarness(helpers: options)
    let bitmap = try harness.bitmap(svg(filterCount: 33), .fitted(PixelSize(1000, 1000)))
    #expect(
      bitmap.channels(x: 500, y: 500) == [200, 50, 40, 255] && harness.helpers.startCount == 2)
  }

  @Test func largeWorkTakesTurnsAndSmallWorkPassesIt() throws {
    let helper = try ScriptedHelper(firstTime: "exec sleep 1000")
    var options = options
    options.programs = helper.options.programs
    let (supply, stop) = (HelperSupply(options), Cancellation())
    let file = try OpenFile(PictureCase.path("alpha.webp"))
    @Sendable func askForMuch(_ limit: TimeLimit) throws -> HelperAnswer {
      try supply.ask(
        .render(.thumbnail(side: 9), .webp, .none), file: file, expectedBytes: 1 << 30, limit: limit
      )
    }
    BackgroundThread.start {
      _ = try? askForMuch(TimeLimit(seconds: .infinity) { !stop.isCancelled })
    }
    try pollUntil { !helper.identifiers.isEmpty }
    #expect(
      try runShell("grep 'data size' /proc/\(helper.identifiers[0])/limits").contains(
        " \(200 << 20) "))
    #expect(throws: PictureError.timedOut) { try askForMuch(TimeLimit(seconds: 0.1)) }
    #expect(try supply.inflate([]) == [] && helper.identifiers.count == 1)
    stop.cancel()
    #expect(try askForMuch(TimeLimit(seconds: .infinity)).bitmap != nil)
  }
}
