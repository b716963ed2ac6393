import Posix

/// The clip that Google's and Samsung's cameras put after the picture of a motion photo.
extension EmbeddedTags {
  private static let samsungClipType: Int = 0x0A30
  private static let samsungEntryLimit: Int = 64

  /// Where it lies. A description can outlive its clip, so each place is tried.
  package func clip(readingXMPWith read: ([UInt8]) -> XMP) -> Range<Int>? {
    guard format == .jpeg || format == .heif else { return nil }
    func firstMovie(among places: [Range<Int>?]) -> Range<Int>? {
      places.compactMap { $0?.clamped(to: 0..<file.byteCount) }
        .first { $0.lowerBound > 0 && $0.count > 8 && file.holds("ftyp", at: $0.lowerBound + 4) }
    }
    return firstMovie(among: [format == .heif ? parts.box("mpvd") : nil, samsungClip])
      ?? firstMovie(among: describedClips(read))
  }

  /// The file ends with the length of a table, whose entries count back from its start.
  private var samsungClip: Range<Int>? {
    func little(_ offset: Int, _ length: Int = 4) -> Int? {
      file.number(at: offset, length: length, isBigEndian: false)
    }
    guard file.holds("SEFT", at: file.byteCount - 4), let length = little(file.byteCount - 8),
      case let table = file.byteCount - 8 - length, file.holds("SEFH", at: table),
      let count = little(table + 8),
      let entry = (0..<min(count, Self.samsungEntryLimit)).map({ table + 12 + 12 * $0 })
        .first(where: { little($0 + 2, 2) == Self.samsungClipType }),
      let distance = little(entry + 4), let size = little(entry + 8),
      let nameLength = little(table - distance + 4)
    else { return nil }
    let data: Range<Int> = (table - distance..<table - distance + size).dropFirst(8 + nameLength)
    guard file.holds("mpv2", at: data.lowerBound) else { return data }
    guard let start = file.number(at: data.lowerBound + 4, length: 4) else { return nil }
    return file.number(at: data.lowerBound + 8, length: 4).map { start..<start + $0 }
  }

  /// The items that follow the picture are packed against the file's end.
  private func describedClips(_ read: ([UInt8]) -> XMP) -> [Range<Int>] {
    let packet: [UInt8] = xmp
    guard packet.holds("MotionPhoto") || packet.holds("MicroVideo") else { return [] }
    let description: XMP = read(packet)
    guard description.texts([.isMotionPhoto]) != ["0"] else { return [] }
    func lengths(_ property: XMP.Property) -> [Int] {
      description.texts([property]).map { Int(UInt32($0.filter { !$0.isWhitespace }) ?? 0) }
    }
    var end: Int = file.byteCount
    let items: [Range<Int>] = lengths(.itemLength).dropFirst().reversed().map { length in
      defer { end -= length }
      return end - length..<end
    }
    return items + lengths(.clipOffset).map { file.byteCount - $0..<file.byteCount }
  }
}

extension [UInt8] {
  package func holds(_ text: String) -> Bool {
    let first: UInt8? = text.utf8.first
    return indices.contains { self[$0] == first && self[$0...].starts(with: text.utf8) }
  }
}
