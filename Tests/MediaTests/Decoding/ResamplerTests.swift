import CImaging
import TestSupport
import Testing

@testable import Imaging

struct ResamplerTests {
  private func noise(_ size: PixelSize) throws -> Bitmap {
    var random = ByteMutator(seed: 4)
    return try .painted(size) { _, _ in 0xFF00_0000 | UInt32(truncatingIfNeeded: random.next()) }
  }

  @Test(arguments: [(1, 1), (2, 60), (33, 20), (50, 7), (99, 61), (100, 60), (300, 183)])
  func aFlatColourStaysExact(width: Int, height: Int) throws {
    let resized = try Bitmap.painted(PixelSize(100, 61)) { _, _ in 0x8001_407F }
      .resized(to: PixelSize(width, height))
    #expect((0..<width * height).allSatisfy { resized.pixels[$0] == 0x8001_407F })
  }

  @Test(arguments: [13, 37, 60, 83])
  func fineStripesBecomeGreyWithoutMoire(side: Int) throws {
    let stripes = try Bitmap.painted(PixelSize(200, 200)) { x, y in
      (x + y) % 2 == 0 ? 0xFF00_0000 : 0xFFFF_FFFF
    }
    let resized = try stripes.resized(to: PixelSize(side, side))
    #expect((0..<side).allSatisfy { abs(resized.channels(x: $0, y: side / 2)[0] - 128) <= 3 })
  }

  @Test func aRampIsNotShifted() throws {
    let ramp = try Bitmap.painted(PixelSize(255, 255)) { x, y in 0xFF00_0000 | UInt32(x << 16 | y) }
    let resized = try ramp.resized(to: PixelSize(85, 51))
    for step in 4..<47 {
      #expect(resized.channels(x: step, y: step) == [step * 3 + 1, 0, step * 5 + 2, 255])
    }
  }

  @Test func anyRegionEqualsThatPartOfTheWhole() throws {
    let source = try noise(PixelSize(97, 64))
    var random = ByteMutator(seed: 5)
    for _ in 0..<150 {
      let whole = PixelSize(
        .random(in: 1...97, using: &random), .random(in: 1...64, using: &random))
      let x = Int.random(in: 0..<whole.width, using: &random)
      let y = Int.random(in: 0..<whole.height, using: &random)
      let region = PixelRect(
        x: x, y: y, width: .random(in: 1...whole.width - x, using: &random),
        height: .random(in: 1...whole.height - y, using: &random))
      let resampler = try Resampler(source: source.size, whole: whole, region: region)
      resampler.push(all: source.pixels, bytesPerRow: source.bytesPerRow, layout: FV_LAYOUT_NATIVE)
      let expected = try source.resized(to: whole).cropped(to: region)
      #expect(try resampler.output.difference(from: expected).largest == 0)
    }
  }

  @Test func clearPixelsLendNoColour() throws {
    let row: [UInt8] = [255, 0, 0, 255, 0, 255, 0, 0]
    let one = PixelSize(1, 1)
    let resampler = try Resampler(source: PixelSize(2, 1), whole: one, region: PixelRect(one))
    resampler.push(all: row, bytesPerRow: 8, layout: FV_LAYOUT_RGBA)
    #expect(resampler.output.channels(x: 0, y: 0) == [128, 0, 0, 128])
  }

  @Test func halvingsEndNearThirtyTwoPixels() throws {
    let levels = try noise(PixelSize(300, 101)).withHalvings()
    #expect(
      levels.map(\.size) == [(300, 101), (150, 51), (75, 26), (38, 13)].map { PixelSize($0, $1) })
  }

  @Test(arguments: 1...8)
  func aStoredRegionTurnsIntoTheUprightOne(exif: Int) throws {
    let orientation = Orientation(exif: exif)
    let stored = try noise(PixelSize(70, 45))
    let upright = try orientation.makeUpright(stored)
    let area = PixelRect(x: 3, y: 5, width: 36, height: 20)
    let part = try orientation.makeUpright(
      stored.cropped(to: orientation.stored(area, of: upright.size)))
    #expect(try part.difference(from: upright.cropped(to: area)).largest == 0)
  }
}
