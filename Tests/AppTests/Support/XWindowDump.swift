/// A screenshot in the format that `xwd` writes, of a screen with 8 bits a colour.
struct XWindowDump {
  /// The header is 25 big-endian words. These are the positions of the ones needed.
  private enum Field: Int {
    case headerSize = 0
    case width = 4
    case height = 5
    case byteOrder = 7
    case bitsPerPixel = 11
    case bytesPerRow = 12
    case colorCount = 19
  }

  private static let minimumHeaderSize = 100
  private static let bytesPerColorEntry = 12

  let width: Int
  let height: Int
  private let bytes: [UInt8]
  private let firstPixel: Int
  private let bytesPerRow: Int
  private let bytesPerPixel: Int
  private let isBigEndian: Bool

  init(bytes: [UInt8]) throws {
    guard bytes.count >= Self.minimumHeaderSize else { throw XServerError("xwd wrote no header") }
    func field(_ field: Field) -> Int {
      bytes[(field.rawValue * 4)...].prefix(4).reduce(0) { $0 << 8 | Int($1) }
    }
    self.bytes = bytes
    width = field(.width)
    height = field(.height)
    firstPixel = field(.headerSize) + field(.colorCount) * Self.bytesPerColorEntry
    bytesPerRow = field(.bytesPerRow)
    bytesPerPixel = field(.bitsPerPixel) / 8
    isBigEndian = field(.byteOrder) == 1
    guard (3...4).contains(bytesPerPixel), width > 0, bytesPerRow >= width * bytesPerPixel,
      (bytes.count - firstPixel) / bytesPerRow >= max(height, 1)
    else { throw XServerError("xwd wrote a picture that is cut short or not true colour") }
  }

  /// Red, green and blue, from 0 to 255.
  func rgb(x: Int, y: Int) -> SIMD3<Int> {
    precondition((0..<width).contains(x) && (0..<height).contains(y), "\(x), \(y) is off screen")
    let start = firstPixel + y * bytesPerRow + x * bytesPerPixel
    let (red, step) = isBigEndian ? (start + bytesPerPixel - 3, 1) : (start + 2, -1)
    return SIMD3(Int(bytes[red]), Int(bytes[red + step]), Int(bytes[red + 2 * step]))
  }
}
