import Posix

/// The frames of an APNG. Each is a PNG's pixel data without the PNG around it.
package struct AnimatedPNG {
  package struct Frame {
    package let area: PixelRect
    package let seconds: Double
    package let disposal: FrameDisposal
    /// Whether it is laid over the canvas, or replaces that part of it.
    package let blends: Bool
    fileprivate var data: [Range<Int>] = []
  }

  private static let signatureLength: Int = 8
  private static let chunkLimit: Int = 1_000_000

  /// As stored.
  package let size: PixelSize
  /// Nil is for ever.
  package let playCount: Int?
  package private(set) var frames: [Frame] = []
  private let file: FileWindow
  /// The chunks that every frame needs, with their framing.
  private var palette: [Range<Int>] = []

  /// Nil for a still PNG, and for one whose animation is broken, which then shows as a still.
  package init?(_ source: some ByteSource) {
    let file = FileWindow(source)
    guard let size = PictureFormat.png.storedSize(inHead: file.read(at: 0, count: 32)),
      let control = FileParts(file: file).pngChunk(where: {
        file.holds("acTL", at: $0) || file.holds("IDAT", at: $0)
      }), file.holds("acTL", at: control.lowerBound - 4),
      let plays = file.number(at: control.lowerBound + 4, length: 4)
    else { return nil }
    (self.file, self.size, playCount) = (file, size, plays == 0 ? nil : plays)
    guard readChunks(), !frames.isEmpty, frames.allSatisfy({ !$0.data.isEmpty }) else { return nil }
  }

  /// A PNG of one frame. The checksums of the chunks that are made here are zero.
  package func png(of frame: Frame) -> [UInt8] {
    func read(_ range: Range<Int>) -> [UInt8] {
      file.read(at: range.lowerBound, count: range.count)
    }
    var bytes: [UInt8] =
      read(0..<16) + bigEndianBytes(frame.area.width) + bigEndianBytes(frame.area.height)
      + read(24..<33)
    for chunk in palette { bytes += read(chunk) }
    for part in frame.data {
      bytes += bigEndianBytes(part.count) + "IDAT".utf8 + read(part) + bigEndianBytes(0)
    }
    return bytes + bigEndianBytes(0) + "IEND".utf8 + bigEndianBytes(0)
  }

  private mutating func readChunks() -> Bool {
    var offset: Int = Self.signatureLength
    for _ in 0..<Self.chunkLimit {
      if offset == file.byteCount { break }
      guard let length = file.number(at: offset, length: 4), offset + 12 + length <= file.byteCount
      else { return false }
      let body: Range<Int> = offset + 8..<offset + 8 + length
      switch String(decoding: file.read(at: offset + 4, count: 4), as: UTF8.self) {
      case "IEND": return true
      case "PLTE", "tRNS": if palette.count < 2 { palette.append(offset..<body.upperBound + 4) }
      case "fcTL":
        guard let frame = frame(in: body) else { return false }
        frames.append(frame)
      // Pixels that no control precedes are only for programs that can't animate.
      case "IDAT" where !frames.isEmpty: frames[frames.count - 1].data.append(body)
      case "fdAT" where !frames.isEmpty: frames[frames.count - 1].data.append(body.dropFirst(4))
      default: break
      }
      offset = body.upperBound + 4
    }
    return offset == file.byteCount
  }

  private func frame(in control: Range<Int>) -> Frame? {
    guard control.count == 26 else { return nil }
    func field(_ offset: Int, _ length: Int) -> Int {
      file.number(at: control.lowerBound + offset, length: length) ?? 0
    }
    let area = PixelRect(x: field(12, 4), y: field(16, 4), width: field(4, 4), height: field(8, 4))
    guard !area.isEmpty, PixelRect(size).contains(area) else { return nil }
    let denominator: Int = field(22, 2) == 0 ? 100 : field(22, 2)
    return Frame(
      area: area, seconds: Double(field(20, 2)) / Double(denominator),
      disposal: field(24, 1) == 1 ? .clear : field(24, 1) == 2 ? .restore : .keep,
      blends: field(25, 1) == 1)
  }
}

/// What becomes of a frame's area before the next frame is drawn.
package enum FrameDisposal: Sendable {
  case keep, clear, restore
}
