import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

struct AlbumCountTests {
  private func counts(in snapshot: Snapshot) -> [Int?] {
    snapshot.ids.prefix(snapshot.folderCount).map { snapshot.attributes.pictureCounts[$0] }
  }

  @Test func aTileCountsWhatARecursiveScanWouldList() throws {
    let folder = try ScratchFolder(
      trip: "a/z.JPG", "a/z.NEF", "a/z.xmp", "a/.h.jpg", "a/x/y/2.png", "a/notes", "a/@eaDir/1.jpg",
      "b/#recycle/1.jpg", "b/song.mp3")
    try folder.run(
      "cd trip/a; cp $cases/grey.jpg scan; ln -s x again; ln -s z.JPG link.jpg; ln -s . self")
    let rig = try LibraryRig(folder)
    #expect(counts(in: rig.snapshot) == [4, 0] && rig.snapshot[1].thumbnail == nil)
    #expect(try LibraryRig(folder, ["trip/a"], recursive: true).snapshot.count == 4)
  }

  @Test func goingUpShowsTheOldCountAtOnceAndThenTheNewOne() throws {
    let folder = try ScratchFolder(trip: "a/1.jpg", "a/2.jpg")
    let rig = try LibraryRig(folder)
    try rig.send(.enter(rig.snapshot.ids[0]))
    try rig.send(.trash(rig.pick("1.jpg")))
    try rig.send(.goUp)
    let first = try #require(
      rig.snapshots.last { if case .wentUp = $0.change { true } else { false } })
    #expect(counts(in: first) == [2] && counts(in: rig.snapshot) == [1])
  }

  @Test func aNewFolderIsCountedAgainWhileItFills() throws {
    let folder = try ScratchFolder(trip: "a.jpg")
    let rig = try LibraryRig(folder)
    try folder.write(to: "trip/new/1.jpg")
    try rig.wait { rig.snapshot.folderCount == 1 }
    try folder.write(to: "trip/new/deep/2.jpg")
    try rig.wait { counts(in: rig.snapshot) == [2] }
    withExtendedLifetime(folder) {}
  }

  @Test func aHugeTreeKeepsNoSmallOneWaitingAndIsCountedInTheEnd() throws {
    let folder = try ScratchFolder(trip: "small/1.jpg")
    try folder.run("cd trip; mkdir big; cd big; seq 2000 | xargs mkdir; touch 1/a.jpg 2000/b.jpg")
    var counter = PictureCounter([folder["trip/big"], folder["trip/small"]])
    #expect(counter.advance(by: 3000, until: Cancellation()) == [folder["trip/small"]: 1])
    let rig = try LibraryRig(folder)
    try rig.wait { counts(in: rig.snapshot) == [2, 1] }
    withExtendedLifetime(folder) {}
  }
}
