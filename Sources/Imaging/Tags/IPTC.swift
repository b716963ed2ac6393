import Posix

/// The records in which older programs keep a picture's words.
enum IPTC {
  /// In record 2: title, keyword, headline and caption.
  private static let textDatasets: [UInt8] = [5, 25, 105, 120]
  private static let resourceNumber: Int = 0x0404
  private static let datasetMark: UInt8 = 0x1C

  /// From Photoshop's list of resources, of which the records are one.
  static func texts(inResources bytes: [UInt8]) -> [[UInt8]] {
    let list = FileWindow(bytes)
    var offset = 0
    while list.holds("8BIM", at: offset), let nameLength = list.number(at: offset + 6, length: 1) {
      // Names and contents are padded to an even length.
      let start: Int = offset + 12 + nameLength / 2 * 2
      guard let length = list.number(at: start - 4, length: 4) else { break }
      if list.number(at: offset + 4, length: 2) == resourceNumber {
        return texts(in: bytes.dropFirst(start).prefix(length))
      }
      offset = start + length + length % 2
    }
    return []
  }

  static func texts(in records: ArraySlice<UInt8>) -> [[UInt8]] {
    var texts: [[UInt8]] = []
    var rest: ArraySlice<UInt8> = records
    while rest.count >= 5, rest.first == datasetMark {
      let head = Array(rest.prefix(5))
      let value: ArraySlice<UInt8> = rest.dropFirst(5).prefix(Int(head[3]) << 8 | Int(head[4]))
      if head[1] == 2, textDatasets.contains(head[2]) { texts.append(Array(value)) }
      rest = rest.dropFirst(5 + value.count)
    }
    return texts
  }
}
