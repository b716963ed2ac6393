import TestSupport
import Testing

@testable import Decoding
@testable import Imaging
@testable import Media
@testable import Posix

struct JPEGTests {
  private let folder: ScratchFolder
  private let harness = PoolHarness()

  init() throws { folder = try ScratchFolder() }

  private func failure(_ bytes: [UInt8]) throws -> PictureError? {
    try harness.failure(folder.write(bytes, to: "a.jpg"), .thumbnail(side: 50))
  }

  /// `picture` with a multi-picture index that points at `second`, which follows it.
  private func multiPicture(_ picture: String, second: String, type: Int) throws -> [UInt8] {
    let main = try PictureCase.path(picture).contents()
    let extra = try PictureCase.path(second).contents()
    let segmentLength = 66
    var segment =
      [0xFF, 0xE2] + PNGBuilder.big(segmentLength - 2, length: 2) + Array("MPF\0MM\0*".utf8)
    segment +=
      PNGBuilder.big(8) + PNGBuilder.big(1, 0xB002, 7, length: 2) + PNGBuilder.big(32, 26, 0)
    segment += PNGBuilder.big(0x03_0000, main.count, 0, 0)
    segment += PNGBuilder.big(type, extra.count, main.count + segmentLength - 10, 0)
    return Array(main.prefix(2)) + segment + main.dropFirst(2) + extra
  }

  /// They are decoded at an eighth, a quarter and a half, none of which divides 801.
  @Test(arguments: [100, 200, 400]) func aReducedPictureIsNotStretched(side: Int) throws {
    let original = try Bitmap.painted(PixelSize(801, 801)) { x, y in
      x < 768 && y < 768 ? 0xFF00_0000 : 0xFFFF_FFFF
    }
    let size = PixelSize(side, side)
    let reduced = try JPEGReader(PackedThumbnail.pack(original)).render(PixelRect(size), of: size)
    #expect(try reduced.difference(from: original.resized(to: size)).largest < 60)
  }

  @Test func aPreviewLosesItsBars() throws {
    let preview = try harness.picture(PictureCase.path("letterboxed-thumbnail.jpg"), .preview)
    let bitmap = try #require(preview.levels.first)
    #expect(preview.info.size == PixelSize(600, 400))
    #expect(abs(Double(bitmap.size.width) / Double(bitmap.size.height) - 1.5) < 0.03)
    bitmap.expectQuadrants()
    #expect(bitmap.channels(x: 40, y: 0)[0] > 150)
    #expect(bitmap.channels(x: 120, y: bitmap.size.height - 1)[0] > 150)
  }

  @Test func aPreviewOfAnotherShapeIsNotUsed() throws {
    let grey = try Bitmap.painted(PixelSize(160, 120)) { _, _ in 0xFF80_8080 }
    #expect(try grey.removingBars(toMatch: PixelSize(900, 1600)) == nil)
  }

  @Test(arguments: ["orientation-6.jpg", "grey-alpha.png", "rotated.heic"])
  func noPreviewIsNotAFailureAndStartsNothing(name: String) throws {
    let preview = try harness.picture(PictureCase.path(name), .preview)
    #expect(preview.levels.isEmpty)
    #expect(preview.info.size == PixelSize(600, 400))
    #expect(harness.pool.statistics == DecodeStatistics() && harness.helpers.startCount == 0)
  }

  @Test(arguments: ["orientation-6.jpg", "display-p3.jpg"])
  func aLargePreviewIsUprightAndInTheRightColours(name: String) throws {
    let path = try folder.write(multiPicture(name, second: name, type: 0x01_0002), to: "a.jpg")
    try harness.bitmap(path, .preview).expectQuadrants(tolerance: 8)
  }

  @Test func theScreenGetsTheLargerPreview() throws {
    let bytes = try multiPicture("stale-thumbnail.jpg", second: "progressive.jpg", type: 0x01_0001)
    let path = try folder.write(bytes, to: "a.jpg")
    #expect(try harness.bitmap(path, .preview).size.width == 162)
    #expect(
      try harness.results(path, [.preview, .actualSize])[0].get().levels[0].size.width == 600)
  }

  @Test func aGainMapIsNotAPreview() throws {
    let path = try folder.write(
      multiPicture("progressive.jpg", second: "grey.jpg", type: 0), to: "a.jpg")
    #expect(try harness.picture(path, .preview).levels.isEmpty)
  }

  @Test(arguments: ["orientation-1.jpg", "progressive.jpg", "cmyk-profile.jpg"])
  func aFileCutAnywhereIsIncomplete(name: String) throws {
    let bytes = try PictureCase.path(name).contents()
    for length in stride(from: 3, to: bytes.count - 8, by: bytes.count / 97) {
      #expect(try failure(Array(bytes.prefix(length))) == .incomplete, "\(length) bytes")
    }
    #expect(try failure(bytes.dropLast(2)) == nil, "Only the end marker is missing")
  }

  @Test func aFileThatWasAllocatedButNotFilledIsIncomplete() throws {
    let bytes = try PictureCase.path("orientation-1.jpg").contents()
    let zeros = [UInt8](repeating: 0, count: 200_000)
    #expect(try failure(bytes.prefix(bytes.count / 2) + zeros) == .incomplete)
    #expect(try failure(bytes + zeros) == nil)
  }

  @Test func anImpossibleSizeIsRefusedFromTheHeader() throws {
    var bytes = try PictureCase.path("progressive.jpg").contents()
    let frame = try #require(bytes.firstRange(of: [0xFF, 0xC2])).lowerBound
    bytes.replaceSubrange(frame + 5..<frame + 9, with: PNGBuilder.big(60000, 60000, length: 2))
    #expect(try failure(bytes) == .tooManyPixels)
  }

  @Test(arguments: [
    ("", true), ("-ColorSpace#=2 -InteropIndex=", true), ("-ColorSpace#=1", false),
    ("-InteropIndex#=R98", false),
    ("-icc_profile\\<=/usr/share/color/icc/sRGB.icc", false),
  ])
  func aCamerasMarkMeansAdobeRGBUnlessThereIsAProfile(change: String, isAdobeRGB: Bool) throws {
    try folder.run(
      "install -m 644 $cases/adobe-rgb-by-exif.jpg a.jpg; exiftool -q -q -Artist=x \(change) a.jpg")
    let red = try harness.bitmap(folder["a.jpg"]).channels(x: 9, y: 9)[0]
    #expect(isAdobeRGB ? abs(red - 200) < 4 : abs(red - 173) < 4)
  }

  @Test(arguments: [
    "letterboxed-thumbnail.jpg", "display-p3.jpg", "progressive.jpg", "ycck-no-profile.jpg",
  ])
  func mutatedFilesDecodeOrFailCleanly(name: String) throws {
    let original = try multiPicture(name, second: "orientation-6.jpg", type: 0x01_0002)
    var mutator = ByteMutator(seed: 7)
    var decodedCount = 0
    for round in 0..<300 {
      let bytes = mutator.mutate(original, reach: round % 2 == 0 ? 250 : 3000)
      let file = try OpenFile(folder.write(bytes, to: "a.jpg"))
      guard let reader = try? JPEGReader(file), reader.info.size.pixelCount < 4_000_000 else {
        continue
      }
      _ = EmbeddedPreview.read(from: file, of: reader, forScreen: round % 3 == 0)
      guard let bitmap = try? reader.render(.fitted(PixelSize(64, 64))).bitmap else { continue }
      #expect(PixelRect(PixelSize(64, 64)).contains(PixelRect(bitmap.size)))
      decodedCount += 1
    }
    #expect((10..<300).contains(decodedCount))
  }
}
