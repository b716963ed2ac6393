import CImaging
import Imaging
import Posix

/// One thumbnail as it is kept on disk: a checksum, what it was made from, and a JPEG.
struct CacheEntry {
  /// Raise it whenever the layout, or the look of a thumbnail, changes.
  private static let version: Int = 4
  private static let checksumLength: Int = 8
  private static let videoEndByteCount: Int = 1 << 20

  /// Of the picture.
  let info: PictureInfo
  /// Of the thumbnail.
  let size: PixelSize
  /// Only a helper reads it.
  let jpeg: [UInt8]
  private let changeTime: Int
  private let fingerprint: Int

  /// Reads the whole of a still picture's file.
  init(jpeg: [UInt8], size: PixelSize, info: PictureInfo, of file: OpenFile) {
    (self.jpeg, self.size, self.info) = (jpeg, size, info)
    (changeTime, fingerprint) = (Self.changeTime(of: file), Self.fingerprint(of: file, info))
  }

  /// Nil for an entry that is damaged, or is for another path, size or time modified.
  init?(decoding bytes: [UInt8], for file: OpenFile) {
    let body: [UInt8] = Array(bytes.dropFirst(Self.checksumLength))
    var fields = ByteReader(body)
    guard bytes.starts(with: Self.checksum(of: body)), (try? fields.run()) == Self.key(of: file)
    else { return nil }
    do {
      (changeTime, fingerprint) = (try fields.number(), try fields.number())
      info = try PictureInfo(from: &fields)
      size = try PixelSize(ofBitmapFrom: &fields)
      jpeg = try fields.run()
    } catch {
      return nil
    }
  }

  func encoded(for file: OpenFile) -> [UInt8] {
    var body = ByteWriter()
    body.put(run: Self.key(of: file))
    body.put(Self.changeTime(of: file), fingerprint)
    info.write(to: &body)
    body.put(size.width, size.height)
    body.put(run: jpeg)
    return Self.checksum(of: body.bytes) + body.bytes
  }

  /// A program can change a photo and keep its size and time modified. That moves the change time,
  /// but so does a new owner or link, so the contents must then decide.
  func isSurelyOf(_ file: OpenFile) -> Bool { changeTime == Self.changeTime(of: file) }

  /// Reads the whole of a still picture's file.
  func hasContents(of file: OpenFile) -> Bool { fingerprint == Self.fingerprint(of: file, info) }

  private static func key(of file: OpenFile) -> [UInt8] {
    var key = ByteWriter()
    key.put(version, file.stamp.byteCount, file.stamp.seconds, file.stamp.nanoseconds)
    return key.bytes + file.path.bytes
  }

  private static func changeTime(of file: OpenFile) -> Int {
    Int(truncatingIfNeeded: file.version.changeTime.bitPattern)
  }

  /// A video's poster depends only on its ends: the first frame, and the index.
  private static func fingerprint(of file: OpenFile, _ info: PictureInfo) -> Int {
    let end: Int = info.duration == nil ? file.byteCount : videoEndByteCount
    let tail: Int = max(end, file.byteCount - end)
    return Int(
      truncatingIfNeeded: fv_fingerprint(file.descriptor, 0, end)
        ^ fv_fingerprint(file.descriptor, tail, file.byteCount))
  }

  private static func checksum(of body: [UInt8]) -> [UInt8] {
    withUnsafeBytes(of: fv_hash(body, body.count).littleEndian, Array.init)
  }
}
