import TestSupport
import Testing

@testable import Imaging
@testable import Library
@testable import Model
@testable import Posix

struct ShotFactsTests {
  private let folder: ScratchFolder

  init() throws { folder = try ScratchFolder() }

  private func facts(_ name: String) throws -> ShotFacts {
    let sides = CompanionIndex(folder.path.files { _ in true }).sideFiles(of: folder[name])
    return ShotFacts(of: try OpenFile(folder[name]), sideFiles: sides)
  }

  private func tag(_ sample: String, as name: String, _ tags: String) throws {
    try folder.run(
      "cp $cases/\(sample) \(name); chmod u+w \(name); exiftool -q -q -m -overwrite_original \(tags) \(name)"
    )
  }

  private static func packet(attributes: String = "", _ elements: String = "") -> String {
    """
    <?xpacket begin="\u{FEFF}" id="W5M0MpCehiHzreSzNTczkc9d"?>\r
    <x:xmpmeta xmlns:x="adobe:ns:meta/"><r:RDF xmlns:r="http://www.w3.org/1999/02/22-rdf-syntax-ns#">\r
    <r:Description xmlns:e="http://ns.adobe.com/exif/1.0/" xmlns:xap="http://ns.adobe.com/xap/1.0/"
     xmlns:exif="urn:other" xmlns:dc="http://purl.org/dc/elements/1.1/" \(attributes)>\r
    \(elements)</r:Description></r:RDF></x:xmpmeta><?xpacket end="w"?>
    """
  }

  @Test func eachSourceGivesWayToTheOneBeforeIt() throws {
    let name = "IMG-20050101-WA0001.jpg"
    func expect(year: Int, after step: String) throws {
      try folder.run(step)
      #expect(try facts(name).date?.local.year == year)
      #expect(PictureDetails(of: Asset(.file(folder[name]))).date?.contains("\(year)") == true)
    }
    try tag(
      "grey.jpg", as: name, "'-EXIF:DateTimeOriginal=2000:06:01 10:00:00' -XMP:DateCreated=2003")
    for (side, year) in [(name + ".xmp", 2001), ("IMG-20050101-WA0001.XMP", 2002)] {
      try folder.write(
        Array(Self.packet(attributes: "e:DateTimeOriginal='\(year)'").utf8), to: side)
    }
    try folder.write(
      Array(
        #"{"creationTime": {"timestamp": "9"}, "photoTakenTime": {"timestamp": "1086000000"}}"#.utf8
      ),
      to: name + ".supplemental-metadata.json")
    try expect(year: 2000, after: ":")
    try expect(
      year: 2001, after: "exiftool -q -n '-EXIF:DateTimeOriginal=1970:01:01 00:00:00' *.jpg")
    try expect(year: 2002, after: "rm *.xmp")
    try expect(year: 2003, after: "echo '<broken' | tee *.XMP")
    try expect(year: 2004, after: "exiftool -q -XMP:all= *.jpg")
    try expect(year: 2005, after: #"echo '{"photoTakenTime": {"timestamp": "0"}}' | tee *.json"#)
    try folder.run("mv *.jpg plain.jpg; touch -d 2006-06-01 plain.jpg")
    #expect(try facts("plain.jpg").taken == nil && facts("plain.jpg").date?.local.year == 2006)
  }

  @Test(
    arguments: [
      ("-OffsetTimeOriginal=-03:30 -OffsetTime=+01:00", -210), ("-OffsetTime=+01:00", 60),
      ("-OffsetTime=+01:00 '-ModifyDate=2024:01:01 00:00:00'", nil),
      ("'-OffsetTimeOriginal#=   :  '", nil), ("'-OffsetTimeOriginal#=+99:00'", nil),
    ] as [(String, Int?)])
  func anOffsetCountsWhenItIsOfTheMomentOfTaking(tags: String, minutes: Int?) throws {
    try tag(
      "grey.jpg", as: "a.jpg",
      "'-DateTimeOriginal=2023:05:10 21:00:00' -SubSecTimeOriginal=5 \(tags)")
    let time = LocalTime(year: 2023, month: 5, day: 10, hour: 21, millisecond: 500)
    #expect(try facts("a.jpg").taken == time.map { ShotDate($0, offsetMinutes: minutes) })
  }

  @Test(arguments: [
    "grey.jpg", "grey-alpha.png", "alpha.webp", "wide-16bit.tif", "rotated.heic", "rotated.avif",
    "rotated.jxl",
  ])
  func everyFormatGivesItsXMPAndSurvivesDamage(name: String) throws {
    try tag(
      name, as: name,
      "'-XMP:CreateDate=2003:04:05 11:00:00+02:00' -XMP:Subject=Café -XMP:Subject='R&D' -XMP:Title=Pier"
    )
    #expect(try facts(name).taken?.instant == 1_049_533_200_000)
    #expect(try facts(name).words == "Café\nR&D\nPier")
    var mutator = ByteMutator(seed: 6)
    let original = try folder[name].contents()
    for round in 0..<200 {
      try folder.write(mutator.mutate(original, reach: round % 2 == 0 ? 500 : .max), to: name)
      let found = ShotFacts(of: try OpenFile(folder[name]), sideFiles: [])
      #expect(found.date != nil && found.words.utf8.count <= 1024 && found.shape ?? 1 > 0)
    }
  }

  @Test func aPNGsTagsMayBeCompressedHexOrFollowManyChunks() throws {
    try tag("grey.jpg", as: "a.jpg", "'-EXIF:DateTimeOriginal=2001:02:03 04:05:06' -XMP:Title=Pier")
    try folder.run("convert a.jpg -resize 300% +noise Random a.png")
    #expect(try facts("a.png").words == "Pier" && facts("a.png").taken?.local.year == 2001)
  }

  @Test(arguments: [
    "cat", "iconv -f UTF-8 -t UTF-16", "iconv -f UTF-8 -t UTF-16BE", "iconv -f UTF-8 -t UTF-16LE",
    "iconv -f UTF-8 -t LATIN1//TRANSLIT",
    "sed '1s/^/\\xEF\\xBB\\xBF/'", "head -c -40",
  ])
  func sideFilesAreReadHoweverTheyWereSaved(saving: String) throws {
    let elements = """
      <xap:Pantry><r:Bag><r:li><r:Description e:DateTimeOriginal="1999"/></r:li></r:Bag></xap:Pantry>
      <!-- <e:DateTimeOriginal>1998</e:DateTimeOriginal> --><e:DateTimeOriginal/>
      <xap:CreateDate>\r\n 1964-07 </xap:CreateDate>
      <dc:description><r:Alt><r:li xml:lang="x-default"><![CDATA[Café <b>]]></r:li></r:Alt></dc:description>
      """
    let text = Self.packet(
      attributes: "exif:DateTimeOriginal='1997' xap:ModifyDate='1996'", elements)
    try folder.write(Array(text.utf8), to: "xml")
    let json = #"{"description": "Été", "photoTakenTime": {"timestamp": -86400}}"#
    try folder.write(Array((json + String(repeating: " ", count: 40)).utf8), to: "json")
    try folder.run("touch a.jpg b.jpg; \(saving) < xml > a.xmp; \(saving) < json > b.JPG.json")
    #expect(try facts("a.jpg").taken?.local.isoDayText == "1964-07-01")
    #expect(try facts("b.jpg").taken?.instant == -86_400_000)
    #expect(try [facts("a.jpg").words, facts("b.jpg").words] == ["Café <b>", "Été"])
  }

  @Test(arguments: ["grey.jpg", "wide-16bit.tif"])
  func wordsComeOnceEachAndAreBounded(name: String) throws {
    try tag(
      name, as: name,
      """
      -Make=Canon '-Model=Canon EOS R6' -LensModel=RF35 -IPTC:Keywords=Zoë -IPTC:Keywords=pier \
      -XMP:Subject=pier -XPKeywords=日本 -XMP:Description=x\(String(repeating: "é", count: 3000))
      """)
    let words = try facts(name).words
    #expect(words.hasPrefix("Canon EOS R6\nRF35\npier\nZoë\n日本\nxéé") && words.hasSuffix("é"))
    #expect((4095...4096).contains(words.utf8.count))
  }
}
