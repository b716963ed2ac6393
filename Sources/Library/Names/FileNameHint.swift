import Imaging
import Posix

/// What a file's extension suggests. It spares the scan from opening nearly every file.
enum FileNameHint {
  case picture
  /// A camera's raw file, which would pass for a TIFF by its first bytes.
  case raw
  case sidecar
  case video
  /// Documents, archives and unfinished downloads.
  case other
  /// Only the first bytes can tell.
  case unknown

  private static let pictures: [UInt64] = codes(
    "jpg jpeg png heic webp gif avif tif tiff bmp svg jxl heif hif jpe jfif jif avifs svgz apng dib"
      + " pbm pgm ppm pnm tga ico qoi"
  )
  private static let others: [UInt64: FileNameHint] = Dictionary(
    uniqueKeysWithValues: [
      (FileNameHint.raw, PictureFormat.rawExtensions), (.video, PictureFormat.videoExtensions),
      (.sidecar, "xmp aae json pp3 dop"),
      (.other, "xml thm lrv txt md csv log ini db pdf doc docx html htm zip gz xz tar"),
      (.other, "mp3 wav flac ogg part crdownload tmp bak psd xcf"),
    ].flatMap { hint, words in codes(words).map { ($0, hint) } })

  init(name: UnsafeBufferPointer<UInt8>) {
    guard let dot = name.lastIndex(of: UInt8(ascii: ".")) else {
      self = .unknown
      return
    }
    let code: UInt64 = Self.code(name[(dot + 1)...])
    self = Self.pictures.contains(code) ? .picture : Self.others[code] ?? .unknown
  }

  /// Takes a name or a whole path.
  init(_ path: ArraySlice<UInt8>) {
    let start: Int = path.lastIndex(of: FilePath.separator).map { $0 + 1 } ?? path.startIndex
    self = path[start...].withUnsafeBufferPointer(FileNameHint.init(name:))
  }

  init(_ path: FilePath) { self.init(path.bytes[...]) }

  /// Whether such a file may belong to a picture.
  var isCompanion: Bool { self == .raw || self == .sidecar || self == .video }
  /// Whether such a file has a cell, unless it belongs to another.
  var isShown: Bool { self == .picture || self == .raw || self == .video }

  /// The last eight letters, in lower case, as one number.
  private static func code(_ letters: some Sequence<UInt8>) -> UInt64 {
    letters.reduce(0) { $0 << 8 | UInt64($1.asciiLowercased) }
  }

  private static func codes(_ words: String) -> [UInt64] {
    words.utf8.split(separator: UInt8(ascii: " ")).map { code($0) }
  }
}
