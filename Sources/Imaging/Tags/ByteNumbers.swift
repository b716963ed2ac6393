import Posix

extension ByteSource {
  /// Unsigned, of up to 4 bytes. Those past the end count as zeros.
  package func littleNumber(at offset: Int, length: Int = 4) -> Int {
    read(at: offset, count: length).reversed().reduce(0) { $0 << 8 | Int($1) }
  }
}

func bigEndianBytes(_ number: Int, _ length: Int = 4) -> [UInt8] {
  (0..<length).reversed().map { UInt8(number >> (8 * $0) & 0xFF) }
}
