import CImaging
import Imaging
import Posix

/// One thumbnail as it is kept on disk: a checksum, what it was made from, and a JPEG.
struct CacheEntry {
  /// Raise it whenever the layout, or the look of a thumbnail, changes.
  private static let version: Int = 2
  private static let checksumLength: Int = 8
  /// In bytes.
  private static let sampleLength: Int = 4096
  private static let quality: Int32 = 90
  /// Errors in alpha show more than errors in colour.
  private static let qualityWithAlpha: Int32 = 98

  let info: PictureInfo
  let reader: JPEGReader

  static func encode(_ bitmap: Bitmap, info: PictureInfo, of file: OpenFile) -> [UInt8]? {
    let capacity: Int = bitmap.byteCount + 4096
    let jpeg = [UInt8](unsafeUninitializedCapacity: capacity) { buffer, count in
      count = fv_jpeg_encode(
        bitmap.pixels, Int32(bitmap.size.width), Int32(bitmap.size.height), !bitmap.isOpaque,
        bitmap.isOpaque ? quality : qualityWithAlpha, buffer.baseAddress, capacity)
    }
    guard !jpeg.isEmpty else { return nil }
    var body = ByteWriter()
    body.put(run: key(of: file))
    body.put(file.changeTime, fingerprint(of: file))
    info.write(to: &body)
    body.put(run: jpeg)
    return checksum(of: body.bytes) + body.bytes
  }

  /// Nil for an entry that is damaged, or was made from another file or another version of it.
  init?(decoding bytes: [UInt8], for file: OpenFile) {
    let body: [UInt8] = Array(bytes.dropFirst(Self.checksumLength))
    var fields = ByteReader(body)
    guard bytes.starts(with: Self.checksum(of: body)), (try? fields.run()) == Self.key(of: file),
      let changeTime = try? fields.number(), let fingerprint = try? fields.number(),
      changeTime == file.changeTime || fingerprint == Self.fingerprint(of: file),
      let info = try? PictureInfo(from: &fields),
      var reader = try? JPEGReader(fields.run())
    else { return nil }
    reader.colourSpace = .sRGB
    reader.hasAlpha = reader.header.componentCount == 4
    self.info = info
    self.reader = reader
  }

  private static func key(of file: OpenFile) -> [UInt8] {
    var key = ByteWriter()
    key.put(version, file.stamp.byteCount, file.stamp.seconds, file.stamp.nanoseconds)
    return key.bytes + file.path.bytes
  }

  /// A program can turn a photo and keep its size and time modified. That moves the change time,
  /// but so does a new owner or link, so the file's start, middle and end then decide.
  private static func fingerprint(of file: OpenFile) -> Int {
    let sample: [UInt8] = [0, file.byteCount / 2, max(0, file.byteCount - sampleLength)]
      .reduce(into: []) { $0 += file.read(at: $1, count: sampleLength) }
    return Int(truncatingIfNeeded: fv_hash(sample, sample.count))
  }

  private static func checksum(of body: [UInt8]) -> [UInt8] {
    withUnsafeBytes(of: fv_hash(body, body.count).littleEndian, Array.init)
  }
}
