import CImaging
import Imaging
import Posix

/// Keeps the largest thumbnail yet made of each file, from one run to the next.
///
/// Entries are spread over 256 folders, and a write trims only its own folder.
/// So there is no index and no lock for two running copies to disagree about.
/// Whatever goes wrong here is only a miss.
struct ThumbnailCache: Sendable {
  private static let entryByteLimit: Int = 4 << 20

  private let folder: FilePath
  /// Nil for a cache that is only read.
  private let space: CacheSpace?

  init(folder: FilePath, byteLimit: Int, isWritable: Bool) {
    self.folder = folder
    space = isWritable ? CacheSpace(byteLimit: byteLimit) : nil
  }

  var isWritable: Bool { space != nil }

  /// Nil unless the cache has a thumbnail of this version of the file that is large enough. The size
  /// is the one to bring it to.
  func thumbnail(of file: OpenFile, side: Int) -> (entry: CacheEntry, size: PixelSize)? {
    guard let entry = entry(for: file),
      let size = try? RenderOrder.thumbnail(side: side).plan(for: entry.info).whole,
      PixelRect(entry.size).contains(PixelRect(size))
    else { return nil }
    if entry.isSurelyOf(file) { return (entry, size) }
    guard entry.hasContents(of: file) else { return nil }
    _ = write(entry, for: file)
    return (entry, size)
  }

  /// Whatever thumbnail there is, as a stand-in.
  func preview(of file: OpenFile) -> (entry: CacheEntry, size: PixelSize)? {
    guard let entry = entry(for: file), entry.isSurelyOf(file),
      let size = try? RenderOrder.preview.plan(for: PictureInfo(size: entry.size)).whole
    else { return nil }
    return (entry, size)
  }

  /// True when the thumbnail was written.
  func store(_ thumbnail: Rendering, of file: OpenFile) -> Bool {
    // A picture no larger than its thumbnail is quick to decode, and would only lose by JPEG.
    guard isWritable, let size = thumbnail.bitmap?.size, let jpeg = thumbnail.packed, !jpeg.isEmpty,
      thumbnail.info.isScalable || size != thumbnail.info.size
    else { return false }
    return write(CacheEntry(jpeg: jpeg, size: size, info: thumbnail.info, of: file), for: file)
  }

  func location(for picture: FilePath) -> FilePath {
    let hash: UInt64 = fv_hash(picture.bytes, picture.bytes.count)
    return folder.appending(String(hash % UInt64(CacheSpace.shardCount), radix: 16))
      .appending(String(hash, radix: 16))
  }

  private func write(_ entry: CacheEntry, for file: OpenFile) -> Bool {
    let bytes: [UInt8] = entry.encoded(for: file)
    guard let space, !file.hasChanged, bytes.count <= Self.entryByteLimit else { return false }
    let path: FilePath = location(for: file.path)
    path.parent.makeFolder()
    guard space.makeRoom(for: bytes.count, in: path.parent) else { return false }
    // After a power cut, the checksum rejects what didn't reach the disk.
    return path.replaceFile(with: bytes)
  }

  private func entry(for file: OpenFile) -> CacheEntry? {
    guard let stored = try? OpenFile(location(for: file.path)) else { return nil }
    return CacheEntry(decoding: stored.read(at: 0, count: Self.entryByteLimit), for: file)
  }
}
