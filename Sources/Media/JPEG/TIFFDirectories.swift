/// The tagged directories in which EXIF and multi-picture segments keep their values.
/// Every read is checked, and gives nil beyond the end.
struct TIFFDirectories {
  private static let entryLength: Int = 12
  private static let shortType: Int = 3

  private let bytes: [UInt8]
  private let isBigEndian: Bool

  init?(_ bytes: [UInt8]) {
    isBigEndian = bytes.starts(with: "MM".utf8)
    guard isBigEndian || bytes.starts(with: "II".utf8) else { return nil }
    self.bytes = bytes
  }

  /// The offset of the first directory.
  var first: Int? { number(at: 4, length: 4) }

  func directory(after directory: Int) -> Int? {
    guard let count = number(at: directory, length: 2),
      let next = number(at: directory + 2 + count * Self.entryLength, length: 4), next != 0
    else { return nil }
    return next
  }

  /// A tag's single number, or the offset of its longer data, and how many values it has.
  func field(_ tag: Int, in directory: Int) -> (value: Int, count: Int)? {
    for index in 0..<(number(at: directory, length: 2) ?? 0) {
      let entry: Int = directory + 2 + index * Self.entryLength
      guard let found = number(at: entry, length: 2) else { return nil }
      guard found == tag else { continue }
      let isShort: Bool = number(at: entry + 2, length: 2) == Self.shortType
      guard let count = number(at: entry + 4, length: 4),
        let value = number(at: entry + 8, length: isShort ? 2 : 4)
      else { return nil }
      return (value, count)
    }
    return nil
  }

  func number(at offset: Int, length: Int) -> Int? {
    guard offset >= 0, offset + length <= bytes.count else { return nil }
    var value = 0
    for index in 0..<length {
      value = value << 8 | Int(bytes[offset + (isBigEndian ? index : length - 1 - index)])
    }
    return value
  }
}
