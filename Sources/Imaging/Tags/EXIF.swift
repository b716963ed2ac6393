import Posix

/// The EXIF fields that people look at. Values are read from the file when asked for, since in a
/// TIFF they may lie anywhere.
package struct EXIF {
  package enum Tag: Int {
    case description = 0x010E
    case make = 0x010F
    case model = 0x0110
    case exposureTime = 0x829A
    case fNumber = 0x829D
    case photoDirectory = 0x8769
    case sensitivity = 0x8827
    case dateTaken = 0x9003
    case dateDigitized = 0x9004
    case offsetTaken = 0x9011
    case focalLength = 0x920A
    case fractionTaken = 0x9291
    case lensModel = 0xA434
  }

  /// In bytes.
  private static let textLimit: Int = 128

  private let tiff: TIFFDirectories
  private let fields: [Int: TIFFDirectories.Field]

  package init?(_ source: some ByteSource) {
    let file = FileWindow(source)
    guard let start = EXIFLocator(file: file).start, let tiff = TIFFDirectories(file, at: start)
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

  /// The first value, when it is above zero.
  package func number(_ tag: Tag) -> Double? {
    guard let whole = tiff.integer(fields[tag.rawValue]) else {
      return tiff.fraction(fields[tag.rawValue])
    }
    return whole > 0 ? Double(whole) : nil
  }
}
