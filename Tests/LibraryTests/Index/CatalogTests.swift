import Glibc
import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

struct CatalogTests {
  private let folder: ScratchFolder

  init() throws { folder = try ScratchFolder(roll: 40) }

  private func names(in snapshot: Snapshot) -> [String] {
    snapshot.indices.map { snapshot[$0].name }
  }

  /// Enough pictures for the catalog to be taken on trust, with the check behind it held back.
  private func openLarge() throws -> LibraryRig {
    try LibraryRig(folder, recursive: true, order: .date) { $0.restSeconds = 1e6 }
  }

  private func makeLarge() throws {
    try folder.run("mkdir trip/many; cp $cases/letterboxed-thumbnail.jpg trip/many/0.jpg")
    try folder.run("cd trip/many; tee $(seq -f x%g.jpg 9) < 0.jpg > /dev/null")
    let first = folder["trip/many/0.jpg"].text
    for number in 1...5000 { link(first, folder["trip/many/\(number).jpg"].text) }
    try LibraryRig(indexing: folder).library.saveCatalog(stallSeconds: 60)
  }

  @Test func theFirstSnapshotOfALaterRunIsWhole() throws {
    try folder.write(to: "trip/3.xmp")
    let earlier = try LibraryRig(indexing: folder)
    earlier.library.saveCatalog(stallSeconds: 60)
    #expect(earlier.library.first.sections.isEmpty)
    let maker = FlatMaker()
    let rig = try LibraryRig(indexing: folder, maker: maker)
    let first = rig.library.first
    #expect(names(in: first) == earlier.names && first.sections == earlier.snapshot.sections)
    #expect(first.ids.allSatisfy { first.attributes[$0].shape == 2 })
    #expect(rig.snapshots.allSatisfy { $0.ids == first.ids } && rig.miniatures.isEmpty)
    #expect(rig.greys(side: 8) == rig.expectedGreys && maker.made.withLock { $0 } == [])
    #expect(rig.companions(of: "3.jpg") == ["3.xmp"])
    try rig.send(.query(Query(order: .name)))
    #expect(rig.names == earlier.names.reversed())
  }

  @Test func whatChangedWhileItWasClosedShows() throws {
    try LibraryRig(indexing: folder).library.saveCatalog(stallSeconds: 60)
    try folder.run("cd trip; rm 39.jpg; mkdir new; mv 38.jpg new/moved.jpg")
    try folder.write(jpeg(taken: "1900:01:01 00:00:00") + [0], to: "trip/5.jpg")
    let rig = try LibraryRig(indexing: folder)
    #expect(names(in: rig.library.first).prefix(3) == ["39.jpg", "38.jpg", "37.jpg"])
    #expect(rig.names.prefix(3) == ["5.jpg", "moved.jpg", "37.jpg"] && rig.names.count == 39)
    rig.library.saveCatalog(stallSeconds: 60)
    #expect(try names(in: LibraryRig(indexing: folder).library.first) == rig.names)
  }

  @Test func aTreeThatWasEmptiedIsNotShownFromMemory() throws {
    try LibraryRig(indexing: folder).library.saveCatalog(stallSeconds: 60)
    try folder.run("rm trip/*")
    #expect(throws: SourceError.self) { try LibraryRig(indexing: folder) }
  }

  @Test(arguments: [false, true]) func aDateFollowsItsSidecar(isClosed: Bool) throws {
    try folder.write([1], to: "trip/scan.jpg")
    var rig: LibraryRig? = try LibraryRig(indexing: folder)
    func expect(_ year: Int, after script: String) throws {
      if isClosed { exchange(&rig, with: nil)?.library.saveCatalog(stallSeconds: 60) }
      try folder.run("cd trip; \(script)")
      let open = try rig ?? LibraryRig(indexing: folder)
      try open.wait { open.snapshot.sortDate(open.pick("scan.jpg")[0])?.year == year }
      rig = open
    }
    func takeout(_ seconds: Int) -> String {
      #"echo '{"photoTakenTime": {"timestamp": "\#(seconds)"}}' > scan.jpg.json"#
    }
    try expect(1999, after: "touch -d 1999-06-01 scan.jpg")
    try expect(2001, after: takeout(1_000_000_000))
    try expect(2004, after: takeout(1_100_000_000))
    try expect(1999, after: "rm scan.jpg.json")
  }

  @Test func aLargeTreeIsTakenOnTrustButNotForTrash() throws {
    try makeLarge()
    try folder.write([9], to: "trip/many/x1.jpg")
    let rig = try openLarge()
    let chosen = rig.pick("x1.jpg", "x2.jpg")
    #expect(rig.snapshot.attributes[chosen[0]].shape != nil)
    try rig.send(.trash(chosen))
    #expect(rig.notices.map { $0.text.hasPrefix("Nothing was trashed") } == [true])
    #expect(rig.snapshot.count == 5050 && rig.snapshot.attributes[chosen[0]].shape == nil)
    try rig.send(.trash(chosen), .mark(rig.pick("x3.jpg"), true))
    #expect(rig.snapshot.count == 5048)

    // A folder that has been modified is looked into at once, and a file in good time.
    try folder.write(jpeg(taken: "1900:01:01 00:00:00"), to: "trip/many/x4.jpg")
    try folder.run("rm trip/many/x5.jpg")
    let later = try LibraryRig(folder, recursive: true, order: .date)
    #expect(later.snapshot.count == 5047 && later.markedNames == ["x3.jpg"])
    try later.wait { later.snapshot[0].name == "x4.jpg" }
  }
}
