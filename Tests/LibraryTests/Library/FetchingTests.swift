import TestSupport
import Testing

@testable import Library
@testable import Model
@testable import Web

struct FetchingTests {
  private let folder: ScratchFolder

  init() throws { folder = try ScratchFolder() }

  private func web(_ name: String, title: String? = nil) -> Asset {
    Asset(.remote("https://example.invalid/\(name)"), title: title)
  }

  @Test func aRemoteSourceLoadsFailsRetriesAndThenSurvivesFailures() throws {
    var (source, options) = (ListedSource([]), LibraryOptions(in: folder))
    source.capabilities.insert(.remote)
    options.startAt = 2
    source.answer.withLock { $0 = .failure(SourceError("Offline")) }
    let rig = try LibraryRig(source, options: options)
    #expect(rig.snapshot.availability == .loading && rig.snapshot.title == "Feed")
    try rig.send(.refresh)
    source.answer.withLock { $0 = .success([web("a"), web("b")]) }
    try rig.send(.retry)
    #expect(rig.snapshots.map(\.availability) == [.loading, .failed("Offline"), .loading, .ready])
    #expect(rig.snapshot.change == .replaced(start: rig.pick("b")[0], isOpen: false))
    source.answer.withLock { $0 = .failure(SourceError("Offline")) }
    try rig.send(.refresh)
    #expect(rig.names == ["a", "b"] && rig.snapshot.availability == .ready)
  }

  @Test func theFirstSearchOutlastsTheWaitForARemoteSource() throws {
    var (source, options) = (ListedSource([web("hill"), web("sea")]), LibraryOptions(in: folder))
    source.capabilities.insert(.remote)
    options.query.text = "sea"
    let rig = try LibraryRig(source, options: options)
    try rig.send(.refresh)
    #expect(rig.names == ["sea"] && rig.snapshot.query.text == "sea" && !rig.snapshot.isSearching)
  }

  @Test func aRefreshedFeedKeepsIdentitiesAndMarks() throws {
    let source = ListedSource([web("a"), web("b"), web("c")])
    let rig = try LibraryRig(source, options: LibraryOptions(in: folder))
    let fresh = [web("new"), web("c", title: "Sea"), web("a"), web("a")]
    source.answer.withLock { $0 = .success(fresh) }
    try rig.send(.mark(rig.pick("b", "c"), true), .refresh)
    #expect(rig.library.first.ids.map(rig.snapshot.index) == [2, nil, 1])
    #expect(rig.markedNames == ["Sea"] && rig.snapshot.title == "4 listed")
    #expect(try LibraryRig(folder, assets: fresh).markedNames == ["Sea"])
    try rig.send(.trash(rig.pick("Sea")))
    #expect(rig.notices.map(\.isError) == [true] && rig.names.count == 4)
  }

  /// Work by the square would be ten billion steps here, and never end.
  @Test func aFeedThatRepeatsOnePictureIsMarkedAndRefreshedWhole() throws {
    let rig = try LibraryRig(folder, assets: Array(repeating: web("a"), count: 100_000))
    try rig.send(.mark(rig.snapshot.ids, true), .refresh)
    #expect(rig.snapshot.markedCount == 100_000 && rig.output == ["a"])
  }

  @Test func aDroppedFeedBeginsAtItsBeginning() throws {
    let server = try LoopbackServer()
    defer { server.stop() }
    server.serve("/feed", .text(#"["a.jpg", "b.jpg"]"#))
    var (options, downloads) = (LibraryOptions(in: folder), DownloadOptions())
    downloads.cacheFolder = nil
    (options.downloader, options.startAt) = (Downloader(options: downloads), 2)
    let rig = try LibraryRig(ListedSource([web("x"), web("y")]), options: options)
    try rig.send(.open([Array(server.address("/feed").utf8)]))
    #expect(rig.names == ["a.jpg", "b.jpg"])
    #expect(rig.snapshot.change == .replaced(start: nil, isOpen: false))
  }

  @Test func droppedFilesEndAFeed() throws {
    try folder.write(to: "trip/x.jpg")
    let rig = try LibraryRig(folder, assets: [web("a")])
    try rig.send(.refresh, .open([folder["trip"].bytes]), .refresh)
    #expect(rig.names == ["x.jpg"] && rig.snapshot.capabilities == [.trash, .files])
  }
}
