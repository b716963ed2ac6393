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
    guard let space, let bitmap = thumbnail.bitmap,
      thumbnail.info.isScalable || bitmap.size != thumbnail.info.size, !file.hasChanged,
      let bytes = CacheEntry.encode(bitmap, info: thumbnail.info, of: file),
      bytes.count <= Self.entryByteLimit
    else { return false }
    let path: FilePath = location(for: file.path)
    path.parent.makeFolder()
    guard space.makeRoom(for: bytes.count, in: path.parent) else { return false }
    // After a power cut, the checksum rejects what didn't reach the disk.
    return path.replaceFile(with: bytes)
  }

  func location(for picture: FilePath) -> FilePath {
    let hash: UInt64 = fv_hash(picture.bytes, picture.bytes.count)
    return folder.appending(String(hash % UInt64(CacheSpace.shardCount), radix: 16))
      .appending(String(hash, radix: 16))
  }

  private func entry(for file: OpenFile) -> CacheEntry? {
    guard let stored = try? OpenFile(location(for: file.path)) else { return nil }
    return CacheEntry(decoding: stored.read(at: 0, count: Self.entryByteLimit), for: file)
  }
}
