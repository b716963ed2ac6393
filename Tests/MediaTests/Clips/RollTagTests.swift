import Decoding
import TestSupport
import Testing

@testable import Imaging
@testable import Posix

/// The containers that the roll has no example of, built as their makers describe them.
struct RollTagTests {
  private let still: [UInt8]
  private let movie: [UInt8]

  init() throws {
    still = try ScratchFolder.roll.appending("IMG_0001.JPG").contents()
    movie = try ScratchFolder.roll.appending("IMG_0001.MOV").contents()
  }

  private func big(_ number: Int) -> [UInt8] {
    withUnsafeBytes(of: UInt32(number).bigEndian, Array.init)
  }
  private func little(_ number: Int) -> [UInt8] { big(number).reversed() }
  private func box(_ type: String, _ body: [UInt8]) -> [UInt8] {
    big(8 + body.count) + type.utf8 + body
  }

  private func clip(in file: [UInt8]) -> [UInt8]? {
    EmbeddedTags(file).clip { XMP(records: XMPReader.records(in: $0)) }.map { Array(file[$0]) }
  }

  private func samsungTrailer(_ data: [UInt8]) -> [UInt8] {
    let (kind, other): ([UInt8], [UInt8]) = ([0, 0, 0x30, 0x0A], [0, 0, 1, 0x0A])
    let entry = kind + little(16) + "MotionPhoto_Data".utf8 + data
    var table = Array("SEFH".utf8) + little(106) + little(2)
    for part in [other, little(0), little(0), kind, little(entry.count), little(entry.count)] {
      table += part
    }
    return entry + table + little(table.count) + "SEFT".utf8
  }

  private func described(_ description: String, followedBy rest: [UInt8]) -> [UInt8] {
    let google = "http://ns.google.com/photos/1.0"
    let packet = Array(
      """
      http://ns.adobe.com/xap/1.0/\0<r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">
      <r:Description xmlns:g="\(google)/camera/" xmlns:c="\(google)/container/" xmlns:i="\(google)/container/item/">
      \(description)</r:Description></r:RDF>
      """.utf8)
    return [0xFF, 0xD8, 0xFF, 0xE1] + big(packet.count + 2).suffix(2) + packet + still.dropFirst(2)
      + rest
  }

  @Test func samsungsTrailerHoldsTheClipOrPointsToIt() {
    #expect(clip(in: still + samsungTrailer(movie)) == movie)
    #expect(
      clip(in: still + movie + samsungTrailer("mpv2".utf8 + big(still.count) + big(movie.count)))
        == movie)
    #expect(clip(in: still + samsungTrailer([UInt8](repeating: 7, count: 99))) == nil)
  }

  @Test func aHEICHasItInABox() throws {
    let picture = try ScratchFolder.cases.appending("rotated.heic").contents()
    #expect(clip(in: picture + box("mpvd", movie)) == movie && clip(in: picture) == nil)
  }

  @Test func googlesDirectoryIsWalkedPastAGainMapInAnySpelling() {
    let items = [0, 50, movie.count, 30].map {
      "<r:li><c:Item><i:Length> \($0) </i:Length></c:Item></r:li>"
    }
    let directory = "<c:Directory><r:Seq>\(items.joined())</r:Seq></c:Directory>"
    let rest = [UInt8](repeating: 1, count: 50) + movie + [UInt8](repeating: 2, count: 30)
    #expect(
      clip(in: described("<g:MotionPhoto>1</g:MotionPhoto>" + directory, followedBy: rest)) == movie
    )
    #expect(
      clip(in: described("<g:MotionPhoto>0</g:MotionPhoto>" + directory, followedBy: rest)) == nil)
  }

  @Test func aQuickTimeMovieNeedsNoFileType() {
    let old = box("wide", []) + movie.dropFirst(Int(movie[3]))
    #expect(PictureFormat(head: old) == .video)
    #expect(
      MovieTags(old)?.value(of: .contentIdentifier) == EmbeddedTags(still).exif?.contentIdentifier)
    #expect(MovieTags(old)?.text(.contentIdentifier)?.count == 36)
  }

  @Test func eachMakersRawFileGivesItsTags() throws {
    let start = try #require(EmbeddedTags(still).exifStart)
    let tiff = Array(still[start...].prefix(400))
    let photo = try #require(
      TIFFDirectories(FileWindow(tiff)).flatMap {
        $0.integer($0.fields(in: $0.firstDirectory)[0x8769])
      })
    let blocks = box("CMT1", tiff) + box("CMT2", tiff.prefix(4) + big(photo) + tiff.dropFirst(8))
    let canon =
      box("ftyp", Array("crx \0\0\0\u{1}crx isom".utf8))
      + box("moov", box("uuid", [UInt8](repeating: 1, count: 16) + blocks))
    let fuji =
      Array("FUJIFILMCCD-RAW ".utf8) + [UInt8](repeating: 0, count: 68) + big(92) + big(still.count)
      + still
    for file in [canon, fuji, Array("MMOR".utf8) + tiff.dropFirst(4)] as [[UInt8]] {
      let tags = EmbeddedTags(file)
      #expect(
        tags.format == .raw && tags.exif?.text(.make) == "Apple"
          && tags.exif?.text(.dateTaken) == "2024:06:01 00:05:00")
    }
  }

  @Test(arguments: ["PXL_0001.MP.jpg", "IMG_0001.JPG", "hlg.mov"]) func noPrefixOfAFileTraps(
    name: String
  ) throws {
    let file = try ScratchFolder.roll.appending(name).contents()
    for length in stride(from: 0, to: min(file.count, 6000), by: 37) {
      let cut = Array(file.prefix(length))
      #expect(clip(in: cut).map { cut.suffix($0.count) == $0[...] } != false)
      _ = (
        MovieTags(cut)?.creationTime, MovieTags(cut)?.text(.creationDate),
        EmbeddedTags(cut).exif?.contentIdentifier
      )
    }
  }
}
