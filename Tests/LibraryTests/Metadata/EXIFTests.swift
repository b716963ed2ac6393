import TestSupport
import Testing

@testable import Imaging
@testable import Library
@testable import Model
@testable import Posix

struct EXIFTests {
  /// Counts what a parser asks for.
  private final class CountedBytes: ByteSource {
    let bytes: [UInt8]
    var readCount = 0

    init(_ bytes: [UInt8]) { self.bytes = bytes }

    var byteCount: Int { bytes.count }

    func read(at offset: Int, count: Int) -> [UInt8] {
      readCount += count
      return bytes.read(at: offset, count: count)
    }
  }

  private static let names = [
    "grey.jpg", "grey-alpha.png", "alpha.webp", "wide-16bit.tif", "rotated.heic", "rotated.avif",
    "hdr-pq.jxl",
  ]

  /// A picture of each format, tagged by ExifTool.
  private static let samples: [String: [UInt8]] = {
    let made = try? {
      let folder = try ScratchFolder()
      try folder.run(
        """
        for name in \(names.joined(separator: " ")); do cp $cases/$name .; done; chmod u+w *
        exiftool -q -q -m -overwrite_original '-EXIF:DateTimeOriginal=2025:11:20 14:05:09' \
          -EXIF:SubSecTimeOriginal=25 '-EXIF:Make=NIKON CORPORATION' '-EXIF:Model=NIKON Z 6' \
          '-EXIF:LensModel=35mm f/1.8 S' -EXIF:ExposureTime=1/250 -EXIF:FNumber=2.8 -EXIF:ISO=100 \
          -EXIF:FocalLength=35 *
        """)
      return try names.map { ($0, try folder[$0].contents()) }
    }()
    return Dictionary(uniqueKeysWithValues: made ?? [])
  }()

  @Test(arguments: names) func everyFormatGivesItsDetails(name: String) throws {
    let folder = try ScratchFolder()
    let bytes = try #require(Self.samples[name])
    let details = PictureDetails(of: Asset(.file(try folder.write(bytes, to: name))))
    #expect(details.date == "20 November 2025, 14:05" && details.dateKind == .taken)
    #expect(details.camera == "NIKON Z 6" && details.lens == "35mm f/1.8 S")
    #expect(details.exposure == "1/250 s · f/2.8 · ISO 100 · 35 mm")
    #expect(details.name == name && details.folder == folder.path.text)
    let source = CountedBytes(bytes + [UInt8](repeating: 0, count: 1 << 20))
    #expect(
      EmbeddedTags(source).exif.flatMap(ShotDate.init).map { $0.local.rank % 1000 } == 250
        && source.readCount <= 24 << 10)
  }

  @Test func aPNGMayKeepItsTagsAfterThePixels() {
    func chunk(_ type: String, _ body: [UInt8]) -> [UInt8] {
      [0, 0, 0, UInt8(body.count)] + Array(type.utf8) + body + [0, 0, 0, 0]
    }
    let tags = Array(jpeg(taken: "2001:02:03 04:05:06").dropFirst(12))
    let png = [0x89, 0x50, 0x4E, 0x47, 13, 10, 26, 10] + chunk("IDAT", [1]) + chunk("eXIf", tags)
    #expect(
      EmbeddedTags(png + chunk("IEND", [])).exif.flatMap(ShotDate.init)?.local.isoText
        == "2001-02-03T04:05:06")
  }

  @Test(arguments: names) func mutatedFilesGiveSoundValuesOrNone(name: String) throws {
    let original = Array(try #require(Self.samples[name]).prefix(64 << 10))
    let start = try #require(EmbeddedTags(original).exifStart)
    var mutator = ByteMutator(seed: 5)
    var dates: [String?] = []
    for round in 0..<300 {
      let bytes =
        round % 2 == 0
        ? mutator.mutate(original, reach: 600)
        : original[..<start] + mutator.mutate(Array(original[start...]), reach: 400)
      guard let exif = EmbeddedTags(Array(bytes)).exif else { continue }
      let camera = PictureDetails.cameraText(make: exif.text(.make), model: exif.text(.model))
      let line = (camera ?? "") + (PictureDetails.exposureText(exif) ?? "")
      #expect(line.unicodeScalars.count < 400 && line.utf8.allSatisfy { $0 >= 0x20 })
      dates.append(ShotDate(exif)?.local.isoText)
    }
    // The damage reaches the date in some rounds, and damage elsewhere leaves it readable.
    #expect(dates.contains(nil) && dates.contains("2025-11-20T14:05:09"))
  }

  @Test func mutatedDatesAreValidOrRefused() {
    var mutator = ByteMutator(seed: 3)
    for _ in 0..<3000 {
      guard
        let time = LocalTime(
          text: mutator.mutate(Array("2025:11:20 14:05:09".utf8)))
      else { continue }
      #expect(LocalTime(rank: time.rank) == time && !time.minuteText.isEmpty)
    }
    for text in ["0000:00:00 00:00:00", "    :  :  ", "2025:13:01", "20/11/2025", ""] {
      #expect(LocalTime(text: text.utf8) == nil)
    }
  }

  @Test func figuresReadAsPhotographersWriteThem() {
    #expect(
      [1 / 8000, 0.0333, 0.3, 0.5, 1, 2.5, 30].map(PictureDetails.shutterText)
        == ["1/8000 s", "1/30 s", "0.3 s", "1/2 s", "1 s", "2.5 s", "30 s"])
    #expect(
      [1, 999, 1500, 999_600, 4_240_000, 2_500_000_000].map(\.byteCountText)
        == ["1 byte", "999 bytes", "2 kB", "1 MB", "4.2 MB", "2.5 GB"])
    #expect(PictureDetails.cameraText(make: "Apple", model: "iPhone 15") == "Apple iPhone 15")
    #expect(
      PictureDetails.cameraText(make: "OLYMPUS IMAGING CORP.", model: "E-M5") == "OLYMPUS E-M5")
  }
}

/// The start of a JPEG, with nothing but the date it was taken.
func jpeg(taken: String) -> [UInt8] {
  let main: [UInt8] = [0, 1, 0x87, 0x69, 0, 4, 0, 0, 0, 1, 0, 0, 0, 26, 0, 0, 0, 0]
  let photo: [UInt8] = [0, 1, 0x90, 0x03, 0, 2, 0, 0, 0, 20, 0, 0, 0, 44, 0, 0, 0, 0]
  let parts: [[UInt8]] = [
    [0xFF, 0xD8, 0xFF, 0xE1, 0, 72], Array("Exif\0\0MM\0*".utf8), [0, 0, 0, 8], main, photo,
    Array(taken.utf8), [0],
  ]
  return Array(parts.joined())
}
