import Foundation
import TestSupport
import Testing

@testable import Helpers
@testable import Imaging
@testable import Media
@testable import Posix

struct ThumbnailCacheTests {
  private let folder: ScratchFolder
  private let photo: FilePath
  private let thumbnail = Rendition.thumbnail(side: 100)

  init() throws {
    folder = try ScratchFolder()
    photo = try folder.write(PictureCase.path("orientation-6.jpg").contents(), to: "photo.jpg")
  }

  /// A new run of the program.
  private func launch(_ configure: (inout DecodeOptions) -> Void = { _ in }) -> PoolHarness {
    PoolHarness {
      $0.cacheFolder = folder["cache/thumbnails"]
      configure(&$0)
    }
  }

  private func packedThumbnail(of file: OpenFile) throws -> Rendering {
    try HelperSupply.shared.render(
      .thumbnail(side: 100), of: file, as: .jpeg, isPacked: true,
      limit: TimeLimit(seconds: .infinity))
  }

  private func entries() throws -> [FilePath] {
    try folder.run("find . -path './cache/*' -type f").split(separator: "\n").map {
      folder[String($0)]
    }
  }

  @Test(arguments: [
    "orientation-6.jpg", "display-p3.heic", "alpha.webp", "zero-delay.gif", "viewbox-only.svg",
  ])
  func theNextRunDecodesNothing(name: String) throws {
    let made = try launch().picture(PictureCase.path(name), thumbnail)
    let second = launch()
    let cached = try second.picture(PictureCase.path(name), thumbnail)
    #expect(second.pool.statistics == DecodeStatistics(cacheHits: 1))
    #expect(cached.info == made.info && cached.levels[0].isOpaque == made.levels[0].isOpaque)
    #expect(try cached.levels[0].difference(from: made.levels[0]).mean < 1)
    #expect(try second.picture(PictureCase.path(name), .preview).levels.count == made.levels.count)
  }

  @Test func aLargerThumbnailServesASmallerButNotTheReverse() throws {
    let harness = launch()
    for side in [100, 60, 200, 100] {
      #expect(try harness.bitmap(photo, .thumbnail(side: side)).size.height == side)
    }
    #expect(
      harness.pool.statistics
        == DecodeStatistics(cacheHits: 2, cacheMisses: 2, cacheWrites: 2, decodes: 2))
    #expect(try entries().count == 1)
  }

  @Test(arguments: [
    "touch -d @5.000000002 photo.jpg", "echo >> photo.jpg; touch -d @5.000000001 photo.jpg",
  ])
  func aChangedFileIsDecodedAgain(change: String) throws {
    let harness = launch()
    try folder.run("touch -d @5.000000001 photo.jpg")
    _ = try harness.picture(photo, thumbnail)
    try folder.run(change)
    _ = try harness.picture(photo, thumbnail)
    #expect(harness.pool.statistics.decodes == 2)
  }

  @Test func aPhotoTurnedInPlaceIsDecodedAgainButOneWithANewLinkIsNot() throws {
    let harness = launch()
    try folder.run(
      "exiftool -q -overwrite_original -n -Orientation=6 photo.jpg; cp -p photo.jpg old")
    _ = try harness.picture(photo, thumbnail)
    try folder.run("ln photo.jpg link")
    _ = try harness.picture(photo, thumbnail)
    #expect(harness.pool.statistics.decodes == 1)
    try folder.run(
      "exiftool -q -overwrite_original -n -Orientation=8 photo.jpg; touch -r old photo.jpg")
    #expect(try OpenFile(photo).stamp == OpenFile(folder["old"]).stamp)
    try harness.bitmap(photo, thumbnail).expectQuadrants(PictureCase.colours.reversed())
  }

  @Test func aChangeAnywhereInTheFileIsSeen() throws {
    try folder.run("convert -size 300x300 xc:black -type truecolor BMP3:a.bmp; cp -p a.bmp old")
    let before = try launch().bitmap(folder["a.bmp"], thumbnail)
    try folder.run(
      "sleep 0.02; yes | head -c 9000 | dd of=a.bmp bs=9000 seek=5 conv=notrunc status=none; touch -r old a.bmp"
    )
    #expect(try launch().picture(folder["a.bmp"], .preview).levels.isEmpty)
    #expect(try launch().bitmap(folder["a.bmp"], thumbnail).difference(from: before).largest > 30)
  }

  @Test func aHalfCopiedFileIsNotCachedAndOpensOnceComplete() throws {
    let whole = try photo.contents()
    let harness = launch()
    try folder.write(Array(whole.prefix(4000)), to: "photo.jpg")
    #expect(try harness.failure(photo, thumbnail) == .incomplete)
    #expect(try entries().isEmpty)
    try folder.write(whole, to: "photo.jpg")
    try harness.bitmap(photo, thumbnail).expectQuadrants()
  }

  @Test func aPrivateRunWritesNothing() throws {
    _ = try launch { $0.writesToDisk = false }.picture(photo, thumbnail)
    #expect(folder["cache"].status == nil)
  }

  @Test func onlyTheUserCanReadIt() throws {
    _ = try launch().picture(photo, thumbnail)
    #expect(try entries().count == 1)
    #expect(try folder.run("find cache -perm /077") == "")
  }

  @Test(arguments: [
    "rm -r cache; touch cache", "rm $entry; mkdir $entry", "rm $entry; mkfifo $entry", ": > $entry",
    "rm $entry; chmod -R a-w cache", "chmod -R 0 cache 2>/dev/null || true",
  ])
  func aBrokenCacheCostsOnlySpeed(damage: String) throws {
    _ = try launch().picture(photo, thumbnail)
    try folder.run("entry=$(find cache -type f); \(damage)")
    try launch().bitmap(photo, thumbnail).expectQuadrants()
  }

  @Test func aMutatedEntryIsNeverShown() throws {
    _ = try launch().picture(photo, thumbnail)
    let original = try #require(try entries().first).contents()
    let file = try OpenFile(photo)
    #expect(CacheEntry(decoding: original, for: file) != nil)
    var mutator = ByteMutator(seed: 11)
    for _ in 0..<1000 {
      let bytes = mutator.mutate(original)
      #expect(CacheEntry(decoding: bytes, for: file) == nil || bytes == original)
    }
  }

  @Test func itStaysWithinItsLimitByDroppingTheOldest() throws {
    let cache = ThumbnailCache(folder: folder["cache"], byteLimit: 256 * 20_000, isWritable: true)
    let shard = cache.location(for: photo).parent.text
    try folder.run(
      """
      mkdir -p '\(shard)'; cd '\(shard)'
      for age in 1 2 3; do head -c 9000 /dev/zero > old$age; touch -d "$age days ago" old$age; done
      """)
    let file = try OpenFile(photo)
    #expect(cache.store(try packedThumbnail(of: file), of: file))
    #expect(try entries().map(\.lastComponent.text).filter { $0.hasPrefix("old") } == ["old1"])
    #expect(try entries().map { try $0.contents().count }.reduce(0, +) <= 20_000)
  }

  @Test func aReaderNeverSeesAnotherCopysHalfWrittenEntry() throws {
    let cache = ThumbnailCache(folder: folder["cache"], byteLimit: 1 << 30, isWritable: true)
    let file = try OpenFile(photo)
    let rendering = try packedThumbnail(of: file)
    #expect(cache.store(rendering, of: file))
    let writerCount = Monitor(2)
    for _ in 0..<2 {
      BackgroundThread.start {
        for _ in 0..<100 { _ = cache.store(rendering, of: file) }
        writerCount.withLock { $0 -= 1 }
      }
    }
    repeat {
      #expect(cache.thumbnail(of: file, side: 100) != nil)
    } while writerCount.withLock({ $0 > 0 })
    #expect(try entries().count == 1)
  }
}
