import TestSupport
import Testing

@testable import Library
@testable import Model

@Suite struct SearchTests {
  private let folder: ScratchFolder

  init() throws {
    folder = try ScratchFolder()
    try folder.run(
      """
      mkdir -p trip/Côte trip/home; cd trip
      for name in Côte/a home/b home/c home/d; do cp "$cases/grey.jpg" $name.jpg; done
      cp "$roll/raw-preview.dng" home/d.dng; cp "$roll/turned.mp4" film.mp4
      cp "$roll/IMG_0001.JPG" "$roll/IMG_0001.MOV" "$roll/PXL_0001.MP.jpg" .
      tag() { exiftool -q -m -overwrite_original "$@"; }
      tag -DateTimeOriginal='2011:03:14 10:00:00' -XMP:Subject=Ladybird -XMP:Subject='New York' \\
        -XMP:Title='Red beetle' -XMP:Rating=4 -Make=Pentax -Model=K-7 -LensModel='Limited 77' \\
        -GPSLatitude=48.85837 -GPSLatitudeRef=N -GPSLongitude=2.29448 -GPSLongitudeRef=W Côte/a.jpg
      tag -DateTimeOriginal='2011:11:02 10:00:00' -IPTC:Keywords=ladybird \\
        -IPTC:Caption-Abstract='Crème brûlée' home/b.jpg
      tag -DateTimeOriginal='2012:03:01 10:00:00' home/c.jpg
      tag -o home/c.jpg.xmp -XMP:Rating=-1 -XMP:Description='In the sidecar'
      """)
  }

  private func found(_ text: String, in rig: LibraryRig) throws -> String {
    try rig.query { $0.text = text }
    return rig.names.sorted().joined(separator: " ")
  }

  @Test func everyKindOfWordFindsItsShots() throws {
    let rig = try LibraryRig(folder, recursive: true)
    let cases = [
      "LADYBIRD": "a.jpg b.jpg", "beetle": "a.jpg", "creme BRÛLÉE": "b.jpg", "sidecar": "c.jpg",
      "pentax limited": "a.jpg",
      "cote": "a.jpg", "home lady": "b.jpg", "trip": "", "2011": "a.jpg b.jpg",
      "march 2011": "a.jpg", "2011-03": "a.jpg",
      "2011/03/14": "a.jpg", "2011-3-15": "", "2011-": "a.jpg b.jpg", "home marc": "c.jpg",
      "is:video": "film.mp4",
      "is:live": "IMG_0001.JPG PXL_0001.MP.jpg", "IS:RAW": "d.jpg", "is:rejected": "c.jpg",
      "stars:4": "a.jpg", "stars:5": "",
      "beetle is:vi": "a.jpg", "beetle stars:": "a.jpg", "is:nothing": "",
      "0001": "IMG_0001.JPG PXL_0001.MP.jpg", "date:0001": "", "date:2011-11": "b.jpg",
      #""new york""#: "a.jpg",
      #""york new"#: "", "'; drop %": "",
      "beetle\u{A0}york": "a.jpg",
      "keyword:LADYBIRD": "a.jpg b.jpg", "keyword:lady": "", "keyword:beetle": "",
      "keyword:york": "",
      #"Keyword:"new  york" red"#: "a.jpg", #"keyword:"new york"#: "a.jpg",
      "beetle keyword:": "a.jpg",
    ]
    for (text, expected) in cases { #expect(try found(text, in: rig) == expected, "\(text)") }
  }

  @Test func aRememberedLibraryBeginsWithItsSearchAndFollowsTheDisk() throws {
    for _ in 0..<2 {
      let rig = try LibraryRig(folder, recursive: true, order: .date) {
        $0.query.text = "ladybird stars:1"
      }
      #expect(rig.names == ["a.jpg"] && !rig.snapshot.isSearching)
      rig.library.saveCatalog(stallSeconds: 60)
    }
    let rig = try LibraryRig(folder, recursive: true, order: .date) { $0.query.text = "ladybird" }
    try folder.run("exiftool -q -o trip/home/d.xmp -XMP:Subject=Ladybird")
    try rig.wait { rig.names.count == 3 }
    try folder.run("mv trip/home/b.jpg trip/home/beetle.jpg")
    try rig.wait { rig.names.contains("beetle.jpg") }
    #expect(try found("beetle", in: rig) == "a.jpg beetle.jpg")
  }

  @Test func chipsOfferWhatIsThereAndComeOffAgain() throws {
    let rig = try LibraryRig(folder, recursive: true)
    try rig.send(.suggest(true))
    let titles = rig.chips.map(\.title)
    #expect(titles.starts(with: ["Videos", "Live photos", "RAW", "4+ stars", "Rejected"]))
    #expect(
      Set(titles).isSuperset(of: ["2011", "2012", "March", "Ladybird", "New York"])
        && !titles.contains("ladybird"))
    func tap(_ title: String) throws -> String {
      try found(try #require(rig.chips.first { $0.title == title }?.search), in: rig)
    }
    #expect(try tap("2011") == "a.jpg b.jpg" && !rig.chips.contains { $0.title == "Videos" })
    #expect(
      try tap("New York") == "a.jpg"
        && rig.chips.filter(\.isOn).map(\.title).starts(with: ["2011", "New York"]))
    #expect(try tap("New York") == "a.jpg b.jpg")
  }

  @Test func everyKeywordCanBeChosenAndFindsOnlyItsOwnShots() throws {
    try folder.run(
      """
      cd trip/home; tag() { exiftool -q -m -overwrite_original "$@"; }
      tag $(seq -f -XMP:Subject=common%02g 12) -XMP:Subject=vacation b.jpg
      tag $(seq -f -XMP:Subject=common%02g 12) -XMP:Subject=cat -XMP:Subject='5" Été is:raw' d.jpg
      """)
    let rig = try LibraryRig(folder, recursive: true)
    try rig.send(.suggest(true), .list(.keywords))
    #expect(rig.chips.filter { $0.search == nil }.map(\.title) == ["More keywords…"])
    #expect(!rig.chips.contains { $0.title == "vacation" })
    let rows = try #require(rig.listing).rows
    #expect(rows.count == 17 && rows.last?.title == "vacation" && rows[2].detail == "2 pictures")
    for (row, expected) in [(rows[0], "d.jpg"), (rows[1], "d.jpg"), (rows[16], "b.jpg")] {
      let text = try #require(
        { if case .search(let text) = row.target { text } else { nil } }() as String?)
      #expect(try found(text, in: rig) == expected)
      #expect(rig.chips.filter(\.isOn) == [Chip(row.title, search: "", isOn: true)])
    }
    _ = try found("beetle", in: rig)
    #expect(rig.chips.allSatisfy { $0.search != nil })
  }

  @Test func infoTellsTheWordsThePositionAndTheCompanions() throws {
    let rig = try LibraryRig(folder, recursive: true)
    for id in rig.pick("a.jpg", "b.jpg", "d.jpg") { try rig.send(.details(of: id)) }
    let (first, second) = (rig.details[0], rig.details[1])
    #expect(first.title == "Red beetle" && first.keywords == ["Ladybird", "New York"])
    #expect(first.position == "48.85837° N, 2.29448° W" && second.position == nil)
    #expect(second.caption == "Crème brûlée" && rig.details[2].companions == ["d.dng"])
  }

  @Test func aWordIsFoundWhereverItLies() {
    var random = SeededRandom(seed: 1)
    func text(_ lengths: ClosedRange<Int>) -> String {
      String(
        (0..<Int.random(in: lengths, using: &random)).map { _ in
          Array("abc")[.random(in: 0...2, using: &random)]
        })
    }
    for _ in 0..<3000 {
      let (whole, word) = (text(0...40), text(1...5))
      #expect(
        SearchText(whole).contains(SearchText(word)) == whole.contains(word), "\(word) in \(whole)")
    }
  }
}
