import Foundation
import Layout
import TestSupport
import Testing

@testable import Imaging
@testable import Media
@testable import Model

@Suite final class PictureStoreTests {
  private let pool: DecodePool
  private let store: PictureStore
  private let cell = Want.Detail.thumbnail(covering: Size(width: 80, height: 80))
  private let full = Want.Detail.full(within: Size(width: 300, height: 300))

  init() {
    var options = DecodeOptions()
    (options.cacheFolder, options.downloads.cacheFolder) = (nil, nil)
    pool = DecodePool(options: options) {}
    store = PictureStore(snapshot: Self.snapshot(0, 1, 2, 3), pool: pool)
  }

  private static func snapshot(_ numbers: Int...) -> Snapshot {
    let names = ["grey.jpg", "grey.jpg", "empty.jpg", "orientation-6.jpg"]
    return Snapshot(title: "", ids: numbers.map(id)) {
      Asset(.file(PictureCase.path(names[$0.number])))
    }
  }

  /// Until all that is wanted has arrived. Returns what was let go of.
  @discardableResult private func show(_ wanted: (Int, Want.Detail)...) throws -> [AssetID] {
    let wants = wanted.map { Want(id: id($0), detail: $1, isVisible: true) }
    var dropped: [AssetID] = []
    for _ in 0..<60_000 {
      dropped += store.want(wants, resting: nil, open: nil)
      if store.awaited.isEmpty { break }
      if store.receive(through: Uploader(), budget: .max).isEmpty { usleep(2000) }
    }
    try #require(store.awaited.isEmpty)
    return dropped
  }

  @Test func onlyWhatAServerPutOffIsTriedAgainUnasked() throws {
    let server = try LoopbackServer()
    defer { server.stop() }
    server.serve("/1.jpg", HTTPResponse(status: 503, headers: ["Retry-After": "3600"]))
    store.follow(
      Snapshot(title: "", ids: (0..<3).map(id)) {
        Asset(.remote(server.address("/\($0.number).jpg")))
      })
    // The first is missing, the second is refused, and the third isn't asked for.
    for number in 0..<3 { try show((number, cell)) }
    #expect(server.requests.map(\.target) == ["/0.jpg", "/1.jpg"])
    #expect(store.retryDeadline == 30)
    let forgotten = [29.0, 30, 120, 1000].map {
      _ = store.advance(to: $0)
      return store.forgetDueFailures().map(\.number)
    }
    #expect(forgotten == [[], [2], [1], []])
    #expect(store.retryDeadline == nil)
    #expect(store[id(0)]?.thumbnailStatus == .failed && store[id(1)] == nil)
  }

  @Test func aFileThatIsShownTwiceIsDecodedOnce() throws {
    try show((0, cell), (1, cell))
    #expect(store[id(0)]?.thumbnailStatus == .ready && store[id(1)]?.thumbnailStatus == .ready)
    #expect(pool.statistics.decodes == 1)
  }

  @Test func aLaunchAsksForStandInsOnlyUntilThumbnailsAreCached() throws {
    let folder = try ScratchFolder()
    func anticipated() -> [Rendition] {
      var options = DecodeOptions()
      options.cacheFolder = folder.path
      let store = PictureStore(snapshot: Self.snapshot(3), pool: DecodePool(options: options) {})
      store.anticipate([Want(id: id(3), detail: cell, isVisible: true)], isOpen: false)
      return store.awaited.map(\.rendition)
    }
    #expect(anticipated() == [.preview])
    _ = try PoolHarness { $0.cacheFolder = folder.path }
      .picture(PictureCase.path("orientation-6.jpg"), .thumbnail(side: 96))
    #expect(anticipated() == [.thumbnail(side: 96)])
  }

  @Test func theFullPictureGoesWhenUnwantedAndTheThumbnailStays() throws {
    try show((3, cell), (3, full))
    #expect(store[id(3)]?.facts.isReady == true)
    #expect(store[id(3)]?.facts.size == Size(width: 600, height: 400))
    #expect(try show((3, .held)).isEmpty)
    #expect(try show((0, cell)) == [id(3)])
    #expect(store[id(3)]?.fullStatus == .loading && store[id(3)]?.thumbnailStatus == .ready)
  }

  @Test func pixelsFollowIdentityUntilTheFileChanges() throws {
    try show((0, cell), (3, cell), (2, cell))
    var next = Self.snapshot(3, 2)
    next.change = .rearranged(reloaded: [id(2)])
    store.follow(next)
    #expect(store[id(0)]?.hasPixels == true && store[id(2)] == nil)
    try show((3, cell), (0, .held))
    #expect(pool.statistics.decodes == 2)
  }

  @Test func aChangedFileKeepsItsPixelsUntilTheNewOnesArrive() throws {
    try show((3, cell), (3, full))
    let entry = try #require(store[id(3)])
    func shown() -> Bitmap? { entry.look(width: 300, usesFullPicture: true, at: 0)?.bitmap }
    let old = try #require(shown())
    var next = Self.snapshot(3)
    next.change = .rearranged(reloaded: [id(3)])
    store.follow(next)
    #expect(store[id(3)] === entry && shown() === old && entry.fullStatus == .loading)
    try show((3, cell), (3, full))
    #expect(shown() !== old && shown()?.size == old.size && pool.statistics.decodes == 4)
    #expect(entry.thumbnailStatus == .ready && entry.fullStatus == .ready)
  }

  @Test func aFailureStandsUntilItIsForgotten() throws {
    try show((2, cell), (0, cell))
    #expect(store[id(2)]?.facts.thumbnailFailure == "Empty file")
    #expect(store.forgetFailures() == [id(2)] && store[id(0)]?.hasPixels == true)
    _ = store.want([Want(id: id(2), detail: cell, isVisible: true)], resting: nil, open: nil)
    #expect(!store.awaited.isEmpty)
  }

  @Test func aResultWaitsForTheUploadBudget() throws {
    _ = store.want([Want(id: id(3), detail: cell, isVisible: true)], resting: nil, open: nil)
    for _ in 0..<60_000 where !store.isBusy {
      _ = store.receive(through: Uploader(), budget: 0)
      usleep(2000)
    }
    #expect(store.isBusy && store[id(3)]?.hasPixels == false)
    #expect(store.receive(through: Uploader(), budget: 1).contains(id(3)))
    #expect(store[id(3)]?.hasPixels == true)
  }
}

private func id(_ number: Int) -> AssetID { AssetID(collection: 0, number: number) }
