import CImaging
import Glibc
import Imaging
import Posix

/// Keeps the largest thumbnail yet made of each file, from one run to the next.
///
/// Entries are spread over 256 folders, and each write trims its own folder to an equal share of
/// the limit. So there is no index and no lock for two running copies to disagree about.
/// Whatever goes wrong here is only a miss.
struct ThumbnailCache: Sendable {
  private static let shardCount: UInt64 = 256
  private static let entryByteLimit: Int = 4 << 20

  let folder: FilePath
  let byteLimit: Int
  let isWritable: Bool

  /// Nil unless the cache has a thumbnail of this version of the file that is large enough.
  func thumbnail(of file: OpenFile, side: Int) -> Rendering? {
    guard let entry = entry(for: file),
      let size = try? RenderOrder.thumbnail(side: side).plan(for: entry.info).whole,
      PixelRect(entry.reader.info.size).contains(PixelRect(size)),
      let bitmap = try? entry.reader.render(PixelRect(size), of: size)
    else { return nil }
    return Rendering(info: entry.info, bitmap: bitmap)
  }

  /// Whatever thumbnail there is, as a stand-in.
  func preview(of file: OpenFile) -> Rendering? {
    guard let entry = entry(for: file),
      let bitmap = try? entry.reader.render(.preview).bitmap
    else { return nil }
    return Rendering(info: entry.info, bitmap: bitmap)
  }

  /// True when the thumbnail was written.
  func store(_ thumbnail: Rendering, of file: OpenFile) -> Bool {
    // A picture no larger than its thumbnail is quick to decode, and would only lose by JPEG.
    guard isWritable, let bitmap = thumbnail.bitmap,
      thumbnail.info.isScalable || bitmap.size != thumbnail.info.size, !file.hasChanged,
      let bytes = CacheEntry.encode(bitmap, info: thumbnail.info, of: file),
      bytes.count <= min(Self.entryByteLimit, shardByteLimit)
    else { return false }
    let path: FilePath = location(for: file.path)
    path.parent.makeFolder()
    trim(path.parent, toByteCount: shardByteLimit - bytes.count)
    // After a power cut, the checksum rejects what didn't reach the disk.
    return path.replaceFile(with: bytes)
  }

  func location(for picture: FilePath) -> FilePath {
    let hash: UInt64 = fv_hash(picture.bytes, picture.bytes.count)
    return folder.appending(String(hash % Self.shardCount, radix: 16))
      .appending(String(hash, radix: 16))
  }

  private var shardByteLimit: Int { byteLimit / Int(Self.shardCount) }

  private func entry(for file: OpenFile) -> CacheEntry? {
    guard let stored = try? OpenFile(location(for: file.path)) else { return nil }
    return CacheEntry(decoding: stored.read(at: 0, count: Self.entryByteLimit), for: file)
  }

  /// Removes the entries that were used longest ago, and what a killed writer left behind.
  private func trim(_ shard: FilePath, toByteCount limit: Int) {
    var entries: [(path: FilePath, byteCount: Int, lastUse: Int)] = []
    OpenFolder(shard)?.forEachEntry { name, _ in
      let path: FilePath = shard.appending(name)
      guard let status = path.status, status.isRegularFile else { return }
      entries.append((path, status.st_size, max(status.st_atim.tv_sec, status.st_mtim.tv_sec)))
    }
    var total: Int = entries.reduce(0) { $0 + $1.byteCount }
    entries.sort { $0.lastUse > $1.lastUse }
    while total > limit,
      let oldest = entries.popLast()
    {
      oldest.path.unlink()
      total -= oldest.byteCount
    }
  }
}
