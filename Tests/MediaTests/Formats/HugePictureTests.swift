import TestSupport
import Testing

@testable import Imaging

@Suite(.serialized)
struct HugePictureTests {
  private let folder: ScratchFolder

  init() throws { folder = try ScratchFolder() }

  @Test func aPNGOf400MegapixelsIsNeverHeldWhole() throws {
    try folder.run("vips black a.v 100 100; vips zoom a.v 'a.png[compression=1]' 200 200")
    let helper = try ScriptedHelper()
    let harness = PoolHarness(helpers: helper.options)
    for rendition in [Rendition.fitted(PixelSize(1280, 800)), .tile(level: 0, column: 39, row: 39)]
    {
      #expect(try harness.picture(folder["a.png"], rendition).info.size == PixelSize(20000, 20000))
    }
    try helper.expectPeakMemory(underMegabytes: 300)  // Whole, its one channel would be 400 MB.
  }

  @Test func aLargeInterlacedPNGMatchesThePlainOne() throws {
    try folder.run(
      """
      vips resize $cases/alpha.webp a.v 10.11 --kernel linear
      vips copy a.v 'plain.png[compression=1]'; vips copy a.v 'interlaced.png[compression=1,interlace]'
      """)
    let harness = PoolHarness()
    for rendition in [
      Rendition.thumbnail(side: 200), .tile(level: 0, column: 5, row: 3),
      .tile(level: 2, column: 1, row: 1),
    ] {
      let gap = try harness.bitmap(folder["interlaced.png"], rendition)
        .difference(from: harness.bitmap(folder["plain.png"], rendition))
      #expect(gap.mean < 0.5, "\(rendition)")
    }
  }

  @Test func aLargeInterlacedPNGIsNotStretchedByItsReduction() throws {
    try folder.run(
      """
      vips black a.v 4800 4800
      vips embed a.v 'a.png[compression=1,interlace]' 0 0 4913 4913 --extend white
      """)
    // The edge falls nine tenths of the way through pixel 299.
    let bitmap = try PoolHarness().bitmap(folder["a.png"], .thumbnail(side: 307))
    #expect(bitmap.channels(x: 299, y: 9)[0] < 60 && bitmap.channels(x: 300, y: 9)[0] > 220)
  }

  @Test func aHugeProgressiveJPEGGetsItsMemoryAtTheFirstTry() throws {
    try folder.run("vips zoom $cases/grey.jpg 'a.jpg[interlace]' 15 15")
    let harness = PoolHarness()
    let greys = try #require(PictureCase.all["grey.jpg"]?.quadrants)
    try harness.bitmap(folder["a.jpg"], .thumbnail(side: 100)).expectQuadrants(greys)
    #expect(harness.helpers.startCount == 1)
  }

  @Test func anImpossibleSizeIsRefusedFromTheHeader() throws {
    var bytes = try PictureCase.path("zero-delay.gif").contents()
    bytes.replaceSubrange(6..<10, with: [0xFF, 0xFF, 0xFF, 0xFF])
    #expect(try PoolHarness().failure(folder.write(bytes, to: "a.gif")) == .tooManyPixels)
  }
}
