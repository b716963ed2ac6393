import Posix

/// What a file's framing says about whether all of it has arrived.
package enum Completeness: Sendable {
  case noSignOfLoss
  /// Its usual last bytes are missing. That explains a failure, but the pixels may all be there.
  case lacksEnding
  /// It is shorter than it says it is.
  case cutShort
}

extension PictureFormat {
  /// Top-level boxes to walk before giving a HEIF the benefit of the doubt.
  private static let boxLimit: Int = 256

  package func completeness(of file: some ByteSource) -> Completeness {
    func little(_ offset: Int, _ length: Int) -> Int {
      file.littleNumber(at: offset, length: length)
    }
    let tail: [UInt8] = file.read(at: max(0, file.byteCount - 64), count: 64)
    let hasEnding: Bool
    switch self {
    case .webp:
      return little(4, 4) + 8 > file.byteCount + 1 ? .cutShort : .noSignOfLoss  // 1 may be padding.
    case .heif, .avif:
      return Self.hasCutBox(file) ? .cutShort : .noSignOfLoss
    case .bmp:
      let isOld: Bool = little(14, 4) == 12
      let isRunLength: Bool = !isOld && [1, 2].contains(little(30, 4))
      guard let size = size(inHead: file.read(at: 0, count: 32)) else {
        return .lacksEnding
      }
      let rowBytes = Double((size.width * little(isOld ? 24 : 28, 2) + 31) / 32 * 4)
      let needed: Double = isRunLength ? Double(little(34, 4)) : rowBytes * Double(size.height)
      return Double(little(10, 4)) + needed > Double(file.byteCount + 3) ? .cutShort : .noSignOfLoss
    case .qoi:
      let ending: [UInt8] = [0, 0, 0, 0, 0, 0, 0, 1]
      return tail.indices.contains { tail[$0...].starts(with: ending) } ? .noSignOfLoss : .cutShort
    case .png: hasEnding = tail.dropLast(4).suffix(4).elementsEqual("IEND".utf8)
    case .gif: hasEnding = tail.suffix(2) == [0, 0x3B]
    case .svg: hasEnding = tail.filter { $0 > 0x20 }.suffix(4).elementsEqual("svg>".utf8)
    // What has arrived of a video may play.
    case .video: hasEnding = !Self.hasCutBox(file)
    case .raw:
      let first: Int = TIFFDirectories(FileWindow(file))?.firstDirectory ?? 0
      // A CRW begins as a TIFF does, and is none.
      return first >= file.byteCount && little(2, 1) != 0x1A ? .cutShort : .noSignOfLoss
    case .jpeg, .tiff, .jpegXL, .pnm, .tga, .ico: hasEnding = true
    }
    return hasEnding ? .noSignOfLoss : .lacksEnding
  }

  /// Only the boxes that hold the picture count, since phones append data of their own.
  private static func hasCutBox(_ file: some ByteSource) -> Bool {
    func big(_ offset: Int, _ count: Int) -> UInt64 {
      file.read(at: offset, count: count).reduce(0) { $0 << 8 | UInt64($1) }
    }
    var offset = 0
    for _ in 0..<boxLimit where offset + 8 <= file.byteCount {
      let length: UInt64 = big(offset, 4) == 1 ? big(offset + 8, 8) : big(offset, 4)
      if length > UInt64(file.byteCount - offset) {
        let type: [UInt8] = file.read(at: offset + 4, count: 4)
        return ["ftyp", "meta", "mdat", "moov"].contains { type.elementsEqual($0.utf8) }
      }
      if length < 8 { return false }
      offset += Int(length)
    }
    return false
  }
}
