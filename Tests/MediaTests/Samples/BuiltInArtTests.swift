import Testing

@testable import Imaging
@testable import Samples

struct BuiltInArtTests {
  static let opaqueNames: [String] = (Artwork.photos + Recipe.all.map(\.artwork)).map(\.name)
  static let symbolNames: [String] = Artwork.symbols.map(\.name)
  static let whole = PixelSize(width: 48, height: 32)

  private func draw(
    _ name: String, whole: PixelSize = whole, x: Int = 0, y: Int = 0, region: PixelSize? = nil
  ) throws -> (pixels: [UInt32], isOpaque: Bool) {
    let size = region ?? whole
    let bitmap = try BuiltInReader(name: name).render(
      PixelRect(x: x, y: y, width: size.width, height: size.height), of: whole)
    let pixels = Array(UnsafeBufferPointer(start: bitmap.pixels, count: size.width * size.height))
    return (pixels, bitmap.isOpaque)
  }

  /// The mean difference in one channel, from 0 to 255.
  private func distance(_ first: [UInt32], _ second: [UInt32]) -> Double {
    let left: [Int] = first.withUnsafeBytes { $0.map(Int.init) }
    let right: [Int] = second.withUnsafeBytes { $0.map(Int.init) }
    let total: Int = zip(left, right).map(-).map(abs).reduce(0, +)
    return Double(total) / Double(first.count * 4)
  }

  @Test(arguments: opaqueNames)
  func picturesCoverEveryPixel(name: String) throws {
    let picture = try draw(name)
    #expect(picture.isOpaque)
    #expect(picture.pixels.allSatisfy { $0 >> 24 == 255 })
    #expect(Set(picture.pixels).count > 100)
  }

  @Test(arguments: symbolNames)
  func symbolsAreBlueOnAClearGroundAndOfLikeWeight(name: String) throws {
    let symbol = try draw(name, whole: PixelSize(width: 80, height: 80))
    let cover = Double(symbol.pixels.filter { $0 >= 0x8000_0000 }.count) / 6400
    #expect(!symbol.isOpaque)
    #expect(symbol.pixels.contains(0xFF0A_84FF))
    #expect((0.2...0.55).contains(cover))
    for step in 0..<80 {
      let ends: [Int] = [0, 79].flatMap { (edge: Int) in [edge * 80 + step, step * 80 + edge] }
      #expect(ends.allSatisfy { symbol.pixels[$0] == 0 })
    }
  }

  @Test(arguments: opaqueNames + symbolNames)
  func aPartMatchesTheWhole(name: String) throws {
    let picture = try draw(name).pixels
    let tile = try draw(name, x: 23, y: 1, region: PixelSize(width: 25, height: 31)).pixels
    let expected = (1..<32).flatMap { (y: Int) in picture[y * 48 + 23..<y * 48 + 48] }
    #expect(distance(tile, expected) < 0.5)
  }

  @Test func picturesAreRepeatableAndUnlikeEachOther() throws {
    let names = Self.opaqueNames + Self.symbolNames
    let pictures = try names.map { try draw($0).pixels }
    #expect(try names.map { try draw($0).pixels } == pictures)
    #expect(Set(pictures).count == names.count)
  }

  @Test func anEdgeStaysSharpFarPastTheNominalSize() throws {
    // The left edge of the bus is at 3.5% of the width.
    let whole = PixelSize(width: 20_000, height: 20_000)
    let row = try draw(
      "bus", whole: whole, x: 690, y: 10_000, region: PixelSize(width: 20, height: 1))
    #expect(row.pixels.prefix(9).allSatisfy { $0 == 0 })
    #expect(row.pixels.suffix(9).allSatisfy { $0 == 0xFF0A_84FF })
  }

  @Test func anUnknownNameIsRefused() {
    #expect(throws: PictureError.self) { try BuiltInReader(name: "nothing") }
  }
}
