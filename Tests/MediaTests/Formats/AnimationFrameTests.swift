import TestSupport
import Testing

@testable import Imaging

struct AnimationFrameTests {
  private let folder: ScratchFolder
  private let harness = PoolHarness()

  init() throws { folder = try ScratchFolder() }

  @Test(arguments: ["cp $cases/zero-delay.gif a", "gif2webp -quiet $cases/zero-delay.gif -o a"])
  func patchesBuildOnEachOtherInAnyOrder(command: String) throws {
    try folder.run(command)
    let frames = try #require(PictureCase.all["zero-delay.gif"]?.frames)
    #expect(
      try harness.picture(folder["a"], .thumbnail(side: 50)).info.frameDelays == [0.1, 0.1, 0.1])
    for index in [0, 1, 2, 0, 2, 2, 1] {
      let picture = try harness.picture(folder["a"], .frame(index, PixelSize(300, 300)))
      #expect(picture.levels.map(\.size) == [PixelSize(300, 200)])
      picture.levels[0].expectQuadrants(frames[index], tolerance: 2, "frame \(index)")
    }
    #expect(try harness.failure(folder["a"], .frame(3, .unbounded)) == .noSuchPart)
  }

  @Test(arguments: ["cp a.gif a", "gif2webp -quiet a.gif -o a"])
  func disposalTimingAndPlayCountAreKept(command: String) throws {
    try folder.run(
      """
      convert -loop 3 -size 2x2 -dispose none -delay 1 -page 8x2+0+0 xc:red \
        -dispose background -delay 2 -page +2+0 xc:lime -dispose previous -delay 30 -page +4+0 xc:blue \
        -dispose none -delay 150 -page +6+0 xc:white a.gif; \(command)
      """)
    let (red, green, blue, white): (UInt32, UInt32, UInt32, UInt32) = (
      0xFFFF_0000, 0xFF00_FF00, 0xFF00_00FF, 0xFFFF_FFFF
    )
    let rows = [[red, 0, 0, 0], [red, green, 0, 0], [red, 0, blue, 0], [red, 0, 0, white]]
    for index in [0, 1, 2, 3, 0] {
      let picture = try harness.picture(folder["a"], .frame(index, .unbounded))
      #expect([0, 2, 4, 6].map { picture.levels[0].pixels[$0] } == rows[index], "frame \(index)")
      #expect(picture.info.frameDelays == [0.1, 0.02, 0.3, 1.5] && picture.info.playCount == 3)
    }
  }

  @Test func aGIFWithOneBadImagePlaysOn() throws {
    var bytes = try PictureCase.path("zero-delay.gif").contents()
    bytes.replaceSubrange(1000..<1010, with: [UInt8](repeating: 0xFF, count: 10))
    let last = try harness.bitmap(folder.write(bytes, to: "a.gif"), .frame(2, .unbounded))
    #expect(last.channels(x: 450, y: 300) == [40, 170, 70, 255])
  }

  @Test(arguments: ["cp a.gif a", "gif2webp -quiet -m 0 a.gif -o a"])
  func playedFramesAreNotKept(command: String) throws {
    // 150 frames of 2.4 MB: the first fills the screen, and each of the rest changes a dot.
    try folder.run(
      """
      convert -size 1000x600 xc:navy -size 2x2 \\( xc:red xc:lime -duplicate 74,0-1 \\) a.gif
      \(command)
      """)
    let helper = try ScriptedHelper()
    let harness = PoolHarness(helpers: helper.options)
    for index in 0..<150 { _ = try harness.bitmap(folder["a"], .frame(index, .unbounded)) }
    try helper.expectPeakMemory(underMegabytes: 150)
  }

  @Test func anAVIFSequencePlays() throws {
    try folder.run(
      """
      convert -size 64x64 xc:black PNG24:0.png; convert -size 64x64 xc:white PNG24:1.png
      avifenc -s 10 --fps 4 0.png 1.png 0.png a.avif
      """)
    for index in [0, 1, 2, 1] {
      let picture = try harness.picture(folder["a.avif"], .frame(index, .unbounded))
      #expect(picture.info.frameDelays == [0.25, 0.25, 0.25])
      #expect(abs(picture.levels[0].channels(x: 9, y: 9)[0] - index % 2 * 255) <= 3)
    }
  }
}
