import TestSupport
import Testing

@testable import Imaging
@testable import Posix

struct TileTests {
  private let folder: ScratchFolder
  private let harness = PoolHarness()

  init() throws { folder = try ScratchFolder() }

  private func tiles(level: Int = 0, columns: Range<Int>, rows: Range<Int>) -> [Rendition] {
    rows.flatMap { row in columns.map { .tile(level: level, column: $0, row: row) } }
  }

  private func expectMatch(_ path: FilePath, _ tiles: [Rendition], _ whole: Bitmap, within: Int)
    throws
  {
    for (tile, result) in zip(tiles, try harness.results(path, tiles)) {
      let area = try #require(TileBlock(tile)).area(in: whole.size).outset(x: 1, y: 1)
      let levels = try result.get().levels
      #expect(levels.count == 1)
      #expect(try levels[0].difference(from: whole.cropped(to: area)).largest <= within, "\(tile)")
    }
  }

  @Test(arguments: [
    "a.jpg", "a.jpg[interlace]", "a.png", "a.webp[effort=0]", "a.tif[tile]",
    "a.tif[compression=lzw]",
  ])
  func tilesAreThePictureWithBorders(name: String) throws {
    try folder.run(
      "vips resize $cases/orientation-1.jpg big.v 2.1; vips sharpen big.v '\(name)'")
    let path = folder[String(name.prefix { $0 != "[" })]
    try expectMatch(path, tiles(columns: 0..<3, rows: 0..<2), harness.bitmap(path), within: 0)
    let half = try harness.bitmap(path, .fitted(PixelSize(630, 630)))
    try expectMatch(path, tiles(level: 1, columns: 0..<2, rows: 0..<1), half, within: 0)
    #expect(harness.pool.statistics.decodes == 4)
  }

  /// Wider than a sheet, so that the decoders have to crop and skip.
  @Test(arguments: ["a.jpg", "a.jpg[Q=95,restart-interval=7]", "a.png[compression=1]"])
  func farTilesOfALongPictureMatchItsPattern(name: String) throws {
    try folder.run(
      """
      vips crop $cases/orientation-1.jpg unit.v 236 136 128 128
      vips replicate unit.v '\(name)' 240 12
      """)
    let path = folder[String(name.prefix { $0 != "[" })]
    let near = try harness.bitmap(path, .tile(level: 0, column: 1, row: 1))
    for column in [18, 30, 31, 58] {
      let far = try harness.bitmap(path, .tile(level: 0, column: column, row: 1))
      #expect(try far.difference(from: near).largest == 0)
    }
    #expect(harness.pool.statistics.decodes <= 4)
  }

  /// More tiles than a sheet holds, so the last are decoded from a crop that starts inside.
  @Test(arguments: [
    "convert a.ppm -sampling-factor 2x1 jpg:a", "convert a.ppm -sampling-factor 1x2 jpg:a",
    "convert a.ppm -sampling-factor 2x2 jpg:a", "convert a.ppm -colorspace gray jpg:a",
    "cwebp -quiet -m 0 a.ppm -o a",
  ])
  func theFarCornerMatchesTheWhole(command: String) throws {
    try folder.run(
      """
      vips crop $cases/orientation-1.jpg unit.v 251 151 97 101
      vips replicate unit.v a.ppm 43 41; \(command)
      """)
    let whole = try harness.bitmap(folder["a"])
    try expectMatch(folder["a"], tiles(columns: 2..<9, rows: 2..<9).reversed(), whole, within: 0)
  }

  @Test(arguments: 2...8)
  func tilesAreUpright(orientation: Int) throws {
    let path = PictureCase.path("orientation-\(orientation).jpg")
    try expectMatch(path, tiles(columns: 0..<2, rows: 0..<1), harness.bitmap(path), within: 0)
  }

  @Test func aSheetCoversWhatIsWantedAndStaysBounded() throws {
    var random = ByteMutator(seed: 6)
    for _ in 0..<300 {
      let size = PixelSize(
        .random(in: 1...40000, using: &random), .random(in: 1...9000, using: &random))
      let grid = size.divided(by: Rendition.tileSide)
      let block = TileBlock(
        level: 0,
        tiles: PixelRect(
          x: .random(in: 0..<grid.width, using: &random),
          y: .random(in: 0..<grid.height, using: &random),
          width: .random(in: 1...9, using: &random), height: .random(in: 1...6, using: &random)))
      let region = try block.sheetPlan(for: PictureInfo(size: size)).region
      #expect(region.contains(block.area(in: size)) && PixelRect(size).contains(region))
      #expect(region.size.pixelCount <= TileBlock.sheetTileCount * 514 * 514)
    }
  }

  @Test func tilesThatDontExistFail() throws {
    let absent: [Rendition] = [
      .tile(level: 0, column: 2, row: 0), .tile(level: -1, column: 0, row: 0),
      .tile(level: .max, column: 0, row: 0), .tile(level: 0, column: -1, row: .max),
    ]
    for tile in absent {
      #expect(try harness.failure(PictureCase.path("grey.jpg"), tile) == .noSuchPart)
    }
  }

  @Test func aBrokenPictureIsTriedOnceForAllItsTiles() throws {
    let path = try folder.write(PictureCase.path("half-copied.jpg").contents(), to: "a.jpg")
    let wanted = tiles(columns: 0..<2, rows: 0..<1)
    #expect(try harness.results(path, wanted).allSatisfy { (try? $0.get()) == nil })
    #expect(harness.pool.statistics.decodes == 1)
    try folder.write(PictureCase.path("grey.jpg").contents(), to: "a.jpg")
    #expect(try harness.failure(path, wanted[0]) == nil)
  }
}
