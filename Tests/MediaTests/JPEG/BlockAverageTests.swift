import CDecoding
import TestSupport
import Testing

@testable import Decoding
@testable import Imaging
@testable import Posix

/// The decoder of DC terms, against libjpeg-turbo at an eighth of the size.
struct BlockAverageTests {
  private let folder: ScratchFolder

  init() throws { folder = try ScratchFolder() }

  private func jpeg(_ options: String, size: String = "203x157") throws -> [UInt8] {
    try folder.run(
      """
      convert -seed 3 -size \(size) plasma: -attenuate 0.6 +noise gaussian -depth 8 ppm:- |
        cjpeg \(options) >a.jpg 2>/dev/null
      """)
    return try folder["a.jpg"].contents()
  }

  /// Each is nil where its decoder refuses.
  private func decode(_ reader: JPEGReader, part: PixelRect? = nil) throws -> (
    ours: Bitmap?, theirs: Bitmap?
  ) {
    let size = reader.header.size.divided(by: 8)
    func run(_ decode: (fv_jpeg_job, OpaquePointer) -> Bool) throws -> Bitmap? {
      let resampler = try Resampler(source: size, whole: size, region: part ?? PixelRect(size))
      return reader.withJob(divisor: 8) { decode($0, resampler.handle) } ? resampler.output : nil
    }
    return (
      try run { fv_jpeg_decode_averages($0, $1) }, try run { fv_jpeg_decode($0, $1) == FV_JPEG_OK }
    )
  }

  /// The mean differences of luma, where no channel is clipped, and of the channels.
  private func gaps(_ reader: JPEGReader) throws -> (luma: Double, colour: Double) {
    let pair = try decode(reader)
    let (ours, theirs) = (try #require(pair.ours), try #require(pair.theirs))
    var lumaGaps: [Double] = []
    for place in stride(from: 0, to: ours.size.pixelCount, by: ours.size.pixelCount / 5000 | 1) {
      let both = [ours, theirs].map {
        $0.channels(x: place % $0.size.width, y: place / $0.size.width)
      }
      guard both.allSatisfy({ $0.prefix(3).allSatisfy((1...254).contains) }) else { continue }
      let luma = both.map { Double(299 * $0[0] + 587 * $0[1] + 114 * $0[2]) / 1000 }
      lumaGaps.append(abs(luma[0] - luma[1]))
    }
    return (lumaGaps.max() ?? 0, try ours.difference(from: theirs).mean)
  }

  @Test(arguments: [
    "-sample 1x1", "-sample 1x1 -quality 100", "-sample 1x1 -quality 3", "-grayscale",
    "-grayscale -sample 2x2", "-sample 1x1 -optimize -restart 1", "-sample 1x1 -restart 3B",
  ])
  func wholeChromaGivesTheSamePixels(options: String) throws {
    let (ours, theirs) = try decode(JPEGReader(jpeg(options)))
    #expect(try #require(ours).difference(from: #require(theirs)).largest <= 1)
  }

  @Test(arguments: ["2x2", "2x1", "1x2"], ["203x157", "1x1", "17x9", "1500x40"])
  func halvedChromaGivesTheSameLuma(sampling: String, size: String) throws {
    let found = try gaps(
      JPEGReader(jpeg("-sample \(sampling) -quality 97 -restart 5B", size: size)))
    #expect(found.luma <= 1 && found.colour < 6)
  }

  @Test func aFileOfManyChunksAndAPartOfItAreReadRight() throws {
    _ = try jpeg("-sample 1x1 -quality 100", size: "640x480")
    let reader = try JPEGReader(OpenFile(folder["a.jpg"]))
    let (ours, theirs) = try decode(reader, part: PixelRect(x: 21, y: 33, width: 50, height: 27))
    #expect(try folder["a.jpg"].contents().count > 5 << 16)
    #expect(try #require(ours).difference(from: #require(theirs)).largest <= 1)
  }

  @Test(arguments: ["-progressive", "-arithmetic", "-rgb", "-sample 4x1", "-sample 1x1,2x2,1x1"])
  func otherKindsAreLeftToTheLibrary(options: String) throws {
    let (ours, theirs) = try decode(JPEGReader(jpeg(options)))
    #expect(ours == nil && theirs != nil)
  }

  @Test func soIsAFileThatEndsEarlyOrWasNeverFilled() throws {
    let whole = try jpeg("")
    let half = Array(whole.prefix(whole.count / 2))
    let unfilled = half + [UInt8](repeating: 0, count: whole.count)
    for bytes in [half, half + [0xFF, 0xD9], unfilled, Array(whole.dropLast(2))] {
      #expect(try decode(JPEGReader(bytes)).ours == nil)
    }
  }

  @Test func whatItTakesOfDamagedFilesTheLibraryTakesToo() throws {
    var (mutator, takenCount) = (ByteMutator(seed: 8), 0)
    let whole = try jpeg("-restart 4B -optimize", size: "64x48")
    for _ in 0..<3000 {
      guard let reader = try? JPEGReader(mutator.mutate(whole)),
        reader.header.size.pixelCount < 1 << 16
      else { continue }
      let (ours, theirs) = try decode(reader)
      #expect(ours == nil || theirs != nil)
      if ours != nil { takenCount += 1 }
    }
    #expect(takenCount > 100)
  }

  @Test(.enabled(if: ScratchFolder.publicSets != nil)) func everyPublicJPEGAgrees() throws {
    let names = try runShell(
      #"find "$1" -iname '*.jpg' -o -iname '*.jpeg'"#, #require(ScratchFolder.publicSets).text)
    var comparedCount = 0
    for name in names.split(separator: "\n") {
      guard let reader = try? JPEGReader(OpenFile(FilePath(String(name)))),
        try decode(reader).ours != nil
      else { continue }
      let found = try gaps(reader)
      #expect(found.luma <= 1 && found.colour < 2.5, "\(name): \(found)")
      comparedCount += 1
    }
    #expect(comparedCount >= 15)
  }
}
