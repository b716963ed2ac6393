import TestSupport
import Testing

@testable import Imaging
@testable import Posix

struct AnimatedPNGTests {
  private let folder: ScratchFolder
  private let harness = PoolHarness()
  private let red = [255, 0, 0, 255]
  private let blue = [0, 0, 255, 255]
  private let clear = [0, 0, 0, 0]

  init() throws { folder = try ScratchFolder() }

  /// Three pixels in a row, after a green default image that is no part of the animation.
  private func animation(_ frames: [(x: Int, pixels: [[Int]], disposal: UInt8, blend: UInt8)])
    -> [UInt8]
  {
    func data(_ pixels: [[Int]]) -> [UInt8] {
      PNGBuilder.data(rows: [pixels.joined().map(UInt8.init)])
    }
    var bytes =
      PNGBuilder.header(width: 3, height: 1)
      + PNGBuilder.chunk("acTL", PNGBuilder.big(frames.count, 2))
    bytes += PNGBuilder.chunk("IDAT", data(Array(repeating: [0, 255, 0, 255], count: 3)))
    for (index, frame) in frames.enumerated() {
      bytes += PNGBuilder.chunk(
        "fcTL",
        PNGBuilder.big(2 * index, frame.pixels.count, 1, frame.x, 0)
          + PNGBuilder.big(5 * index, 0, length: 2) + [frame.disposal, frame.blend])
      bytes += PNGBuilder.chunk("fdAT", PNGBuilder.big(2 * index + 1) + data(frame.pixels))
    }
    return bytes + PNGBuilder.chunk("IEND")
  }

  private func pixels(_ path: FilePath, frame: Int) throws -> [[Int]] {
    let bitmap = try harness.bitmap(path, .frame(frame, .unbounded))
    return (0..<3).map { bitmap.channels(x: $0, y: 0) }
  }

  @Test func framesAreBlendedAndDisposedOfInAnyOrder() throws {
    let path = try folder.write(
      animation([
        (0, [red, red, red], 0, 0), (1, [[0, 0, 255, 51], clear], 2, 1), (0, [clear, blue], 1, 0),
        (2, [blue], 0, 1),
      ]), to: "a.png")
    let expected = [
      [red, red, red], [red, [204, 0, 51, 255], red], [clear, blue, red], [clear, clear, blue],
    ]
    for frame in [0, 1, 2, 3, 1, 3, 0] {
      #expect(try pixels(path, frame: frame) == expected[frame])
    }
    let info = try harness.picture(path).info
    #expect(info.frameDelays == [0.1, 0.05, 0.1, 0.15] && info.playCount == 2)
  }

  @Test func aBrokenAnimationShowsItsDefaultImage() throws {
    let path = try folder.write(
      animation([(0, [red, red, red], 0, 0), (2, [red, red], 0, 0)]), to: "a.png")
    #expect(
      try pixels(path, frame: 0)[0] == [0, 255, 0, 255]
        && harness.picture(path).info.frameDelays.isEmpty)
  }

  @Test func soDoesOneWhoseFirstFrameIsDamaged() throws {
    var bytes = animation([(0, [red, red, red], 0, 0), (0, [blue], 0, 0)])
    bytes[try #require(bytes.firstRange(of: "fdAT".utf8)).upperBound + 4] = 0
    #expect(try pixels(folder.write(bytes, to: "a.png"), frame: 0)[0] == [0, 255, 0, 255])
  }

  @Test(arguments: [
    "cp $cases/animated.png", "cjxl --quiet -d 0 whole.gif", "cjxl --quiet -d 1 whole.gif",
  ])
  func theSameAnimationPlaysAsAJPEGXL(command: String) throws {
    let expected = try #require(PictureCase.all["animated.png"]?.frames)
    try folder.run(
      "convert $cases/zero-delay.gif -coalesce -set delay 20 whole.gif; \(command) out")
    #expect(try harness.picture(folder["out"]).info.frameDelays == [0.2, 0.2, 0.2])
    for frame in [0, 1, 2, 1, 2, 0] {
      try harness.bitmap(folder["out"], .frame(frame, PixelSize(90, 90))).expectQuadrants(
        expected[frame])
    }
  }
}
