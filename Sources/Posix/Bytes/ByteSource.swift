/// Bytes that can be read at any offset.
package protocol ByteSource {
  var byteCount: Int { get }
  /// Returns fewer bytes than asked at the end, and none beyond it.
  func read(at offset: Int, count: Int) -> [UInt8]
}

extension [UInt8]: ByteSource {
  package var byteCount: Int { count }

  @inlinable package func read(at offset: Int, count: Int) -> [UInt8] {
    offset < 0 || count < 0 ? [] : Array(dropFirst(offset).prefix(count))
  }
}

extension UInt8 {
  @inlinable package var asciiLowercased: UInt8 {
    self &- UInt8(ascii: "A") < 26 ? self | 0x20 : self
  }
  @inlinable package var isASCIIDigit: Bool { self &- UInt8(ascii: "0") < 10 }
}
