import TestSupport
import Testing

@testable import Decoding
@testable import Helpers
@testable import Imaging
@testable import Library
@testable import Media
@testable import Posix

struct MiniatureTests {
  private static let shown = PictureCase.all.filter(\.value.shows).keys.sorted()

  private func maker(cache: FilePath? = nil) -> MiniatureMaker {
    var options = DecodeOptions()
    (options.cacheFolder, options.timeLimit) = (cache, PoolHarness.hangSeconds)
    return MiniatureMaker(options: options)
  }

  private func bitmap(_ miniature: Miniature, side: Int) throws -> Bitmap {
    let bitmap = try Bitmap.allocate(PixelSize(side, side), isOpaque: true)
    var isRead = false
    if side == Miniature.swatchSide {
      isRead = miniature.swatch.withUnsafeBytes {
        Miniature.decode(swatch: $0, into: .init(start: bitmap.pixels, count: side * side))
      }
    } else {
      try HelperSupply.shared.unpack(miniatures: [miniature.jpeg], side: side) {
        isRead =
          UnsafeMutableBufferPointer(start: bitmap.pixels, count: side * side).update(
            fromContentsOf: $1) > 0
      }
    }
    try #require(isRead)
    return bitmap
  }

  @Test(arguments: shown) func everyPictureGivesItsSizeAndItsMiddleSquare(name: String) throws {
    let expected = try #require(PictureCase.all[name])
    let made = try maker().make(of: PictureCase.path(name), until: Cancellation())
    let facts = ShotFacts(of: try OpenFile(PictureCase.path(name)), sideFiles: [])
    if expected.scalable != true {
      #expect(made.size == PixelSize(expected.width!, expected.height!))
    }
    #expect(facts.size == (name.hasSuffix(".svg") || name.hasSuffix(".jxl") ? nil : made.size))
    let colours = try #require(expected.quadrants).enumerated().map { index, colour in
      let alpha = expected.alpha?[index] ?? 255
      return colour.map { ($0 * alpha + 0x30 * (255 - alpha)) / 255 }
    }
    for miniature in [made.miniature, facts.miniature].compactMap({ $0 }) {
      #expect(miniature.jpeg.count < 1500 && miniature.swatch.count == 128)
      for side in Miniature.sides {
        try bitmap(miniature, side: side).expectQuadrants(
          colours, tolerance: expected.tolerance! + (expected.width! < 64 ? 14 : 7))
      }
    }
  }

  @Test(arguments: 1...8) func anEXIFThumbnailIsTurnedWithItsPicture(orientation: Int) throws {
    let folder = try ScratchFolder()
    try folder.run(
      """
      cp $cases/orientation-\(orientation).jpg a.jpg; chmod u+w a.jpg
      convert a.jpg -strip -resize 160x160 small.jpg; exiftool -q '-ThumbnailImage<=small.jpg' a.jpg
      """)
    let facts = ShotFacts(of: try OpenFile(folder["a.jpg"]), sideFiles: [])
    try bitmap(#require(facts.miniature), side: 32).expectQuadrants(tolerance: 12)
  }

  @Test func barsAreCutOffAndAStaleThumbnailIsNotUsed() throws {
    func embedded(_ name: String) throws -> Miniature? {
      ShotFacts(of: try OpenFile(PictureCase.path(name)), sideFiles: []).miniature
    }
    let square = try bitmap(#require(try embedded("letterboxed-thumbnail.jpg")), side: 64)
    #expect(square.channels(x: 16, y: 0)[0] > 170 && square.channels(x: 48, y: 63)[0] > 200)
    #expect(try embedded("stale-thumbnail.jpg") == nil)
  }

  @Test func damagedBytesAreRefusedOrStayInsideTheSquare() throws {
    let good = try maker().make(of: PictureCase.path("grey.jpg"), until: Cancellation()).miniature
    var mutator = ByteMutator(seed: 4)
    var refusedCount = 0
    for round in 0..<2000 {
      let side = Miniature.sides[round % 4]
      let column = try Miniature.unpack(
        [round == 0 ? [] : mutator.mutate(good.jpeg), []], side: side)
      let isRead = column.pixels[0] != 0
      #expect(
        column.pixels[side * side + 1] == 0
          && (!isRead || column.pixels[side * side - 1] >> 24 == 255))
      if !isRead { refusedCount += 1 }
    }
    #expect(refusedCount > 500)
  }

  @Test func theMakerTellsFailuresFromStoppingAndWritesNothing() throws {
    let (folder, stop) = (try ScratchFolder(), Cancellation())
    let maker = maker(cache: folder["cache"])
    _ = try maker.make(of: PictureCase.path("grey.jpg"), until: stop)
    #expect(folder["cache"].status == nil)
    #expect(throws: PictureError.notAPicture) {
      try maker.make(of: PictureCase.path("text.jpg"), until: stop)
    }
    stop.cancel()
    #expect(throws: PictureError.abandoned) {
      try maker.make(of: PictureCase.path("grey.jpg"), until: stop)
    }
  }
}
