import TestSupport
import Testing

@testable import Decoding
@testable import Imaging
@testable import Media
@testable import Posix

/// Starting part of the way down a JPEG, which is only done for files. Bytes in memory are the
/// measure.
struct ShortcutTests {
  private let folder: ScratchFolder

  init() throws { folder = try ScratchFolder() }

  /// At the usual height it is over 1 MB.
  private func jpeg(_ options: String, height: Int = 1999) throws -> [UInt8] {
    try folder.run(
      """
      pgmnoise -randomseed 1 1003 \(height) >noise; pgmramp -tb 1003 \(height) >ramp
      rgb3toppm ramp noise ramp | cjpeg -quality 94 \(options) >a.jpg
      """)
    return try folder["a.jpg"].contents()
  }

  private func first(_ rendition: Rendition, of bytes: [UInt8]) throws -> Result<
    Picture, PictureError
  > {
    let harness = PoolHarness()
    let request = DecodeRequest(
      source: .file(try folder.write(bytes, to: "b.jpg")), rendition: rendition)
    harness.pool.want([request], favouring: [request])
    return try harness.next().result
  }

  @Test(arguments: [
    "", "-sample 1x1", "-sample 2x1 -optimize", "-sample 1x2", "-grayscale",
    "-restart 1", "-restart 7B", "-restart 4000B",
  ])
  func aPartIsTheSameAsWithout(options: String) throws {
    let plain = try JPEGReader(jpeg(options))
    let quick = try JPEGReader(OpenFile(folder["a.jpg"]))
    for divisor in [1, 2, 4] {
      let whole = plain.info.size.divided(by: divisor)
      for step in 3..<12 {
        let top = whole.height * step / 13
        let part = PixelRect(
          x: 30, y: top, width: 150, height: step % 4 == 0 ? whole.height - top : 20)
        let made = try [quick, plain].map { try $0.render(part, of: whole) }
        #expect(try made[0].difference(from: made[1]).largest == 0, "\(divisor): \(part)")
      }
    }
  }

  @Test(arguments: 1...8) func theFirstPictureIsJoinedFromTwoParts(orientation: Int) throws {
    _ = try jpeg("")
    try folder.run("exiftool -q -overwrite_original -n -Orientation=\(orientation) a.jpg")
    let (bytes, box) = (try folder["a.jpg"].contents(), PixelSize(700, 700))
    #expect(
      try SplitJPEG(OpenFile(folder["a.jpg"]), fitting: box) != nil
        || RenderOrder.fitted(box).threadCount == 1)
    let joined = try first(.fitted(box), of: bytes).get().levels[0]
    let whole = try #require(JPEGReader(bytes).render(.fitted(box)).bitmap)
    #expect(try joined.difference(from: whole).largest <= 1)
  }

  @Test(arguments: ["", "-restart 1"]) func aFileThatEndsEarlyIsStillIncomplete(options: String)
    throws
  {
    let (whole, rendition) = (
      try jpeg("-sample 1x1 " + options), Rendition.fitted(PixelSize(700, 700))
    )
    let most = Array(whole.prefix(whole.count * 9 / 10))
    for bytes in [most, most + [UInt8](repeating: 0, count: whole.count - most.count)] {
      #expect(throws: PictureError.incomplete) { try first(rendition, of: bytes).get() }
    }
    #expect(try first(rendition, of: whole.dropLast(2)).get().levels[0].size.height == 700)
  }

  @Test(arguments: ["-grayscale -sample 2x2", "-grayscale", "", "-sample 2x1"])
  func theLastRowsNeedNoEndMarkerButTheirBytes(options: String) throws {
    let whole = try jpeg(options, height: 1208)
    func lastRows(of bytes: [UInt8]) throws -> Bitmap {
      try JPEGReader(OpenFile(folder.write(bytes, to: "b.jpg")))
        .render(PixelRect(x: 0, y: 590, width: 502, height: 14), of: PixelSize(502, 604))
    }
    #expect(try lastRows(of: whole.dropLast(2)).difference(from: lastRows(of: whole)).largest == 0)
    #expect(throws: PictureError.incomplete) {
      try lastRows(of: whole.dropLast(3000) + [UInt8](repeating: 0, count: 30_000))
    }
  }

  @Test func damageAboveAPartEndsInPixelsOrAFailure() throws {
    var (mutator, madeCount) = (ByteMutator(seed: 6), 0)
    let whole = Array(try jpeg("-optimize").prefix(300_000))
    for round in 0..<200 {
      let path = try folder.write(
        mutator.mutate(whole, reach: round % 2 == 0 ? 500 : .max), to: "b.jpg")
      let part = PixelRect(x: 0, y: 170, width: 50, height: 8)
      let made = try? JPEGReader(OpenFile(path)).render(part, of: PixelSize(1003, 1999))
      if made?.size == part.size { madeCount += 1 }
    }
    #expect(madeCount > 50)
  }
}
