import Posix

/// libheif before 1.18 refuses a file in which metadata or an auxiliary picture belongs to two items.
/// iOS 18 writes that: they belong to the photo, and to a `tmap` item that derives HDR from it.
extension HEIFItems {
  struct Reference {
    let type: [UInt8]
    let from: Int
    var to: [Int]
  }

  private static let referenceByteLimit: Int = 1 << 20
  private static let boxHeaderLength: Int = 8

  var references: [Reference] {
    guard let list = parts.box("iref", in: meta), list.count <= Self.referenceByteLimit
    else { return [] }
    return references(in: list.dropFirst(4), width: version(of: list) == 0 ? 2 : 4)
  }

  /// Bytes to lay over the file, which leave only the plain picture's references. None for a file
  /// that needs no change.
  package var patches: [(offset: Int, bytes: [UInt8])] {
    guard let list = parts.box("iref", in: meta), list.count <= Self.referenceByteLimit,
      list.upperBound <= file.byteCount, let (stated, mainPlace) = mainItem,
      mainPlace.upperBound <= file.byteCount,
      file.number(at: list.lowerBound - Self.boxHeaderLength, length: 4)
        == list.count + Self.boxHeaderLength
    else { return [] }
    let width: Int = version(of: list) == 0 ? 2 : 4
    let all: [Reference] = references(in: list.dropFirst(4), width: width)
    let toneMaps = Set(items.filter { $0.labels.starts(with: "tmap".utf8) }.map(\.number))
    func isDerivation(_ reference: Reference) -> Bool { reference.type.elementsEqual("dimg".utf8) }
    guard !toneMaps.isEmpty || all.contains(where: { !isDerivation($0) && $0.to.count > 1 })
    else { return [] }
    let main: Int =
      all.first { $0.from == stated && toneMaps.contains(stated) && isDerivation($0) }?.to.first
      ?? stated
    var kept: [Reference] = all.compactMap { reference in
      if isDerivation(reference) { return toneMaps.contains(reference.from) ? nil : reference }
      // Metadata is read elsewhere.
      guard !reference.type.elementsEqual("cdsc".utf8),
        let owner = reference.to.contains(main)
          ? main : reference.to.first(where: { !toneMaps.contains($0) })
      else { return nil }
      return Reference(type: reference.type, from: reference.from, to: [owner])
    }
    // Nothing after the box may move, so a `free` box takes up the rest, and needs room for itself.
    func room() -> Int {
      list.count - 4 - kept.reduce(0) { $0 + Self.encoded($1, width: width).count }
    }
    if (1..<Self.boxHeaderLength).contains(room()) {
      let shared: Reference? = all.first { !isDerivation($0) && $0.to.count > 1 }
      kept.removeAll { $0.from == shared?.from && $0.type == shared?.type }
    }
    let spare: Int = room()
    guard spare >= Self.boxHeaderLength else { return [] }
    let body: [UInt8] =
      file.read(at: list.lowerBound, count: 4) + kept.flatMap { Self.encoded($0, width: width) }
    let box: [UInt8] = bigEndianBytes(Self.boxHeaderLength + body.count, 4) + "iref".utf8 + body
    return [
      (list.lowerBound - Self.boxHeaderLength, box + bigEndianBytes(spare, 4) + "free".utf8),
      (mainPlace.lowerBound, bigEndianBytes(main, mainPlace.count)),
    ]
  }

  private func references(in range: Range<Int>, width: Int) -> [Reference] {
    parts.boxes(in: range).compactMap { type, body in
      guard body.upperBound <= range.upperBound,
        let from = file.number(at: body.lowerBound, length: width),
        let count = file.number(at: body.lowerBound + width, length: 2),
        body.count >= 2 + (1 + count) * width
      else { return nil }
      let to: [Int] = (1..<1 + count).compactMap {
        file.number(at: body.lowerBound + 2 + $0 * width, length: width)
      }
      return Reference(type: file.read(at: type, count: 4), from: from, to: to)
    }
  }

  private static func encoded(_ reference: Reference, width: Int) -> [UInt8] {
    let body: [UInt8] =
      bigEndianBytes(reference.from, width) + bigEndianBytes(reference.to.count, 2)
      + reference.to.flatMap { bigEndianBytes($0, width) }
    return bigEndianBytes(boxHeaderLength + body.count, 4) + reference.type + body
  }
}
