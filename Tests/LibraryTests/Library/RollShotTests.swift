import TestSupport
import Testing

@testable import Library

/// Raw files, videos, live photos and edits as cells.
struct RollShotTests {
  private let folder: ScratchFolder

  init() throws { folder = try ScratchFolder(trip: "z.jpg") }

  /// `live STILL CLIP DIGIT` makes a pair, whose identifier ends in that digit.
  private func make(_ script: String) throws {
    try folder.run(
      """
      cd trip
      copy() { LC_ALL=C sed "s/5D2E9F817B36/5D2E9F817B3$3/" "$roll/$1" > "../$$" && mv "../$$" "$2"; }
      live() { copy IMG_0001.JPG "$1" "$3"; copy IMG_0001.MOV "$2" "$3"; }
      \(script)
      """)
  }

  private func shots(_ rig: LibraryRig) -> [String] {
    rig.snapshot.pictures.map { rig.snapshot[$0] }.map {
      ([$0.name, $0.kind.rawValue] + $0.companions.map(\.location.name)).joined(separator: " ")
    }
  }

  private static let mixed = """
    live a.JPG a.MOV 1; live b.HEIC b_HEVC.MOV 2; live c.jpg renamed.mp4 3
    copy IMG_0001.JPG d.JPG 4; copy IMG_0001.MOV d.MOV 5; cp $roll/hlg.mov z.mov
    touch e.NEF e.xmp f.CR2 f.dng g.ARW g.JPG
    """
  private static let mixedShots = [
    "a.JPG live a.MOV", "b.HEIC live b_HEVC.MOV", "c.jpg live renamed.mp4", "d.JPG still",
    "d.MOV video",
    "e.NEF still e.xmp", "f.CR2 still f.dng", "g.JPG still g.ARW", "z.jpg still", "z.mov video",
  ]

  @Test(arguments: [false, true]) func clipsArePairedByIdentifierAndNotByName(asList: Bool) throws {
    try make(Self.mixed)
    let paths =
      asList
      ? try folder.tripListing().split { $0 == " " || $0 == "\n" }.map { "trip/\($0)" } : ["trip"]
    // The second time, the identifiers come from the index.
    for _ in 0..<2 { #expect(try shots(LibraryRig(folder, paths)) == Self.mixedShots) }
  }

  @Test func aRememberedLibraryHasTheSameShots() throws {
    try make(Self.mixed)
    for _ in 0..<2 {
      let rig = try LibraryRig(folder, recursive: true, order: .date)
      #expect(shots(rig).sorted() == Self.mixedShots)
      rig.library.saveCatalog(stallSeconds: 60)
    }
  }

  @Test(arguments: [false, true]) func cellsFollowFilesAsTheyComeAndGo(polling: Bool) throws {
    let rig = try LibraryRig(folder) {
      if polling { $0.watching = WatchLimits(folderCount: 0, pollSeconds: 0.02) }
    }
    for (script, expected) in [
      ("copy IMG_0001.MOV IMG_0007.MOV 7; touch r.NEF", ["IMG_0007.MOV video", "r.NEF still"]),
      (
        "copy IMG_0001.JPG IMG_0007.JPG 7; touch r.JPG",
        ["IMG_0007.JPG live IMG_0007.MOV", "r.JPG still r.NEF"]
      ),
      (
        "echo > IMG_E0007.JPG; rm r.JPG",
        ["IMG_E0007.JPG live IMG_0007.JPG IMG_0007.MOV", "r.NEF still"]
      ),
      ("rm IMG_E0007.JPG r.NEF; mv IMG_0007.MOV x.mov", ["IMG_0007.JPG live x.mov"]),
      ("cp $roll/hlg.mov IMG_0007.MOV", ["IMG_0007.JPG live x.mov", "IMG_0007.MOV video"]),
      ("rm IMG_0007.JPG", ["IMG_0007.MOV video", "x.mov video"]),
    ] {
      try make(script)
      try rig.wait { shots(rig) == expected + ["z.jpg still"] }
    }
  }

  @Test func trashTakesEveryPartAndNoStranger() throws {
    try make(
      Self.mixed + """

        live IMG_0001.HEIC IMG_0001.MOV 8; live IMG_E0001.HEIC IMG_E0001.MOV 8
        touch IMG_0001.AAE IMG_O0001.AAE IMG_0001.MOV.json
        cp $roll/hlg.mov IMG_0002.MOV; cp $roll/hlg.mov IMG_E0002.MOV; touch IMG_0002.AAE
        """)
    let (rig, before) = (try LibraryRig(folder), try folder.tripListing())
    #expect(shots(rig).contains("IMG_E0002.MOV video IMG_0002.MOV IMG_0002.AAE"))
    try rig.send(
      .trash(
        rig.pick(
          "a.JPG", "b.HEIC", "c.jpg", "d.JPG", "e.NEF", "f.CR2", "IMG_E0001.HEIC", "IMG_E0002.MOV",
          "z.mov")))
    #expect(
      try folder.tripListing() == "d.MOV g.ARW g.JPG z.jpg\n"
        && rig.names == ["d.MOV", "g.JPG", "z.jpg"])
    try rig.send(.undo)
    #expect(
      try folder.tripListing() == before && rig.names.count == 12
        && shots(rig).contains("c.jpg live renamed.mp4"))
  }

  @Test func aVideoThatReplacedAClipUnseenIsNotTrashedForIt() throws {
    try make("live a.JPG a.MOV 1")
    let rig = try LibraryRig(folder) {
      $0.watching = WatchLimits(folderCount: 0, pollSeconds: 3600)
    }
    try make("cat $roll/hlg.mov > a.MOV")
    try rig.send(.trash(rig.pick("a.JPG")))
    #expect(try folder.tripListing() == "a.MOV z.jpg\n")
  }

  @Test func aClipThatTwoStillsShareGoesWithTheLast() throws {
    try make("live a.HEIC a.MOV 1; cp a.HEIC a.JPG")
    let rig = try LibraryRig(folder)
    try rig.send(.trash(rig.pick("a.HEIC")))
    #expect(try folder.tripListing() == "a.JPG a.MOV z.jpg\n")
    try rig.send(.trash(rig.pick("a.JPG")))
    #expect(try folder.tripListing() == "z.jpg\n")
  }

  @Test func aKeeperProtectsItsClipAndNotItsNamesake() throws {
    try make("live a.JPG other.MOV 1; cp $roll/hlg.mov a.MOV")
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("a.JPG"), true))
    let list = try LibraryRig(folder, ["trip/a.MOV", "trip/other.MOV"])
    try list.send(list.trashUnmarked)
    #expect(try folder.tripListing() == "a.JPG other.MOV z.jpg\n")
  }

  @Test func aMarkOutlivesItsFileBecomingPartOfAShot() throws {
    try make("touch IMG_0001.JPG r.NEF")
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("IMG_0001.JPG", "r.NEF"), true))
    try make("echo > IMG_E0001.JPG; touch r.JPG")
    try rig.wait { rig.markedNames == ["IMG_E0001.JPG", "r.JPG"] }
    let later = try LibraryRig(folder)
    #expect(later.output == ["IMG_E0001.JPG", "r.JPG"])
    try later.send(.mark(later.pick("r.JPG"), false))
    try later.send(later.trashUnmarked)
    #expect(try folder.tripListing() == "IMG_0001.JPG IMG_E0001.JPG\n")
  }

  @Test(arguments: ["IMG_0001.MOV", "IMG_0001.JPG"]) func aPartThatIsNamedOpensAsItself(
    name: String
  ) throws {
    try make("live IMG_0001.JPG IMG_0001.MOV 1; echo > IMG_E0001.JPG")
    #expect(try LibraryRig(folder, ["trip/" + name]).names == [name, "IMG_E0001.JPG", "z.jpg"])
  }

  @Test(arguments: [false, true]) func aNamesakeIsNoOriginal(asList: Bool) throws {
    try make(
      """
      live IMG_0001.JPG IMG_0001.MOV 1; live IMG_E0001.JPG IMG_E0001.MOV 2
      cp $roll/PXL_0002.MP.jpg IMG_0002.JPG; LC_ALL=C sed s/2024:06/2021:06/ IMG_0002.JPG > IMG_E0002.JPG
      cp IMG_0002.JPG IMG_0003.JPG; touch IMG_E0003.JPG
      cp IMG_0002.JPG IMG_0004.JPG; cp IMG_0002.JPG IMG_E0004.JPG; echo > IMG_0004.PNG
      cp $roll/hlg.mov IMG_0005_HEVC.MOV; cp $roll/hlg.mov IMG_E0005.MOV
      """)
    let rig = try LibraryRig(folder, asList ? ["trip/z.jpg", "trip"] : ["trip"])
    let strangers = "IMG_0001.JPG IMG_0002.JPG IMG_0003.JPG IMG_0004.PNG IMG_0005_HEVC.MOV"
    #expect(rig.names.filter { $0.hasPrefix("IMG_0") }.joined(separator: " ") == strangers)
    try rig.send(.trash(rig.names.filter { $0.hasPrefix("IMG_E") }.flatMap { rig.pick($0) }))
    #expect(
      try folder.tripListing() == strangers.replacing("1.JPG", with: "1.JPG IMG_0001.MOV")
        + " z.jpg\n")
  }

  @Test func aPartWithACellOfItsOwnIsNotTrashedForAnother() throws {
    try make("live IMG_0001.JPG IMG_0001.MOV 1; echo > IMG_E0001.JPG")
    let rig = try LibraryRig(folder, ["trip/IMG_0001.JPG"])
    try rig.send(.trash(rig.pick("IMG_E0001.JPG")))
    #expect(try folder.tripListing() == "IMG_0001.JPG IMG_0001.MOV z.jpg\n")
  }

  @Test func aKeeperStaysOneWhicheverOfItsFilesIsInFront() throws {
    try make("copy IMG_0001.MOV a.MOV 1; touch b.JPG b.DNG c.JPG x.DNG")
    let rig = try LibraryRig(folder)
    try rig.send(.mark(rig.pick("a.MOV", "b.JPG", "x.DNG"), true))
    try make("copy IMG_0001.JPG a.JPG 1; rm b.JPG; mv x.DNG c.DNG")
    try rig.wait { rig.markedNames == ["a.JPG", "b.DNG", "c.JPG"] }
    #expect(try LibraryRig(folder).output == ["a.JPG", "b.DNG", "c.JPG"])
  }

  @Test func anAlbumCountsShots() throws {
    try make(
      "mkdir album; cd album; touch a.JPG a.MOV a.DNG b.NEF c.mp4 IMG_0001.JPG IMG_E0001.JPG song.m4a"
    )
    let rig = try LibraryRig(folder)
    #expect(Array(rig.snapshot.attributes.pictureCounts.values) == [4])
  }
}
