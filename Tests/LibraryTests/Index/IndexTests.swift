import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

struct IndexTests {
  private let folder: ScratchFolder
  private let oldestFirst = (0..<40).reversed().map { "\($0).jpg" }

  init() throws { folder = try ScratchFolder(roll: 40) }

  @Test func nothingIsIndexedUntilItIsAskedFor() throws {
    let rig = try LibraryRig(folder) { $0.miniatureMaker = FlatMaker() }
    #expect(rig.greys(side: 8).isEmpty && folder.index.status == nil)
    let (before, count) = (rig.snapshot, rig.snapshots.count)
    try rig.send(.index(first: before.ids[...]))
    #expect(rig.snapshot.ids == before.ids && rig.snapshots.count == count)
    #expect(Set(rig.miniatures) == Set(before.ids))
    #expect(rig.snapshot.attributes.shapeRevision > before.attributes.shapeRevision)
    #expect(before.ids.allSatisfy { rig.snapshot.attributes[$0].shape == 2 })
    #expect(rig.snapshot.attributes[before.ids[1]].date?.dayText == "4 March 2024")
  }

  @Test(arguments: [(1, 8), (8, 8), (9, 16), (33, 64), (500, 64)])
  func miniaturesComeAtTheLeastSideThatWillDo(least: Int, side: Int) throws {
    let rig = try LibraryRig(indexing: folder)
    var found: [[Int]] = []
    rig.snapshot.miniatures?.read(rig.snapshot.ids[5..<7], leastSide: least) {
      found.append([$0, $1, $2.count])
    }
    #expect(Set(found) == [[5, side, side * side], [6, side, side * side]])
    #expect(rig.greys(side: least) == rig.expectedGreys)
    #expect(rig.snapshot.sections.map(\.year) == Array(1986...2025))
  }

  @Test func anEmbeddedThumbnailSparesTheDecoding() throws {
    try folder.run("rm trip/*; cp $cases/letterboxed-thumbnail.jpg trip/a.jpg")
    let maker = FlatMaker()
    let rig = try LibraryRig(indexing: folder, maker: maker)
    #expect(rig.greys(side: 64).count == 1 && maker.made.withLock { $0 } == [])
  }

  @Test func onlyWhatIsInViewIsAwaitedAndItGoesFirst() throws {
    let maker = FlatMaker()
    maker.held.change { $0 = "3" }
    defer { maker.held.change { $0 = nil } }
    let rig = try LibraryRig(folder, order: .date) {
      ($0.miniatureMaker, $0.restSeconds) = (maker, 1e6)
    }
    #expect(rig.names == oldestFirst && rig.miniatures.isEmpty)
    try rig.send(.index(first: rig.pick("7.jpg", "12.jpg")[...]))
    #expect(rig.greys(side: 8) == ["7.jpg": 119, "12.jpg": 204])
  }

  @Test func aLaterRunReadsOnlyWhatHasChanged() throws {
    _ = try LibraryRig(indexing: folder)
    // The size and the time modified stay, as when a tool mends a date.
    try folder.run("cp -p trip/3.jpg old")
    try folder.write(jpeg(taken: "1900:01:01 00:00:00") + [255], to: "trip/3.jpg")
    try folder.run("touch -r old trip/3.jpg")
    let maker = FlatMaker()
    let rig = try LibraryRig(indexing: folder, maker: maker)
    #expect(maker.made.withLock { $0 } == ["3.jpg"] && rig.names[0] == "3.jpg")
    #expect(rig.greys(side: 64) == rig.expectedGreys.merging(["3.jpg": 255]) { $1 })
  }

  @Test func aRewrittenFileGetsANewMiniatureAndABrokenOneLosesIts() throws {
    let rig = try LibraryRig(indexing: folder)
    try folder.write([255], to: "trip/3.jpg")
    try folder.write(to: "trip/4.jpg")
    try rig.wait { rig.greys(side: 8)["3.jpg"] == 255 && rig.greys(side: 8)["4.jpg"] == nil }
  }

  @Test(arguments: [
    ": > $i", "truncate -s 20000 $i", "truncate -s -9000 $i", "rm $i; mkdir $i",
    "rm $i; mkdir -p $i/x",
    "rm $i; mkfifo $i", "head -c 50000 /dev/urandom > $i", "rm -r cache; touch cache",
    "head -c 50000 /dev/urandom > $i-journal", "chmod a-w $i cache/fluidview",
  ])
  func aRuinedIndexCostsOnlyTime(ruin: String) throws {
    _ = try LibraryRig(indexing: folder)
    try folder.run("i=cache/fluidview/\(IndexFile.name); \(ruin)")
    try expectRecovery()
  }

  @Test(arguments: 0..<24) func strayBytesNeverShowAWrongPicture(seed: UInt64) throws {
    _ = try LibraryRig(indexing: folder)
    var (bytes, random) = (try folder.index.contents(), SeededRandom(seed: seed))
    let used = bytes.indices.filter { bytes[$0] != 0 && (seed % 4 != 0 || $0 < 16384) }
    for _ in 0..<1 << (seed % 7) {
      bytes[try #require(used.randomElement(using: &random))] = .random(in: 0...255, using: &random)
    }
    #expect(folder.index.replaceFile(with: bytes))
    try expectRecovery()
  }

  @Test func anIndexThatIsRemovedWhileInUseIsMadeAgain() throws {
    let rig = try LibraryRig(indexing: folder)
    try folder.run("rm -r cache")
    try folder.write([0], to: "trip/45.jpg")
    try rig.wait { rig.names.count == 41 && rig.greys(side: 64) == rig.expectedGreys }
    #expect(folder.index.status != nil)
  }

  @Test func twoCopiesShareOneIndex() async throws {
    try await withThrowingTaskGroup(of: Void.self) { group in
      for _ in 0..<2 { group.addTask { try expectRecovery() } }
      try await group.waitForAll()
    }
    try expectRecovery()
  }

  @Test func privateModeIndexesInMemory() throws {
    let before = try folder.inventory()
    let rig = try LibraryRig(indexing: folder) { $0.writesToDisk = false }
    #expect(rig.names == oldestFirst && rig.greys(side: 64) == rig.expectedGreys)
    #expect(try folder.inventory() == before)
  }

  private func expectRecovery() throws {
    let rig = try LibraryRig(indexing: folder)
    try rig.wait {
      let found = [rig.greys(side: 8), rig.greys(side: 64)]
      #expect(found.joined().allSatisfy { $0.value == ScratchFolder.grey(of: $0.key) })
      return found.allSatisfy { $0.count == 40 }
    }
    #expect(rig.snapshots.allSatisfy { $0.count == 40 } && rig.names == oldestFirst)
  }
}
