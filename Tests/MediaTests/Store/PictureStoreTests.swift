import Foundation
import Layout
import Testing

@testable import Imaging
@testable import Media
@testable import Model

@Suite final class PictureStoreTests {
  private final class Uploader: BitmapUploader {
    let largestTextureSide = 4096
    func upload(_ bitmap: Bitmap, budget: inout Int) -> Bool { budget > 0 }
  }

  private let pool: DecodePool
  private let store: PictureStore
  private let cell = Want.Detail.thumbnail(covering: Size(width: 80, height: 80))
  private let full = Want.Detail.full(within: Size(width: 300, height: 300))

  init() {
    var options = DecodeOptions()
    options.cacheFolder = nil
    pool = DecodePool(options: options) {}
    let items = ["grey.jpg", "grey.jpg", "empty.jpg", "orientation-6.jpg"].map {
      Item(image: .file(PictureCase.path($0)))
    }
    store = PictureStore(album: Album(title: "", items: items), pool: pool)
  }

  /// Until all that is wanted has arrived. Returns what was let go of.
  @discardableResult private func show(_ wanted: (Int, Want.Detail)...) throws -> [Int] {
    let wants = wanted.map { Want(index: $0, detail: $1, isVisible: true) }
    var dropped: [Int] = []
    for _ in 0..<60_000 {
      dropped += store.want(wants, resting: nil, open: nil)
      if store.awaited.isEmpty { break }
      if store.receive(through: Uploader(), budget: .max).isEmpty { usleep(2000) }
    }
    try #require(store.awaited.isEmpty)
    return dropped
  }

  @Test func aFileThatIsShownTwiceIsDecodedOnce() throws {
    try show((0, cell), (1, cell))
    #expect(store[0]?.thumbnailStatus == .ready && store[1]?.thumbnailStatus == .ready)
    #expect(pool.statistics.decodes == 1)
  }

  @Test func theFullPictureGoesWhenUnwantedAndTheThumbnailStays() throws {
    try show((3, cell), (3, full))
    #expect(store[3]?.facts.isReady == true)
    #expect(store[3]?.facts.size == Size(width: 600, height: 400))
    #expect(try show((3, .held)).isEmpty)
    #expect(try show((0, cell)) == [3])
    #expect(store[3]?.fullStatus == .loading && store[3]?.thumbnailStatus == .ready)
  }

  @Test func aFailureStandsUntilItIsForgotten() throws {
    try show((2, cell), (0, cell))
    #expect(store[2]?.facts.thumbnailFailure == "Empty file")
    #expect(store.forgetFailures() == [2] && store[0]?.hasPixels == true)
    _ = store.want([Want(index: 2, detail: cell, isVisible: true)], resting: nil, open: nil)
    #expect(!store.awaited.isEmpty)
  }

  @Test func aResultWaitsForTheUploadBudget() throws {
    _ = store.want([Want(index: 3, detail: cell, isVisible: true)], resting: nil, open: nil)
    for _ in 0..<60_000 where !store.isBusy {
      _ = store.receive(through: Uploader(), budget: 0)
      usleep(2000)
    }
    #expect(store.isBusy && store[3]?.hasPixels == false)
    #expect(store.receive(through: Uploader(), budget: 1).contains(3))
    #expect(store[3]?.hasPixels == true)
  }
}
