import TestSupport
import Testing

@testable import Imaging

struct PictureFormatTests {
  @Test(arguments: [
    ("webp-named.jpg", PictureFormat?.some(.webp)), ("grey.jpg", .jpeg), ("grey-alpha.png", .png),
    ("zero-delay.gif", .gif), ("wide-16bit.tif", .tiff), ("padding-zero.bmp", .bmp),
    ("rotated.heic", .heif), ("rotated.avif", .avif), ("rotated.jxl", .jpegXL),
    ("viewbox-only.svg", .svg), ("text.jpg", nil), ("empty.jpg", nil),
  ])
  func theFirstBytesDecide(name: String, format: PictureFormat?) throws {
    #expect(PictureFormat(head: try PictureCase.path(name).contents()) == format)
  }

  @Test(arguments: [
    ("\u{FEFF}<?xml version='1.0'?>\n<!-- <a> --><!DOCTYPE svg><svg/>", true),
    ("<!DOCTYPE html><html><svg/></html>", false), ("see <svg>", false),
    ("BMW is a word, not a bitmap", false),
  ])
  func lookalikesAreToldApart(text: String, isPicture: Bool) {
    #expect((PictureFormat(head: Array(text.utf8)) != nil) == isPicture)
  }

  @Test func aMovieIsNotTakenForAHEIF() {
    #expect(PictureFormat(head: Array("\0\0\0\u{10}ftypisom\0\0\0\0".utf8)) == .video)
  }

  @Test(arguments: [
    "alpha.webp", "webp-named.jpg", "grey-alpha.png", "zero-delay.gif", "padding-zero.bmp",
  ])
  func headersGiveTheSize(name: String) throws {
    let head = try PictureCase.path(name).contents()
    let size = try #require(PictureFormat(head: head)?.size(inHead: head))
    #expect(
      size.width == PictureCase.all[name]?.width && size.height == PictureCase.all[name]?.height)
  }

  @Test(arguments: [
    "alpha.webp", "webp-named.jpg", "grey-alpha.png", "zero-delay.gif", "padding-zero.bmp",
    "rotated.heic", "rotated.avif", "viewbox-only.svg",
  ])
  func mutatedHeadersNeverTrap(name: String) throws {
    let original = Array(try PictureCase.path(name).contents().prefix(700))
    var mutator = ByteMutator(seed: 3)
    var recognisedCount = 0
    for _ in 0..<1000 {
      let head = mutator.mutate(original, reach: 64)
      guard let format = PictureFormat(head: head) else { continue }
      recognisedCount += 1
      _ = format.completeness(of: head)
      if let size = format.size(inHead: head), (try? Limits.check(size, isStreamed: true)) != nil {
        #expect((1...Limits.streamedPixelCount).contains(size.pixelCount))
      }
    }
    #expect((100..<1000).contains(recognisedCount))
  }
}
