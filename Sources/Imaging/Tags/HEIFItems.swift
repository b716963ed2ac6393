import Posix

/// The table of contents of a HEIC or an AVIF.
package struct HEIFItems {
  /// Reads big-endian numbers one after another.
  private struct Cursor {
    let file: FileWindow
    var offset: Int

    mutating func take(_ length: Int) -> Int? {
      defer { offset += length }
      return file.number(at: offset, length: length)
    }
  }

  let parts: FileParts
  let meta: Range<Int>
  var file: FileWindow { parts.file }

  package init?(_ file: FileWindow) {
    parts = FileParts(file: file)
    guard let meta = parts.box("meta") else { return nil }
    self.meta = meta.dropFirst(4)
  }

  /// Each item's labels are its type, name and content type, in a row.
  var items: [(number: Int, labels: [UInt8])] {
    guard let list = parts.box("iinf", in: meta) else { return [] }
    return parts.boxes(in: list.dropFirst(version(of: list) == 0 ? 6 : 8)).compactMap { _, entry in
      let numberLength: Int = version(of: entry) == 2 ? 2 : 4
      let labels: Range<Int> = entry.dropFirst(6 + numberLength).prefix(128)
      return file.number(at: entry.lowerBound + 4, length: numberLength).map {
        ($0, file.read(at: labels.lowerBound, count: labels.count))
      }
    }
  }

  /// With where that number lies.
  var mainItem: (number: Int, place: Range<Int>)? {
    guard let choice = parts.box("pitm", in: meta) else { return nil }
    let (start, length): (Int, Int) = (choice.lowerBound + 4, version(of: choice) == 0 ? 2 : 4)
    return file.number(at: start, length: length).map { ($0, start..<start + length) }
  }

  /// Where the first item lies whose labels meet the condition.
  func item(where matches: ([UInt8]) -> Bool) -> Range<Int>? {
    items.first { matches($0.labels) }.flatMap { place(of: $0.number) }
  }

  /// Of the main picture, after its turns. Nil for one that is cropped.
  var size: PixelSize? {
    var size: PixelSize?
    var isTurned = false
    for (type, contents) in propertiesOfMainPicture {
      if file.holds("clap", at: type) { return nil }
      if file.holds("irot", at: type) { isTurned = version(of: contents) % 2 == 1 }
      guard file.holds("ispe", at: type),
        let width = file.number(at: contents.lowerBound + 4, length: 4),
        let height = file.number(at: contents.lowerBound + 8, length: 4)
      else { continue }
      size = PixelSize(width: width, height: height)
    }
    return isTurned ? size?.transposed : size
  }

  private var propertiesOfMainPicture: [(type: Int, contents: Range<Int>)] {
    guard let main = mainItem?.number, let outer = parts.box("iprp", in: meta),
      let store = parts.box("ipco", in: outer), let links = parts.box("ipma", in: outer)
    else { return [] }
    var cursor = Cursor(file: file, offset: links.lowerBound)
    guard let flags = cursor.take(4), let count = cursor.take(4) else { return [] }
    let linkLength: Int = 1 + flags & 1
    for _ in 0..<min(count, FileParts.stepLimit) {
      guard let item = cursor.take(flags >> 24 == 0 ? 2 : 4), let linkCount = cursor.take(1)
      else { break }
      if item == main {
        let all: [(type: Int, contents: Range<Int>)] = Array(parts.boxes(in: store))
        // Links count from 1, under a top bit that means something else.
        return (0..<linkCount).compactMap { _ in cursor.take(linkLength) }
          .compactMap { $0 & (1 << (8 * linkLength - 1) - 1) }
          .compactMap { all.indices.contains($0 - 1) ? all[$0 - 1] : nil }
      }
      cursor.offset += linkCount * linkLength
    }
    return []
  }

  /// A box's first byte.
  func version(of box: Range<Int>) -> Int {
    file.number(at: box.lowerBound, length: 1) ?? 0
  }

  /// Of an item's first extent.
  private func place(of item: Int) -> Range<Int>? {
    guard let places = parts.box("iloc", in: meta) else { return nil }
    var cursor = Cursor(file: file, offset: places.lowerBound)
    guard let version = cursor.take(4).map({ $0 >> 24 }), let sizes = cursor.take(2),
      let count = cursor.take(version < 2 ? 2 : 4)
    else { return nil }
    let (offsetSize, lengthSize): (Int, Int) = (sizes >> 12, sizes >> 8 & 15)
    let (baseSize, indexSize): (Int, Int) = (sizes >> 4 & 15, version == 0 ? 0 : sizes & 15)
    for _ in 0..<min(count, FileParts.stepLimit) {
      guard let number = cursor.take(version < 2 ? 2 : 4),
        let method = cursor.take(version == 0 ? 0 : 2), cursor.take(2) != nil,
        let base = cursor.take(baseSize), let extentCount = cursor.take(2)
      else { return nil }
      if number == item {
        guard cursor.take(indexSize) != nil, let offset = cursor.take(offsetSize),
          let length = cursor.take(lengthSize),
          let origin = method & 15 == 0 ? 0 : parts.box("idat", in: meta)?.lowerBound
        else { return nil }
        return origin + base + offset..<origin + base + offset + length
      }
      cursor.offset += extentCount * (indexSize + offsetSize + lengthSize)
    }
    return nil
  }
}
