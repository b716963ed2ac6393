import Glibc
import Posix

/// Keeps each of the thumbnail cache's folders within an equal share of the limit, and of what the
/// disk can spare. A folder is sized up once in a run, so a write costs the same however full it is.
final class CacheSpace: Sendable {
  /// In bytes.
  typealias Disk = (free: Int, total: Int)
  private typealias Entry = (path: FilePath, byteCount: Int, lastUse: Int)

  static let shardCount: Int = 256
  /// The cache leaves a twentieth of the disk free, or this many bytes if that is less.
  private static let greatestReserve: Int = 2 << 30
  /// How many files are looked at to judge the size of a folder.
  private static let sampleCount: Int = 32

  private let share: Int
  private let disk: @Sendable (FilePath) -> Disk?
  /// Bytes by folder: an estimate, plus what this run has written.
  private let tallies: Monitor<[FilePath: Int]> = Monitor([:])

  init(byteLimit: Int, disk: @escaping @Sendable (FilePath) -> Disk? = CacheSpace.disk(of:)) {
    share = byteLimit / Self.shardCount
    self.disk = disk
  }

  /// Removes what must go for a new entry. False when it shouldn't be written.
  func makeRoom(for byteCount: Int, in shard: FilePath) -> Bool {
    guard byteCount <= share else { return false }
    let spare: Int = disk(shard).map { $0.free - min($0.total / 20, Self.greatestReserve) } ?? .max
    var used: Int = tallies.withLock { $0[shard] } ?? Self.estimate(shard)
    // On a full disk this is less than what is used, so the cache gives space back.
    let limit: Int = min(share, used + spare / Self.shardCount)
    // An eighth goes at once, so that the next writes needn't look at the folder.
    if used + byteCount > limit { used = Self.trim(shard, to: limit - limit / 8 - byteCount) }
    let fits: Bool = used + byteCount <= limit && byteCount <= spare
    tallies.withLock { $0[shard] = used + (fits ? byteCount : 0) }
    return fits
  }

  @Sendable static func disk(of folder: FilePath) -> Disk? {
    var status = statvfs()
    guard folder.withCString({ statvfs($0, &status) }) == 0, status.f_blocks > 0 else { return nil }
    return (
      Int(clamping: status.f_bavail &* status.f_frsize),
      Int(clamping: status.f_blocks &* status.f_frsize)
    )
  }

  private static func estimate(_ shard: FilePath) -> Int {
    var sizes: [Int] = []
    var count = 0
    // Names are hashes, so the first to be listed are a fair sample.
    OpenFolder(shard)?.forEachEntry { name, kind in
      guard kind != .folder else { return }
      count += 1
      if count <= sampleCount, let status = shard.appending(name).status, status.isRegularFile {
        sizes.append(status.st_size)
      }
    }
    return sizes.reduce(0, +) * count / max(1, min(count, sampleCount))
  }

  /// Removes the entries that were used longest ago, and what a killed writer left behind.
  /// Returns the bytes that stay.
  private static func trim(_ shard: FilePath, to limit: Int) -> Int {
    var entries: [Entry] = []
    OpenFolder(shard)?.forEachEntry { name, _ in
      let path: FilePath = shard.appending(name)
      guard let status = path.status, status.isRegularFile else { return }
      entries.append((path, status.st_size, max(status.st_atim.tv_sec, status.st_mtim.tv_sec)))
    }
    var total: Int = entries.reduce(0) { $0 + $1.byteCount }
    entries.sort { $0.lastUse > $1.lastUse }
    while total > limit, let oldest = entries.popLast() {
      oldest.path.unlink()
      total -= oldest.byteCount
    }
    return total
  }
}
