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

  private let tiff: TIFFDirectories
  private let fields: [Int: TIFFDirectories.Field]

  init?(in file: FileWindow, at start: Int) {
    // Some writers keep JPEG's label in other formats too.
    guard
      let tiff = TIFFDirectories(file, at: file.holds("Exif\0\0", at: start) ? start + 6 : start)
    else { return nil }
    let main: [Int: TIFFDirectories.Field] = tiff.fields(in: tiff.firstDirectory)
    let photo: Int? = tiff.integer(main[Tag.photoDirectory.rawValue]).map { tiff.base + $0 }
    self.tiff = tiff
    fields = main.merging(tiff.fields(in: photo)) { $1 }
  }

  /// Without padding, and nil when that leaves nothing.
  package func text(_ tag: Tag) -> String? {
    let words: [ArraySlice<UInt8>] = tiff.bytes(fields[tag.rawValue], limit: Self.textLimit)
      .prefix { $0 != 0 }.split { $0 <= UInt8(ascii: " ") }
    return words.isEmpty
      ? nil : String(decoding: Array(words.joined(separator: " ".utf8)), as: UTF8.self)
  }

  /// The description, and the keywords, title and comment that Windows writes.
  package var captions: [String] {
    func bytes(_ tag: Tag) -> [UInt8] { tiff.bytes(fields[tag.rawValue], limit: Self.captionLimit) }
    let windows: [String] = [.windowsKeywords, .windowsTitle, .windowsComment].map {
      String(utf16: bytes($0), isBigEndian: false)
    }
    return (windows + [String(guessingEncodingOf: Array(bytes(.description).prefix { $0 != 0 }))])
      .filter { !$0.isEmpty }
  }

  /// Cameras call the colours uncalibrated, and name the rules for Adobe RGB, R03. A few write 2.
  package var isAdobeRGB: Bool {
    let (uncalibrated, rulesTag): (Int, Int) = (0xFFFF, 1)
    let space: Int = tiff.integer(fields[Tag.colourSpace.rawValue]) ?? uncalibrated
    guard space == uncalibrated else { return space == 2 }
    let rules: Int? = tiff.integer(fields[Tag.interoperabilityDirectory.rawValue]).map {
      tiff.base + $0
    }
    return tiff.bytes(tiff.fields(in: rules)[rulesTag], limit: 3).elementsEqual("R03".utf8)
  }

  /// The first value, when it is above zero.
  package func number(_ tag: Tag) -> Double? {
    guard let whole = tiff.integer(fields[tag.rawValue]) else {
      return tiff.fraction(fields[tag.rawValue])
    }
    return whole > 0 ? Double(whole) : nil
  }
}
