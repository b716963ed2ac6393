import Glibc
import Model
import Posix

/// What the index holds of one shot.
struct ShotRecord: Equatable, Sendable {
  /// Of the files that it was read from.
  var version: Int
  var date: ShotDate?
  var shape: Float?
  /// The key of its miniature, or 0 for none.
  var ticket: Int = 0
  var words: String = ""
  var keywords: [String] = []
  var judgement: Judgement = Judgement()
  var holdsClip: Bool = false

  /// The folder decides the first bits, so that a folder's rows lie together.
  static func key(for path: FilePath) -> Int {
    let folder: ArraySlice<UInt8> = path.bytes.prefix(
      path.bytes.lastIndex(of: FilePath.separator) ?? 0)
    return Digest.of(folder) << 48 | Digest.of(path.bytes[...]) & (1 << 48 - 1)
  }

  /// Differs once the picture or a side file is another, or has come or gone. It is never 0.
  static func version(of path: FilePath, status: stat, sideFiles: [FilePath]) -> Int {
    var digest = Digest()
    func add(_ path: FilePath, _ status: stat) {
      path.bytes.withUnsafeBytes { digest.add($0) }
      digest.add(status.st_size)
      digest.add(status.st_mtim.tv_sec)
      digest.add(status.st_mtim.tv_nsec)
      // Tools that mend a date keep the size and time modified. But a backup that adds a hard link
      // every night moves the time changed too, so there only a replaced file shows.
      guard status.st_nlink == 1 else { return digest.add(Int(truncatingIfNeeded: status.st_ino)) }
      digest.add(status.st_ctim.tv_sec)
      digest.add(status.st_ctim.tv_nsec)
    }
    add(path, status)
    for file in sideFiles { if let status = file.status { add(file, status) } }
    return digest.value
  }

  var bytes: [UInt8] {
    var writer = ByteWriter()
    writer.put(version, date?.bits ?? 0, Int(shape?.bitPattern ?? 0), ticket)
    writer.put(run: Array(words.utf8))
    writer.put(runs: keywords.map { Array($0.utf8) })
    writer.put(judgement.rating, judgement.turns, holdsClip ? 1 : 0)
    return writer.bytes
  }
}

extension ShotRecord {
  init(bytes: [UInt8]) throws(ByteReader.Malformed) {
    var reader = ByteReader(bytes)
    version = try reader.number()
    date = ShotDate(bits: try reader.number())
    shape = Float(storedShape: UInt32(try reader.number(in: 0...Int(UInt32.max))))
    ticket = try reader.number()
    words = String(decoding: try reader.run(), as: UTF8.self)
    keywords = try reader.runs().map { String(decoding: $0, as: UTF8.self) }
    judgement = Judgement(rating: try reader.number(), turns: try reader.number())
    holdsClip = try reader.flag()
  }
}

extension Float {
  /// Nil for 0, and for whatever else no picture has.
  init?(storedShape bits: UInt32) {
    self.init(bitPattern: bits)
    guard isNormal, self > 0 else { return nil }
  }
}
