import Posix

/// Finds a file's EXIF data by stepping over everything else.
struct EXIFLocator {
  /// Segments, chunks or boxes to pass before giving up.
  private static let stepLimit: Int = 4096

  let file: FileWindow

  /// The offset of the TIFF header with which EXIF data begins.
  var start: Int? {
    let found: Int? =
      switch PictureFormat(head: file.read(at: 0, count: 256)) {
      case .jpeg: inJPEG
      case .tiff: 0
      case .png: inPNG
      case .webp: inWebP
      case .heif, .avif: inHEIF.flatMap(afterOffsetField)
      case .jpegXL: box("Exif", in: 0..<file.byteCount).flatMap { afterOffsetField($0.lowerBound) }
      case .gif, .bmp, .svg, nil: nil
      }
    // Some writers keep JPEG's label in other formats too.
    return found.map { file.holds("Exif\0\0", at: $0) ? $0 + 6 : $0 }
  }

  private var inJPEG: Int? {
    var offset = 2
    for _ in 0..<Self.stepLimit {
      guard let marker = file.number(at: offset, length: 2), marker > 0xFF00, marker != 0xFFDA,
        let length = file.number(at: offset + 2, length: 2)
      else { return nil }
      if marker == 0xFFE1, file.holds("Exif\0", at: offset + 4) { return offset + 10 }
      offset += marker == 0xFFFF ? 1 : 2 + length
    }
    return nil
  }

  /// EXIF data may follow the pixels. Those can come in thousands of chunks, so instead of
  /// stepping through them, this looks at the end of the file.
  private var inPNG: Int? {
    var offset = 8
    for _ in 0..<Self.stepLimit where !file.holds("IDAT", at: offset + 4) {
      guard let length = file.number(at: offset, length: 4) else { return nil }
      if file.holds("eXIf", at: offset + 4) { return offset + 8 }
      offset += length + 12
    }
    let tailStart: Int = max(offset, file.byteCount - (68 << 10))
    let tail: [UInt8] = file.read(at: tailStart, count: 68 << 10)
    return tail.indices.last {
      tail[$0] == UInt8(ascii: "X") && $0 > 0 && tail[($0 - 1)...].starts(with: "eXIf".utf8)
    }
    .map { tailStart + $0 + 3 }
  }

  private var inWebP: Int? {
    var offset = 12
    for _ in 0..<Self.stepLimit {
      guard let length = file.number(at: offset + 4, length: 4, isBigEndian: false)
      else { return nil }
      if file.holds("EXIF", at: offset) { return offset + 8 }
      offset += 8 + length + length % 2
    }
    return nil
  }

  // MARK: ISO boxes

  private func afterOffsetField(_ offset: Int) -> Int? {
    file.number(at: offset, length: 4).map { offset + 4 + $0 }
  }

  /// The contents of the first box of a type that meets the condition.
  private func box(
    _ type: String, in range: Range<Int>, where matches: (Int) -> Bool = { _ in true }
  ) -> Range<Int>? {
    var offset: Int = range.lowerBound
    for _ in 0..<Self.stepLimit {
      guard offset + 8 <= range.upperBound, let short = file.number(at: offset, length: 4)
      else { return nil }
      let header: Int = short == 1 ? 16 : 8
      let stated: Int? = short == 1 ? file.number(at: offset + 8, length: 8) : short
      guard let length = short == 0 ? range.upperBound - offset : stated, length >= header
      else { return nil }
      if file.holds(type, at: offset + 4), matches(offset + header) {
        return (offset + header)..<(offset + length)
      }
      offset += length
    }
    return nil
  }

  /// `iinf` gives the number of the EXIF item, and `iloc` where that is.
  private var inHEIF: Int? {
    guard let meta = box("meta", in: 0..<file.byteCount)?.dropFirst(4),
      let list = box("iinf", in: meta), let places = box("iloc", in: meta)
    else { return nil }
    func version(_ offset: Int) -> Int { file.number(at: offset, length: 1) ?? 0 }
    func numberLength(_ entry: Int) -> Int { version(entry) == 2 ? 2 : 4 }
    let entries: Range<Int> = list.dropFirst(version(list.lowerBound) == 0 ? 6 : 8)
    guard
      let entry = box(
        "infe", in: entries, where: { file.holds("Exif", at: $0 + 6 + numberLength($0)) })?
        .lowerBound,
      let item = file.number(at: entry + 4, length: numberLength(entry))
    else { return nil }
    return location(
      of: item, listedAt: places.lowerBound, inline: box("idat", in: meta)?.lowerBound)
  }

  private func location(of item: Int, listedAt start: Int, inline: Int?) -> Int? {
    var cursor: Int = start
    func take(_ length: Int) -> Int? {
      defer { cursor += length }
      return file.number(at: cursor, length: length)
    }
    guard let version = take(4).map({ $0 >> 24 }), let sizes = take(2),
      let count = take(version < 2 ? 2 : 4)
    else { return nil }
    let (offsetSize, lengthSize): (Int, Int) = (sizes >> 12, sizes >> 8 & 15)
    let (baseSize, indexSize): (Int, Int) = (sizes >> 4 & 15, version == 0 ? 0 : sizes & 15)
    for _ in 0..<min(count, Self.stepLimit) {
      guard let number = take(version < 2 ? 2 : 4),
        let method = take(version == 0 ? 0 : 2),
        take(2) != nil, let base = take(baseSize), let extentCount = take(2)
      else { return nil }
      if number == item {
        guard take(indexSize) != nil, let offset = take(offsetSize) else { return nil }
        return (method & 15 == 0 ? 0 : inline).map { $0 + base + offset }
      }
      cursor += extentCount * (indexSize + offsetSize + lengthSize)
    }
    return nil
  }
}
