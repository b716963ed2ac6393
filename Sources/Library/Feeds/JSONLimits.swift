/// Counted from 1. Columns count characters, not bytes.
struct TextPosition: Equatable, Sendable, CustomStringConvertible {
  var line: Int
  var column: Int

  var description: String { "line \(line), column \(column)" }
}

/// Refuses a document that would take too much stack or memory, before it is parsed.
enum JSONLimits {
  static let depth: Int = 64
  /// A value can be 3 bytes of text and 200 of memory, so the size alone isn't limit enough.
  static let valueCount: Int = 1_500_000

  static func check(_ bytes: [UInt8]) throws(FeedError.Cause) {
    var openCount = 0
    var commaAndBracketCount = 0
    var isInString = false
    var offset = 0
    while offset < bytes.count {
      let byte: UInt8 = bytes[offset]
      if byte == UInt8(ascii: "\"") {
        isInString.toggle()
      } else if isInString {
        if byte == UInt8(ascii: "\\") { offset += 1 }
      } else if byte == UInt8(ascii: "[") || byte == UInt8(ascii: "{") {
        openCount += 1
        commaAndBracketCount += 1
      } else if byte == UInt8(ascii: "]") || byte == UInt8(ascii: "}") {
        openCount -= 1
      } else if byte == UInt8(ascii: ",") {
        commaAndBracketCount += 1
      }
      if openCount > depth { throw .nestedTooDeeply(position(of: offset, in: bytes)) }
      if commaAndBracketCount > valueCount { throw .tooManyValues }
      offset += 1
    }
  }

  private static func position(of offset: Int, in bytes: [UInt8]) -> TextPosition {
    let newline = UInt8(ascii: "\n")
    let lineStart: Int = bytes[..<offset].lastIndex(of: newline).map { $0 + 1 } ?? 0
    return TextPosition(
      line: 1 + bytes[..<offset].count { $0 == newline },
      column: bytes[lineStart...offset].count { !UTF8.isContinuation($0) })
  }
}
