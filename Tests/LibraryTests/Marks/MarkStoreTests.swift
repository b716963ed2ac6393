import Foundation
import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Posix

final class MarkStoreTests {
  private let folder: ScratchFolder
  private let path: FilePath
  private let photo: Location
  private var complaints: [String] = []

  init() throws {
    folder = try ScratchFolder(trip: "a.jpg")
    path = folder["data/marks.sqlite"]
    photo = .file(folder["trip/a.jpg"])
  }

  private func store(isWritable: Bool = true) -> MarkStore {
    MarkStore(path: path, isWritable: isWritable) { self.complaints.append($0) }
  }

  private func marked(_ sources: [Location], in other: MarkStore? = nil) -> [Location] {
    (other ?? store()).marked(among: sources) { $0 }
  }

  @Test func namesAreBytesAndNeverQueryText() {
    let names: [[UInt8]] = [
      [0xE9], [0xEA], Array("'); DROP TABLE marks; --".utf8), Array("%\n".utf8),
    ]
    let sources = names.map { Location.file(folder.path.appending($0)) }
    store().set(Array(sources.dropFirst()), isMarked: true)
    #expect(marked(sources) == Array(sources.dropFirst()) && complaints.isEmpty)
    #expect(path.status.map { $0.st_mode & 0o777 } == 0o600)
  }

  @Test func aLinkedFolderSharesItsMarks() throws {
    try folder.run("ln -s trip alias")
    store().set([.file(folder["alias/a.jpg"])], isMarked: true)
    #expect(marked([photo, .file(folder["alias/a.jpg"])]).count == 2)
  }

  @Test func renamingAFolderLeavesItsNamesakesAlone() {
    func sources(_ names: String...) -> [Location] {
      names.map { .file(folder["\($0)/a.jpg"]) }
    }
    store().set(sources("x", "x/y", "x y", "x0"), isMarked: true)
    store().follow([.init(from: folder["x"], to: folder["z"], isFolder: true)])
    #expect(
      marked(sources("x", "x/y", "x y", "x0", "z", "z/y")) == sources("x y", "x0", "z", "z/y"))
  }

  @Test func runningCopiesKeepEachOthersMarks() {
    let sources = (0..<80).map { Location.file(folder["trip/\($0).jpg"]) }
    let faults = Monitor<[String]>([])
    DispatchQueue.concurrentPerform(iterations: 4) { [path] copy in
      let store = MarkStore(path: path, isWritable: true) { text in
        faults.withLock { $0.append(text) }
      }
      for start in stride(from: copy * 20, to: copy * 20 + 20, by: 4) {
        store.set(Array(sources[start..<start + 4]), isMarked: true)
      }
    }
    #expect(marked(sources) == sources && faults.withLock { $0 } == [])
  }

  /// A copy of the files in the middle of a commit is what a kill would leave.
  @Test func aCommitThatWasCutShortIsRolledBack() throws {
    store().set([photo], isMarked: true)
    let size = try #require(path.status?.st_size)
    let database = try Database(path, isWritable: true)
    try database.run("PRAGMA cache_size = 1")
    try database.run("BEGIN")
    try database.run("DELETE FROM marks")
    for _ in 0..<500 { try database.run("INSERT INTO marks VALUES (randomblob(200), 'x')") }
    try #require(path.status?.st_size ?? 0 > size)
    try folder.run("cp -r data killed")
    let after = MarkStore(path: folder["killed/marks.sqlite"], isWritable: true) {
      Issue.record("\($0)")
    }
    #expect(marked([photo], in: after) == [photo])
    try database.run("ROLLBACK")
  }

  /// The file was written by the first release, on a machine with these folders.
  @Test func aDatabaseOfFormat1OpensWhole() throws {
    let stored = try ScratchFolder.cases.parent.appending("Stored/marks-1.sqlite").contents()
    try folder.write(stored, to: "data/marks.sqlite")
    let trip = FilePath("/tmp/fluidview-format-1")
    let saved: [Location] = [
      .file(trip.appending("a.jpg")), .file(trip.appending([0xE9] + ".jpg".utf8)),
      .file(trip.appending("Été/c d.jpg")),
      .remote("https://example.invalid/%7ea%20b.jpg"),
    ]
    #expect(marked(saved + [.file(trip.appending("b.jpg"))]) == saved)
    #expect(try store().allMarkedFiles().count == 3 && path.contents() == stored)
    store().set([photo], isMarked: true)
    #expect(marked(saved + [photo]) == saved + [photo] && complaints.isEmpty)
    #expect(try Database(path, isWritable: false).number("PRAGMA user_version") == 1)
  }

  @Test(arguments: [false, true]) func marksUnderALoginAreFoundAndTheLoginIsWiped(isWritable: Bool)
    throws
  {
    try folder.write(
      ScratchFolder.cases.parent.appending("Stored/marks-1-logins.sqlite").contents(),
      to: "data/marks.sqlite")
    let stored = try path.contents()
    try #require(stored.contains("s3cret".utf8))
    func web(_ name: String) -> Location { .remote("http://127.0.0.1:8765/" + name) }
    let saved = ["a.jpg", "b%20c@2x.jpg"].map(web)
    // Few pictures are looked up one by one, and many at once.
    for others in [1, 100] {
      #expect(
        marked(saved + (0..<others).map { web("\($0).jpg") }, in: store(isWritable: isWritable))
          == saved)
    }
    guard isWritable else { return #expect(try path.contents() == stored) }
    #expect(try folder.run("grep -rl s3cret data || true").isEmpty)
    store().set([saved[0]], isMarked: false)
    #expect(marked(saved) == [saved[1]] && complaints.isEmpty)
    #expect(try Database(path, isWritable: false).number("PRAGMA user_version") == 1)
  }

  @Test func aNewerFormatIsLeftUntouched() throws {
    try Database(path, isWritable: true).run("PRAGMA user_version = 2")
    let before = try folder.inventory()
    let store = store()
    store.set([photo], isMarked: true)
    #expect(marked([photo], in: store) == [photo])
    #expect(try folder.inventory() == before && complaints.map { $0.contains("newer") } == [true])
  }

  @Test func damagedFilesAreKeptAside() throws {
    for round in 1...2 {
      let junk = Array(String(repeating: "junk \(round)", count: 100).utf8)
      try folder.write(junk, to: "data/marks.sqlite")
      #expect(marked([photo], in: store(isWritable: false)) == [])
      #expect(try path.contents() == junk)
      store().set([photo], isMarked: true)
      #expect(try folder["data/marks.sqlite.damaged-\(round)"].contents() == junk)
      #expect(marked([photo]) == [photo] && complaints.count == 2 * round)
    }
  }

  @Test func marksThatFailToSaveAreSavedWithTheNext() throws {
    try folder.write(to: "data")
    let store = store()
    store.set([photo], isMarked: true)
    #expect(complaints.map { $0.hasPrefix("Can't save the marks") } == [true])
    folder["data"].unlink()
    store.set([.remote("https://example.invalid/a")], isMarked: true)
    #expect(marked([photo]) == [photo])
  }

  @Test func aMutatedFileNeverCostsThisRunsMarks() throws {
    store().set([photo], isMarked: true)
    let original = try path.contents()
    var mutator = ByteMutator(seed: 11)
    for round in 0..<60 {
      try folder.write(
        mutator.mutate(original, reach: round % 2 == 0 ? 120 : .max), to: "data/marks.sqlite")
      let store = store(isWritable: round % 3 == 0)
      _ = marked([photo], in: store)
      store.set([.builtIn("sea")], isMarked: true)
      #expect(marked([photo, .builtIn("sea")], in: store).contains(.builtIn("sea")))
    }
  }
}

extension MarkStore {
  func set(_ locations: [Location], isMarked: Bool) {
    set(Dictionary(uniqueKeysWithValues: locations.map { ($0, isMarked) }))
  }
}
