/// Splits a list that may have come from any system or editor.
package enum LineSplitter {
  /// The lines, without a byte order mark, carriage returns or blank lines. With `nullSeparated`,
  /// entries end at NUL and every other byte belongs to them.
  package static func split(_ bytes: [UInt8], nullSeparated: Bool = false) -> [[UInt8]] {
    if nullSeparated { return bytes.split(separator: 0).map(Array.init) }
    return bytes.dropFirst(bytes.byteOrderMarkLength)
      .split(separator: UInt8(ascii: "\n"))
      .map { Array($0.last == UInt8(ascii: "\r") ? $0.dropLast() : $0) }
      .filter { line in !line.allSatisfy { $0 == UInt8(ascii: " ") || $0 == UInt8(ascii: "\t") } }
  }
}
