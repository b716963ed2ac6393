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
    case rating = 0x4746
    case exposureTime = 0x829A
    case fNumber = 0x829D
    case photoDirectory = 0x8769
    case positionDirectory = 0x8825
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

  /// The description, or one of the texts that Windows writes. Empty where there is none.
  package func caption(_ tag: Tag) -> String {
    let bytes: [UInt8] = bytes(tag, limit: Self.captionLimit)
    return tag == .description
      ? String(guessingEncodingOf: Array(bytes.prefix { $0 != 0 }))
      : String(utf16: bytes, isBigEndian: false)
  }

  /// Degrees north and east.
  package var position: (latitude: Double, longitude: Double)? {
    guard let (tiff, field) = find(.positionDirectory) else { return nil }
    let fields: [Int: TIFFDirectories.Field] = tiff.fields(
      in: tiff.integer(field).map { tiff.base + $0 })
    // Degrees, minutes and seconds, in the field after the one with the hemisphere's letter.
    func angle(after tag: Int, negativeIn letter: Unicode.Scalar) -> Double? {
      guard let start = tiff.values(of: fields[tag + 1], each: 8)?.lowerBound else { return nil }
      let degrees: Double = [1.0, 60, 3600].enumerated().reduce(0) { sum, part in
        let top: Int = tiff.number(at: start + 8 * part.offset, length: 4) ?? 0
        let bottom: Int = tiff.number(at: start + 8 * part.offset + 4, length: 4) ?? 0
        return bottom == 0 ? sum : sum + Double(top) / Double(bottom) / part.element
      }
      return tiff.bytes(fields[tag], limit: 1) == [UInt8(ascii: letter)] ? -degrees : degrees
    }
    guard let latitude = angle(after: 1, negativeIn: "S"),
      let longitude = angle(after: 3, negativeIn: "W")
    else { return nil }
    return (latitude, longitude)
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
