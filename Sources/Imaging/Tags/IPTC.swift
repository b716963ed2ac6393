import Posix

/// The records in which older programs keep a picture's words.
package enum IPTC {
  /// By its number in record 2.
  package enum Dataset: UInt8 {
    case title = 5
    case keyword = 25
    case headline = 105
    case caption = 120
  }

  /// In the encoding that it was written in.
  package typealias Text = (dataset: Dataset, bytes: [UInt8])

  private static let resourceNumber: Int = 0x0404
  private static let datasetMark: UInt8 = 0x1C

  /// From Photoshop's list of resources, of which the records are one.
  static func texts(inResources bytes: [UInt8]) -> [Text] {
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

  static func texts(in records: ArraySlice<UInt8>) -> [Text] {
    var texts: [Text] = []
    var rest: ArraySlice<UInt8> = records
    while rest.count >= 5, rest.first == datasetMark {
      let head = Array(rest.prefix(5))
      let value: ArraySlice<UInt8> = rest.dropFirst(5).prefix(Int(head[3]) << 8 | Int(head[4]))
      if head[1] == 2, let dataset = Dataset(rawValue: head[2]) {
        texts.append((dataset, Array(value)))
      }
      rest = rest.dropFirst(5 + value.count)
    }
    return texts
  }
}
