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

  struct Property {
    let type: String
    let contents: Range<Int>
    /// Whether a reader that doesn't know it must leave the item alone.
    var isEssential: Bool = false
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
    items.first { matches($0.labels) }.flatMap { places[$0.number]?.range }
  }

  /// Of the main picture, after its turns. Nil for one that is cropped.
  var size: PixelSize? {
    guard let own = mainItem.flatMap({ properties[$0.number] }),
      !own.contains(where: { $0.type == "clap" })
    else { return nil }
    let size: PixelSize? = own.last { $0.type == "ispe" }.flatMap(size(statedBy:))
    let isTurned: Bool = own.contains { $0.type == "irot" && version(of: $0.contents) % 2 == 1 }
    return isTurned ? size?.transposed : size
  }

  /// Each item's, in the order in which they apply.
  var properties: [Int: [Property]] {
    guard let outer = parts.box("iprp", in: meta), let store = parts.box("ipco", in: outer),
      let links = parts.box("ipma", in: outer)
    else { return [:] }
    let all: [Property] = parts.boxes(in: store).map {
      Property(
        type: String(decoding: file.read(at: $0.type, count: 4), as: UTF8.self),
        contents: $0.contents)
    }
    var cursor = Cursor(file: file, offset: links.lowerBound)
    guard let flags = cursor.take(4), let count = cursor.take(4) else { return [:] }
    let linkLength: Int = 1 + flags & 1
    let essential: Int = 1 << (8 * linkLength - 1)
    var found: [Int: [Property]] = [:]
    for _ in 0..<min(count, FileParts.stepLimit) {
      guard let item = cursor.take(flags >> 24 == 0 ? 2 : 4), let linkCount = cursor.take(1)
      else { break }
      found[item] = (0..<linkCount).compactMap { _ in
        // Links count from 1.
        guard let link = cursor.take(linkLength), all.indices.contains(link % essential - 1)
        else { return nil }
        var property: Property = all[link % essential - 1]
        property.isEssential = link >= essential
        return property
      }
    }
    return found
  }

  /// Of an `ispe`.
  func size(statedBy property: Property) -> PixelSize? {
    guard let width = file.number(at: property.contents.lowerBound + 4, length: 4),
      let height = file.number(at: property.contents.lowerBound + 8, length: 4)
    else { return nil }
    return PixelSize(width: width, height: height)
  }

  /// A box's first byte.
  func version(of box: Range<Int>) -> Int {
    file.number(at: box.lowerBound, length: 1) ?? 0
  }

  /// Where each item's first extent lies, and whether that is all of it.
  var places: [Int: (range: Range<Int>, isWhole: Bool)] {
    guard let list = parts.box("iloc", in: meta) else { return [:] }
    let inlineStart: Int? = parts.box("idat", in: meta)?.lowerBound
    var cursor = Cursor(file: file, offset: list.lowerBound)
    guard let version = cursor.take(4).map({ $0 >> 24 }), let sizes = cursor.take(2),
      let count = cursor.take(version < 2 ? 2 : 4)
    else { return [:] }
    let (offsetSize, lengthSize): (Int, Int) = (sizes >> 12, sizes >> 8 & 15)
    let (baseSize, indexSize): (Int, Int) = (sizes >> 4 & 15, version == 0 ? 0 : sizes & 15)
    var found: [Int: (range: Range<Int>, isWhole: Bool)] = [:]
    for _ in 0..<min(count, FileParts.stepLimit) {
      guard let number = cursor.take(version < 2 ? 2 : 4),
        let method = cursor.take(version == 0 ? 0 : 2), cursor.take(2) != nil,
        let base = cursor.take(baseSize), let extentCount = cursor.take(2)
      else { break }
      var extent: Cursor = cursor
      cursor.offset += extentCount * (indexSize + offsetSize + lengthSize)
      guard extentCount > 0, extent.take(indexSize) != nil, let offset = extent.take(offsetSize),
        let length = extent.take(lengthSize), let origin = method & 15 == 0 ? 0 : inlineStart
      else { continue }
      found[number] = (origin + base + offset..<origin + base + offset + length, extentCount == 1)
    }
    return found
  }
}
