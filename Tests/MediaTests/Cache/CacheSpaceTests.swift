import TestSupport
import Testing

@testable import Media
@testable import Posix

struct CacheSpaceTests {
  private let folder: ScratchFolder

  init() throws { folder = try ScratchFolder() }

  /// Offers entries of 1,000 bytes, and returns the bytes in the folder after each.
  private func fill(_ space: CacheSpace, count: Int, prefix: String = "a") throws -> [Int] {
    try (0..<count).map { number in
      if space.makeRoom(for: 1000, in: folder.path) {
        try folder.write([UInt8](repeating: 0, count: 1000), to: "\(prefix)\(number)")
      }
      var total = 0
      OpenFolder(folder.path)?.forEachEntry { _, kind in total += kind == .file ? 1000 : 0 }
      return total
    }
  }

  @Test func aFullFolderIsTrimmedSeldomAndNeverOverflows() throws {
    for run in ["a", "b"] {
      let sizes = try fill(
        CacheSpace(byteLimit: 256 * 80_000) { _ in nil }, count: 200, prefix: run)
      #expect(sizes.max() == 80_000 && sizes.dropFirst(80).min() == 70_000)
      #expect(zip(sizes, sizes.dropFirst()).count { $1 <= $0 } <= 20)
    }
  }

  @Test func aNearlyFullDiskKeepsItsLastTwentiethAndGetsSpaceBack() throws {
    let free = Monitor(1 << 30)
    let space = CacheSpace(byteLimit: 12 << 30) { _ in (free.withLock { $0 }, 2_000_000_000) }
    #expect(try fill(space, count: 40).last == 40_000)
    free.withLock { $0 = 100_000_500 }
    #expect(try fill(space, count: 5, prefix: "b").allSatisfy { $0 < 40_000 })
    free.withLock { $0 = 0 }
    #expect(try fill(space, count: 1, prefix: "c") == [0])
  }

  @Test func theDefaultHoldsALargeLibraryAtScaleTwo() {
    let space = CacheSpace(byteLimit: DecodeOptions().cacheByteLimit) { _ in nil }
    // The fullest of the folders gets a ninth more than the mean.
    #expect(space.makeRoom(for: 200_000 / 256 * 10 / 9 * 49_000, in: folder.path))
  }
}
