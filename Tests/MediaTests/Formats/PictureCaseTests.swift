import TestSupport
import Testing

@testable import Imaging

struct PictureCaseTests {
  @Test func everyFileIsACase() throws {
    #expect(
      try runShell("ls \"$1\"", PictureCase.folder.text).split(separator: "\n").count == PictureCase
        .all.count + 1)
  }

  @Test(arguments: PictureCase.all.filter(\.value.shows).keys.sorted())
  func aCaseShowsRightInEveryRendition(name: String) throws {
    let expected = try #require(PictureCase.all[name])
    let size = PixelSize(try #require(expected.width), try #require(expected.height))
    let level = expected.scalable == true ? -4 : size.width > 1024 ? 6 : 1
    let renditions: [Rendition] = [
      .thumbnail(side: 90), .fitted(PixelSize(1280, 800)), .tile(level: level, column: 0, row: 0),
    ]
    for result in try PoolHarness().results(PictureCase.path(name), renditions) {
      let picture = try result.get()
      #expect(picture.info.isScalable == (expected.scalable == true))
      #expect(picture.info.size.width * size.height == picture.info.size.height * size.width)
      #expect(picture.info.isScalable || picture.info.size == size)
      #expect(picture.info.isScalable || picture.levels[0].isOpaque == (expected.alpha == nil))
      for bitmap in picture.levels where bitmap.size.height >= 12 {
        bitmap.expectQuadrants(
          try #require(expected.quadrants), alpha: expected.alpha,
          tolerance: try #require(expected.tolerance), "\(bitmap.size)")
      }
    }
  }

  @Test(arguments: [
    ("empty.jpg", PictureError.empty), ("text.jpg", .notAPicture),
    ("cut-in-header.jpg", .incomplete),
    ("half-copied.jpg", .incomplete),
  ])
  func aBrokenCaseSaysWhy(name: String, reason: PictureError) throws {
    #expect(try PoolHarness().failure(PictureCase.path(name)) == reason)
  }

  @Test(arguments: [
    "alpha.webp", "webp-named.jpg", "grey-alpha.png", "zero-delay.gif", "padding-zero.bmp",
    "rotated.heic", "rotated.avif", "rotated.jxl", "viewbox-only.svg", "wide-16bit.tif",
    "large-new-encoder.jxl",
  ])
  func aHalfCopiedFileOfAnyFormatIsIncomplete(name: String) throws {
    let folder = try ScratchFolder()
    let harness = PoolHarness()
    let bytes = try PictureCase.path(name).contents()
    for tenths in [3, 5, 7, 9] {
      let path = try folder.write(Array(bytes.prefix(bytes.count * tenths / 10)), to: name)
      #expect(try harness.failure(path, .thumbnail(side: 50)) == .incomplete, "\(tenths) tenths")
    }
  }

  @Test(arguments: [
    "alpha.webp", "grey-alpha.png", "zero-delay.gif", "padding-zero.bmp", "rotated.heic",
    "rotated.avif", "rotated.jxl", "viewbox-only.svg", "wide-16bit.tif", "animated.png",
    "tone-map.heic",
  ])
  func mutatedFilesLeaveThePoolWorking(name: String) throws {
    let folder = try ScratchFolder()
    let harness = PoolHarness()
    let original = try PictureCase.path(name).contents()
    var mutator = ByteMutator(seed: 12)
    for round in 0..<60 {
      let path = try folder.write(
        mutator.mutate(original, reach: round % 2 == 0 ? 60 : 4000), to: "\(round)")
      let failure = try harness.failure(path, .frame(round % 3, PixelSize(40, 40)))
      // These pass through parsing of our own. The other formats' libraries are allowed to crash.
      #expect(
        failure != .helperCrashed
          || !["gif", "bmp", "avif", "webp"].contains(where: name.hasSuffix))
    }
    #expect(try harness.failure(PictureCase.path(name), .frame(0, PixelSize(40, 40))) == nil)
  }
}
