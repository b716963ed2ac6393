import TestSupport
import Testing

@testable import Helpers
@testable import Imaging
@testable import Posix

/// HEICs of a phone's kind, which libavcodec decodes, against libheif's pixels.
struct TiledHEICTests {
  private static let size = PixelSize(601, 403)

  private let folder: ScratchFolder
  /// Each lacks the other's helper.
  private let quick = TiledHEICTests.harness(without: .general)
  private let libheif = TiledHEICTests.harness(without: .player)

  init() throws {
    folder = try ScratchFolder()
    try folder.run(
      """
      convert -seed 2 -size 601x403 plasma: -blur 0x3 -depth 8 PNG24:scene.png
      convert $cases/orientation-1.jpg -resize '601x403!' -strip PNG24:quadrants.png
      """)
  }

  private static func harness(without kind: HelperKind) -> PoolHarness {
    var options = HelperSupply.Options()
    options.programs[kind] = FilePath("/nowhere")
    return PoolHarness(helpers: options)
  }

  private func builder(_ source: String = "scene.png") throws -> HEICBuilder {
    try HEICBuilder(source, size: Self.size, in: folder)
  }

  private func expectAgreement(
    _ builder: HEICBuilder, _ renditions: [Rendition], _ comment: String = ""
  ) throws {
    let path = try folder.write(builder.bytes, to: "a.heic")
    for rendition in renditions {
      let gap = try quick.bitmap(path, rendition).difference(from: libheif.bitmap(path, rendition))
      #expect(gap.mean < 1.5 && gap.largest < 40, "\(comment) \(rendition): \(gap)")
    }
  }

  @Test func everySizeAndTileAgrees() throws {
    try expectAgreement(
      builder(),
      [
        .actualSize, .fitted(PixelSize(290, 290)), .thumbnail(side: 96), .thumbnail(side: 50),
        .thumbnail(side: 16), .tile(level: 0, column: 1, row: 0),
        .tile(level: 1, column: 0, row: 0),
      ])
  }

  @Test func onlyTheTilesUnderASheetAreDecoded() throws {
    try folder.run("vips resize scene.png wide.png 52.8186 --vscale 0.1588")
    var wide = try HEICBuilder("wide.png", size: PixelSize(31744, 64), in: folder)
    let whole = try folder.write(wide.bytes, to: "whole.heic")
    wide.tiles.frames[0] = [0, 0, 0, 9, 1]
    let broken = try folder.write(wide.bytes, to: "broken.heic")
    let last = Rendition.tile(level: 0, column: 61, row: 0)
    #expect(try quick.bitmap(broken, last).difference(from: libheif.bitmap(whole, last)).mean < 1)
    #expect(try quick.failure(broken, .thumbnail(side: 96)) != nil)
  }

  @Test func turnsAndMirrorsApplyInTheirOrder() throws {
    var picture = try builder()
    let boxes = [("irot", 1), ("irot", 2), ("irot", 3), ("imir", 0), ("imir", 1)].map {
      HEICBuilder.box($0, [UInt8($1)])
    }
    for chosen in [[0], [1], [2], [3], [4], [0, 3], [0, 4], [4, 0], [2, 4]] {
      picture.properties = chosen.map { boxes[$0] }
      try expectAgreement(picture, [.fitted(PixelSize(250, 250))], "\(chosen)")
    }
  }

  @Test(arguments: [
    ("yuv420p", "smpte170m", "full"), ("yuv420p", "bt709", "limited"),
    ("yuv420p10le", "bt709", "full"), ("yuv420p10le", "smpte170m", "limited"),
  ])
  func theStreamOrTheContainerSaysWhatTheNumbersMean(format: String, matrix: String, range: String)
    throws
  {
    var picture = try HEICBuilder(
      "quadrants.png", size: Self.size, in: folder, format: format, matrix: matrix, range: range)
    let stated = HEICBuilder.colour(
      primaries: 1, matrix: matrix == "bt709" ? 1 : 6, isFull: range == "full")
    for properties in [[], [stated]] {
      picture.properties = properties
      let path = try folder.write(picture.bytes, to: "a.heic")
      for rendition in [Rendition.actualSize, .thumbnail(side: 50)] {
        try quick.bitmap(path, rendition).expectQuadrants(tolerance: 4)
      }
    }
  }

  @Test func aTilesColoursCountForItsGrid() throws {
    var picture = try builder("quadrants.png")
    let plain = try quick.bitmap(folder.write(picture.bytes, to: "plain.heic"))
    picture.tileProperties = [HEICBuilder.colour(primaries: 12)]
    let wide = try quick.bitmap(folder.write(picture.bytes, to: "wide.heic"))
    #expect(wide.channels(x: 100, y: 100)[0] > plain.channels(x: 100, y: 100)[0] + 10)
  }

  @Test func itsOwnThumbnailIsFinalOnlyWhereItIsAsGood() throws {
    var picture = try builder("quadrants.png")
    func isUsed(side: Int, size: PixelSize = PixelSize(192, 128), _ properties: [[UInt8]] = [])
      throws -> Bool
    {
      let filters = "scale=\(size.width):\(size.height),drawbox=c=black:t=fill"
      picture.thumbnail = (
        try HEICBuilder.encode("scene.png", filters: filters, in: folder), size, properties
      )
      let made = try quick.picture(
        folder.write(picture.bytes, to: "a.heic"), .thumbnail(side: side))
      #expect(made.info.size == Self.size && made.levels[0].size.height == side)
      return made.levels[0].channels(x: 9, y: 9)[0] < 50
    }
    #expect(try isUsed(side: 96))
    #expect(try !isUsed(side: 192))
    #expect(try !isUsed(side: 96, size: PixelSize(192, 144)))
    #expect(try !isUsed(side: 96, [HEICBuilder.box("irot", [2])]))
    #expect(try !isUsed(side: 96, [HEICBuilder.colour(primaries: 12)]))
  }

  @Test func otherKindsAreLeftToLibheif() throws {
    try folder.run(
      "convert quadrants.png -crop 600x400+0+0 -alpha set -channel A -evaluate set 50% clear.png; heif-enc -o clear.heic clear.png"
    )
    let whole = try HEICBuilder("quadrants.png", size: Self.size, in: folder, format: "yuv444p")
    var unknown = try builder()
    unknown.properties = [HEICBuilder.box("what", [1])]
    for bytes in [try folder["clear.heic"].contents(), whole.bytes, unknown.bytes] {
      #expect(HEVCPhoto(FileWindow(bytes)) == nil)
    }
    try PoolHarness().bitmap(folder.write(whole.bytes, to: "a.heic")).expectQuadrants(tolerance: 8)
  }

  @Test func soIsPQThatOnlyTheStreamTellsOf() throws {
    var picture = try builder()
    picture.tiles = try HEICBuilder.encode(
      "scene.png", filters: "scale=640:512,untile=5x4,setparams=color_trc=smpte2084", in: folder,
      format: "yuv420p10le")
    let path = try folder.write(picture.bytes, to: "a.heic")
    #expect(try quick.failure(path) == HelperKind.general.missing && libheif.failure(path) == nil)
  }

  @Test func aDamagedFileFailsOrOpensAndNeverCrashes() throws {
    let whole = try builder().bytes
    var (mutator, openedCount) = (ByteMutator(seed: 4), 0)
    let both = PoolHarness()
    #expect(try both.failure(folder.write(whole.dropLast(99), to: "a.heic")) == .incomplete)
    for round in 0..<400 {
      let bytes = mutator.mutate(whole, reach: round % 2 == 0 ? 1500 : .max)
      guard HEVCPhoto(FileWindow(bytes)) != nil, round < 80 else { continue }
      let failure = try both.failure(folder.write(bytes, to: "a.heic"), .thumbnail(side: 50))
      if failure == nil { openedCount += 1 } else { #expect(failure?.isFaultOfFile == true) }
    }
    #expect(openedCount > 10)
  }

  @Test(
    .enabled(if: ScratchFolder.publicSets != nil),
    arguments: [
      "IMG_5195.HEIC", "iphone_13_pro_max.HEIC", "HMD_Nokia_8.3_5G_hdr.heif",
    ])
  func realPhonesAgree(name: String) throws {
    let path = try #require(ScratchFolder.publicSets).appending("exif-samples/\(name)")
    // From libheif's whole picture, a thumbnail gets a softer filter.
    for (rendition, limit) in [
      (Rendition.fitted(PixelSize(1280, 800)), 1.5), (.thumbnail(side: 256), 2.5),
    ] {
      let gap = try quick.bitmap(path, rendition).difference(from: libheif.bitmap(path, rendition))
      #expect(gap.mean < limit, "\(rendition): \(gap)")
    }
  }
}
