import TestSupport
import Testing

@testable import Library

struct ShotTests {
  private static let shot = ["a.JPG", "a.NEF", "a.xmp", "a.NEF.xmp"]
  private let folder: ScratchFolder

  init() throws {
    folder = try ScratchFolder(trip: "a.JPG", "a.NEF", "a.NEF.xmp", "a.xmp", "b.jpg", "b.txt")
  }

  @Test(arguments: [
    ["trip"], ["trip/a.NEF"], (shot + ["b.jpg"]).map { "trip/" + $0 },
    ["trip/a.JPG", "trip/b.jpg"],
  ])
  func aShotIsTrashedAndRestoredWhole(paths: [String]) throws {
    let rig = try LibraryRig(folder, paths)
    #expect(
      rig.names == ["a.JPG", "b.jpg"] && rig.companions(of: "a.JPG") == Array(Self.shot.dropFirst())
    )
    #expect(rig.snapshot[0].companions.map(\.role) == [.raw, .sidecar, .sidecar])
    try rig.send(.trash(rig.pick("a.JPG")))
    #expect(try folder.tripListing() == "b.jpg b.txt\n")
    try rig.send(.undo)
    #expect(
      try folder.tripListing() == "a.JPG a.NEF a.NEF.xmp a.xmp b.jpg b.txt\n"
        && rig.companions(of: "a.JPG")?.count == 3)
    #expect(
      rig.notices.map(\.text) == [
        "Moved a.JPG and its 3 other files (NEF, xmp) to the trash",
        "Restored a.JPG and its 3 other files (NEF, xmp)",
      ])
  }

  @Test func whatTwoPicturesCouldOwnGoesWithTheLast() throws {
    try folder.run("cd trip; touch b.png b.xmp b.png.xmp b.jpg.xmp")
    let rig = try LibraryRig(folder, ["trip/b.jpg", "trip/a.JPG"])
    try rig.send(.trash(rig.pick("b.jpg", "a.JPG")))
    #expect(try folder.tripListing() == "b.png b.png.xmp b.txt b.xmp\n")
    try rig.send(.undo, .open([folder["trip"].bytes]))
    try rig.send(.trash(rig.pick("b.jpg", "b.png")))
    #expect(try folder.tripListing() == "a.JPG a.NEF a.NEF.xmp a.xmp b.txt\n")
  }

  @Test func aRawFileThatStaysKeepsItsSidecar() throws {
    try folder.run("cd trip; mv a.JPG a.NEF.jpg")
    let rig = try LibraryRig(folder)
    try rig.send(.trash(rig.pick("a.NEF.jpg")))
    #expect(try folder.tripListing() == "a.NEF a.NEF.xmp a.xmp b.jpg b.txt\n")
  }

  @Test func aVideoKeepsItselfAndASidecarThatCouldBeItsOwn() throws {
    try folder.run("cd trip; touch b.MOV b.xmp b.AAE")
    let rig = try LibraryRig(folder)
    try rig.send(.trash(rig.pick("a.JPG", "b.jpg")))
    #expect(try folder.tripListing() == "b.MOV b.txt b.xmp\n")
  }

  @Test(arguments: [false, true]) func companionsComeGoAndAreRenamedWithTheirPicture(polling: Bool)
    throws
  {
    let rig = try LibraryRig(folder) {
      if polling { $0.watching = WatchLimits(folderCount: 0, pollSeconds: 0.02) }
    }
    try folder.run("cd trip; touch b.CR3; rm a.xmp")
    try rig.wait {
      rig.companions(of: "b.jpg") == ["b.CR3"] && rig.companions(of: "a.JPG")?.count == 2
    }
    try rig.send(.mark(rig.pick("a.JPG"), true))
    try folder.run("cd trip; for file in a.*; do mv $file z${file#a}; done")
    try rig.wait { rig.companions(of: "z.JPG") == ["z.NEF", "z.NEF.xmp"] }
    if !polling { #expect(rig.firstNames == ["b.jpg", "a.JPG"] && rig.markedNames == ["z.JPG"]) }
  }

  @Test func aCompanionThatNoEventToldOfGoesToo() throws {
    let rig = try LibraryRig(folder) {
      $0.watching = WatchLimits(folderCount: 0, pollSeconds: 3600)
    }
    try folder.run("touch trip/b.RAF; mkdir trip/b.xmp")
    try rig.send(.trash(rig.pick("a.JPG", "b.jpg")))
    #expect(try folder.tripListing() == "b.txt b.xmp\n")
  }

  @Test func companionsStayInTheTrashWithAPictureThatCannotComeBack() throws {
    let rig = try LibraryRig(folder)
    try rig.send(.trash(rig.pick("a.JPG")))
    try folder.write(to: "trip/a.JPG")
    try rig.send(.undo)
    #expect(try folder.tripListing() == "a.JPG b.jpg b.txt\n" && rig.notices.last?.isError == true)
    try folder.run("mv trip/a.JPG trip/z.JPG")
    try rig.send(.undo)
    #expect(try folder.tripListing() == "a.JPG a.NEF a.NEF.xmp a.xmp b.jpg b.txt z.JPG\n")
  }

  @Test(arguments: [false, true]) func companionsAreHandedOnWhenAskedFor(isAsked: Bool) throws {
    try folder.write(to: "trip/a.png")
    let rig = try LibraryRig(folder) { $0.handsOnCompanions = isAsked }
    try rig.send(
      .mark(rig.snapshot.ids, true),
      .run("cat > '\(folder["log"].text)'", on: .exactly(rig.pick("a.JPG"))))
    try rig.wait { !rig.notices.isEmpty }
    let first = isAsked ? Self.shot : ["a.JPG"]
    #expect(
      rig.output == first + ["a.png", "b.jpg"] && rig.notices[0].text == "Ran cat on 1 picture")
    #expect(try folder.run("cat log") == first.joined())
  }
}
