/// Converts between paths and `file://` addresses, byte for byte.
package enum FileURI {
  private static let scheme: [UInt8] = Array("file://".utf8)
  private static let percent: UInt8 = UInt8(ascii: "%")
  private static let hexDigits: [UInt8] = Array("0123456789ABCDEF".utf8)

  package static func encode(_ path: FilePath) -> String {
    var text: [UInt8] = scheme
    for byte in path.bytes {
      switch Unicode.Scalar(byte) {
      case "a"..."z", "A"..."Z", "0"..."9", "/", "-", ".", "_", "~": text.append(byte)
      default: text += [percent, hexDigits[Int(byte >> 4)], hexDigits[Int(byte & 15)]]
      }
    }
    return String(decoding: text, as: UTF8.self)
  }

  /// Returns nil for anything but the address of a file on this machine.
  package static func decode(_ address: [UInt8]) -> FilePath? {
    guard address.prefix(scheme.count).map(\.asciiLowercased) == scheme else { return nil }
    var rest: ArraySlice<UInt8> = address.dropFirst(scheme.count)
    if rest.starts(with: "localhost/".utf8) { rest = rest.dropFirst("localhost".utf8.count) }
    guard rest.first == FilePath.separator else { return nil }
    var bytes: [UInt8] = []
    while let byte = rest.popFirst() {
      let digits: [Int] =
        byte == percent
        ? rest.prefix(2).compactMap { Character(Unicode.Scalar($0)).hexDigitValue } : []
      bytes.append(digits.count == 2 ? UInt8(digits[0] << 4 | digits[1]) : byte)
      if digits.count == 2 { rest = rest.dropFirst(2) }
    }
    return bytes.contains(0) ? nil : FilePath(bytes: bytes)
  }
}
