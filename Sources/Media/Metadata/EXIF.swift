/// The EXIF fields that people look at. Values are read from the file when asked for, since in a
/// TIFF they may lie anywhere.
struct EXIF {
  enum Tag: Int {
    case make = 0x010F
    case model = 0x0110
    case exposureTime = 0x829A
    case fNumber = 0x829D
    case photoDirectory = 0x8769
    case sensitivity = 0x8827
    case dateTaken = 0x9003
    case dateDigitized = 0x9004
    case focalLength = 0x920A
    case fractionTaken = 0x9291
    case lensModel = 0xA434
  }

  private struct Field {
    let type: Int
    let count: Int
    /// Where the value is, or its offset when it is too long to fit there.
    let slot: Int
  }

  private static let entryLimit: Int = 1024
  private static let textLimit: Int = 128
  /// The lengths of the integer types: byte, short, long, directory, and BigTIFF's last two.
  private static let integerLengths: [Int: Int] = [1: 1, 3: 2, 4: 4, 13: 4, 16: 8, 18: 8]
  private static let fractionTypes: [Int] = [5, 10]

  private let file: FileWindow
  private let base: Int
  private let isBigEndian: Bool
  /// The length of an offset: 8 in a BigTIFF, else 4.
  private var width: Int = 4
  private var fields: [Tag: Field] = [:]

  init?(_ source: some ByteSource) {
    file = FileWindow(source)
    guard let start = EXIFLocator(file: file).start else { return nil }
    base = start
    isBigEndian = file.holds("MM", at: start)
    guard isBigEndian || file.holds("II", at: start) else { return nil }
    if read(base + 2, 2) == 43 { width = 8 }
    if let main = read(base + width, width) { readDirectory(at: base + main) }
    if let photo = integer(.photoDirectory) { readDirectory(at: base + photo) }
  }

  /// The plain date field is left alone: it tells when a program last saved the file.
  var dateTaken: LocalTime? {
    text(.dateTaken).flatMap {
      LocalTime(text: $0.utf8, fraction: Array((text(.fractionTaken) ?? "").utf8))
    }
      ?? text(.dateDigitized).flatMap { LocalTime(text: $0.utf8) }
  }

  /// Without padding, and nil when that leaves nothing.
  func text(_ tag: Tag) -> String? {
    guard let field = fields[tag], let start = start(of: field, length: field.count)
    else { return nil }
    let words: [ArraySlice<UInt8>] = file.read(at: start, count: min(field.count, Self.textLimit))
      .prefix { $0 != 0 }.split { $0 <= UInt8(ascii: " ") }
    return words.isEmpty
      ? nil : String(decoding: Array(words.joined(separator: " ".utf8)), as: UTF8.self)
  }

  /// The first value, when it is above zero.
  func number(_ tag: Tag) -> Double? {
    if let whole = integer(tag) { return whole > 0 ? Double(whole) : nil }
    guard let field = fields[tag], Self.fractionTypes.contains(field.type),
      let start = start(of: field, length: 8 * field.count), let top = read(start, 4),
      let bottom = read(start + 4, 4), top > 0, bottom > 0
    else { return nil }
    return Double(top) / Double(bottom)
  }

  private func integer(_ tag: Tag) -> Int? {
    guard let field = fields[tag], let length = Self.integerLengths[field.type]
    else { return nil }
    return start(of: field, length: length * field.count).flatMap { read($0, length) }
  }

  private func start(of field: Field, length: Int) -> Int? {
    length <= width ? field.slot : read(field.slot, width).map { base + $0 }
  }

  private func read(_ offset: Int, _ length: Int) -> Int? {
    file.number(at: offset, length: length, isBigEndian: isBigEndian)
  }

  private mutating func readDirectory(at offset: Int) {
    let countLength: Int = width == 8 ? 8 : 2
    for index in 0..<min(read(offset, countLength) ?? 0, Self.entryLimit) {
      let entry: Int = offset + countLength + index * (4 + 2 * width)
      guard let number = read(entry, 2) else { return }
      guard let tag = Tag(rawValue: number), let type = read(entry + 2, 2),
        let count = read(entry + 4, width), count > 0
      else { continue }
      fields[tag] = Field(type: type, count: count, slot: entry + 4 + width)
    }
  }
}
