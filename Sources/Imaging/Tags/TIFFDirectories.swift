import Posix

/// The tagged directories in which TIFF, EXIF and multi-picture segments keep their values.
///
/// Offsets are from the start of the file. Every read is checked, and gives nil beyond the end.
struct TIFFDirectories {
  /// One tag's entry in a directory.
  struct Field {
    fileprivate let entry: Int
  }

  private static let entryLimit: Int = 1024
  /// By type: byte, short, long, the signed two, directory, and BigTIFF's last two.
  private static let integerLengths: [Int: Int] = [
    1: 1, 3: 2, 4: 4, 8: 2, 9: 4, 13: 4, 16: 8, 18: 8,
  ]
  private static let fractionTypes: [Int] = [5, 10]
  private static let bigTIFFVersion: Int = 43

  /// Where the header is. Offsets that are stored in the directories count from here.
  let base: Int
  private let file: FileWindow
  private let isBigEndian: Bool
  /// The length of an offset: 8 in a BigTIFF, else 4.
  private let width: Int

  /// `byteOrderAt` is for a maker's note, which has no header of the usual kind.
  init?(_ file: FileWindow, at base: Int = 0, byteOrderAt: Int? = nil) {
    isBigEndian = file.holds("MM", at: byteOrderAt ?? base)
    guard isBigEndian || file.holds("II", at: byteOrderAt ?? base) else { return nil }
    self.file = file
    self.base = base
    let version: Int? = file.number(at: base + 2, length: 2, isBigEndian: isBigEndian)
    width = version == Self.bigTIFFVersion ? 8 : 4
  }

  var firstDirectory: Int? { pointer(at: base + width) }

  func directory(after directory: Int) -> Int? {
    number(at: directory, length: countLength).flatMap { pointer(at: entry($0, in: directory)) }
  }

  /// By tag. Of two entries with one tag, the first counts.
  func fields(in directory: Int?) -> [Int: Field] {
    guard let directory, let count = number(at: directory, length: countLength) else { return [:] }
    var fields: [Int: Field] = [:]
    for index in 0..<min(count, Self.entryLimit) {
      guard let tag = number(at: entry(index, in: directory), length: 2) else { break }
      fields[tag] = fields[tag] ?? Field(entry: entry(index, in: directory))
    }
    return fields
  }

  /// A field's first value, when that is a whole number.
  func integer(_ field: Field?) -> Int? {
    guard let length = type(of: field).flatMap({ Self.integerLengths[$0] }),
      let values = values(of: field, each: length)
    else { return nil }
    return number(at: values.lowerBound, length: length)
  }

  /// A field's first value, when that is a fraction above zero.
  func fraction(_ field: Field?) -> Double? {
    guard let type = type(of: field), Self.fractionTypes.contains(type),
      let start = values(of: field, each: 8)?.lowerBound, let top = number(at: start, length: 4),
      let bottom = number(at: start + 4, length: 4), top > 0, bottom > 0
    else { return nil }
    return Double(top) / Double(bottom)
  }

  func bytes(_ field: Field?, limit: Int) -> [UInt8] {
    values(of: field, each: 1).map { file.read(at: $0.lowerBound, count: min($0.count, limit)) }
      ?? []
  }

  /// Where a field's values lie: in its entry if they fit there, else where that points.
  func values(of field: Field?, each length: Int) -> Range<Int>? {
    guard let field, let count = number(at: field.entry + 4, length: width), count > 0 else {
      return nil
    }
    let slot: Int = field.entry + 4 + width
    return (count * length <= width ? slot : pointer(at: slot)).map { $0..<$0 + count * length }
  }

  func number(at offset: Int, length: Int) -> Int? {
    file.number(at: offset, length: length, isBigEndian: isBigEndian)
  }

  private var countLength: Int { width == 8 ? 8 : 2 }

  private func entry(_ index: Int, in directory: Int) -> Int {
    directory + countLength + index * (4 + 2 * width)
  }

  private func type(of field: Field?) -> Int? {
    field.flatMap { number(at: $0.entry + 2, length: 2) }
  }

  /// A stored 0 points at nothing.
  private func pointer(at offset: Int) -> Int? {
    number(at: offset, length: width).flatMap { $0 == 0 ? nil : base + $0 }
  }
}
