import Testing

@testable import Library
@testable import Posix

struct CompanionIndexTests {
  private static let long = String(repeating: "é", count: 44) + " long"

  @Test(
    arguments: [
      (
        "DSC_1.JPG", ["DSC_1.NEF", "DSC_1.xmp", "DSC_1.JPG.xmp", "DSC_1.NEF.xmp"],
        ["DSC_10.NEF", "DSC_1 2.xmp", "dsc_1.NEF"]
      ),
      (
        "a.jpg", ["a.CR3", "a.dng", "a.XMP", "a.JPG.pp3", "a.cr3.dop"],
        ["a.png.xmp", "a.NEF.xmp", "a.txt", "a.psd", "a.png"]
      ),
      ("IMG_1.HEIC", ["IMG_1.AAE"], ["IMG_1.MOV", "IMG_1.MOV.xmp", "sub/IMG_1.AAE"]),
      ("2024.05.01 10.30.jpg", ["2024.05.01 10.30.ARW"], ["2024.05.01 10.ARW", "2024.xmp"]),
      (
        "kite.jpg",
        ["kite.json", "kite.jpg.json", "kite.jpg.s.json", "kite.jpg.supplemental-metadata.json"],
        ["kite.jpg(1).json", "kite.s.json"]
      ),
      (
        "kite(1).jpg", ["kite(1).json", "kite.jpg(1).json", "kite.jpg.supplemental-me(1).json"],
        ["kite.jpg.json", "kite.jpg(2).json"]
      ),
      (
        long + ".jpg", [long.prefix(46) + ".json"],
        [long.prefix(45) + ".json", long.prefix(46) + ".xmp"]
      ),
      ("a.NEF", ["a.xmp", "a.NEF.xmp"], ["a.NEF", "a.jpg.xmp"]),
      ("a.jpg~", [], ["a.NEF", "a.xmp", "a.jpg.xmp"]),
      ("a.xmp", [], ["a.NEF"]),
    ] as [(String, [String], [String])])
  func namesAloneDecide(picture: String, own: [String], others: [String]) {
    let folder = FilePath("/trip.2024")
    let index = CompanionIndex((others + own.reversed()).map(folder.appending))
    #expect(index.companions(of: folder.appending(picture)).map(\.lastComponent.text) == own)
  }

  @Test(arguments: [
    ("kite-edited.jpg", "kite.jpg.json"), ("kite-modifie\u{301}.JPG", "kite.jpg.json"),
    ("kite-edited(1).jpg", "kite.jpg.supplemental-metad(1).json"),
    ("kite(1)-bearbeitet.jpg", "kite.jpg(1).json"), ("kite-edited.jpg", "kite.json"),
    (long.prefix(47) + "(2).jpg", long.prefix(46) + "(2).json"),
    (long.prefix(43) + "-edi.jpg", long.prefix(43) + ".jp.json"),
  ])
  func aCopyBorrowsItsOriginalsDateButDoesNotOwnTheFile(picture: String, side: String) {
    let folder = FilePath("/my-trip")
    let index = CompanionIndex([side, "kite.jpg(7).json", "kite.xmp"].map(folder.appending))
    #expect(index.sideFiles(of: folder.appending(picture)) == [folder.appending(side)])
    #expect(index.companions(of: folder.appending(picture)).isEmpty)
    #expect(index.sideFiles(of: folder.appending("kite-red.jpg")).isEmpty)
  }
}
