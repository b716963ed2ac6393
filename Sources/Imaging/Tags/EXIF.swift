import Posix

/// The EXIF fields that people look at. Values are read from the file when asked for, since in a
/// TIFF they may lie anywhere.
package struct EXIF {
  package enum Tag: Int {
    case width = 0x0100
    case height = 0x0101
    case description = 0x010E
    case make = 0x010F
    case model = 0x0110
    case orientation = 0x0112
    case dateSaved = 0x0132
    case exposureTime = 0x829A
    case fNumber = 0x829D
    case photoDirectory = 0x8769
    case sensitivity = 0x8827
    case dateTaken = 0x9003
    case dateDigitized = 0x9004
    case offsetSaved = 0x9010
    case offsetTaken = 0x9011
    case offsetDigitized = 0x9012
    case focalLength = 0x920A
    case makerNote = 0x927C
    case fractionTaken = 0x9291
    case fractionDigitized = 0x9292
    case windowsTitle = 0x9C9B
    case windowsComment = 0x9C9C
    case windowsKeywords = 0x9C9E
    case colourSpace = 0xA001
    case interoperabilityDirectory = 0xA005
    case lensModel = 0xA434
  }

  /// In bytes.
  private static let textLimit: Int = 128
  private static let captionLimit: Int = 1024

  private let file: FileWindow
  /// Offsets count from the header of the block that a field is in.
  private let blocks: [(tiff: TIFFDirectories, fields: [Int: TIFFDirectories.Field])]

  /// `photoAt` is for a file whose photo directory is a block of its own.
  init?(in file: FileWindow, at start: Int, photoAt: Int? = nil) {
    // Some writers keep JPEG's label in other formats too.
    guard
      let tiff = TIFFDirectories(file, at: file.holds("Exif\0\0", at: start) ? start + 6 : start)
    else { return nil }
    let main: [Int: TIFFDirectories.Field] = tiff.fields(in: tiff.firstDirectory)
    let photo: Int? = tiff.integer(main[Tag.photoDirectory.rawValue]).map { tiff.base + $0 }
    let second: TIFFDirectories = photoAt.flatMap { TIFFDirectories(file, at: $0) } ?? tiff
    self.file = file
    blocks = [
      (second, second.fields(in: photoAt == nil ? photo : second.firstDirectory)), (tiff, main),
    ]
  }

  /// Without padding, and nil when that leaves nothing.
  package func text(_ tag: Tag) -> String? {
    let words: [ArraySlice<UInt8>] = bytes(tag, limit: Self.textLimit)
      .prefix { $0 != 0 }.split { $0 <= UInt8(ascii: " ") }
    return words.isEmpty
      ? nil : String(decoding: Array(words.joined(separator: " ".utf8)), as: UTF8.self)
  }

  /// The description, and the keywords, title and comment that Windows writes.
  package var captions: [String] {
    func bytes(_ tag: Tag) -> [UInt8] { self.bytes(tag, limit: Self.captionLimit) }
    let windows: [String] = [.windowsKeywords, .windowsTitle, .windowsComment].map {
      String(utf16: bytes($0), isBigEndian: false)
    }
    return (windows + [String(guessingEncodingOf: Array(bytes(.description).prefix { $0 != 0 }))])
      .filter { !$0.isEmpty }
  }

  /// Cameras call the colours uncalibrated, and name the rules for Adobe RGB, R03. A few write 2.
  package var isAdobeRGB: Bool {
    let (uncalibrated, rulesTag): (Int, Int) = (0xFFFF, 1)
    let space: Int = find(.colourSpace).flatMap { $0.integer($1) } ?? uncalibrated
    guard space == uncalibrated else { return space == 2 }
    guard let (tiff, field) = find(.interoperabilityDirectory) else { return false }
    let rules: Int? = tiff.integer(field).map { tiff.base + $0 }
    return tiff.bytes(tiff.fields(in: rules)[rulesTag], limit: 3).elementsEqual("R03".utf8)
  }

  /// The first value, when it is above zero.
  package func number(_ tag: Tag) -> Double? {
    guard let (tiff, field) = find(tag) else { return nil }
    guard let whole = tiff.integer(field) else { return tiff.fraction(field) }
    return whole > 0 ? Double(whole) : nil
  }

  /// What an iPhone writes in both halves of a live photo.
  package var contentIdentifier: [UInt8]? {
    let (label, directoryOffset, identifierTag): (String, Int, Int) = ("Apple iOS\0", 14, 0x11)
    guard let start = find(.makerNote).flatMap({ $0.values(of: $1, each: 1) })?.lowerBound,
      file.holds(label, at: start),
      let note = TIFFDirectories(file, at: start, byteOrderAt: start + directoryOffset - 2)
    else { return nil }
    let field: TIFFDirectories.Field? = note.fields(in: start + directoryOffset)[identifierTag]
    return Array(note.bytes(field, limit: Self.textLimit).prefix { $0 != 0 })
  }

  private func find(_ tag: Tag) -> (TIFFDirectories, TIFFDirectories.Field)? {
    blocks.lazy.compactMap { block in block.fields[tag.rawValue].map { (block.tiff, $0) } }.first
  }

  private func bytes(_ tag: Tag, limit: Int) -> [UInt8] {
    find(tag).map { $0.bytes($1, limit: limit) } ?? []
  }
}
