import Posix

/// What a file's extension suggests. It spares the scan from opening nearly every file.
enum FileNameHint {
  case picture
  /// Sidecars, videos, documents, unfinished downloads, and raw files, which look like TIFFs.
  case other
  /// Only the first bytes can tell.
  case unknown

  private static let pictures: [UInt64] = codes(
    "jpg jpeg png heic webp gif avif tif tiff bmp svg jxl heif hif jpe jfif jif avifs svgz apng dib"
  )
  private static let others: Set<UInt64> = Set(
    codes(
      """
      xmp aae json xml pp3 dop thm lrv txt md csv log ini db pdf doc docx html htm zip gz xz tar \
      mov mp4 m4v avi mkv webm mts mpg 3gp mp3 wav flac ogg part crdownload tmp bak psd xcf \
      dng cr2 cr3 crw nef nrw arw sr2 srf srw orf rw2 raf pef raw rwl 3fr iiq erf kdc dcr mef mos
      """))

  init(name: UnsafeBufferPointer<UInt8>) {
    guard let dot = name.lastIndex(of: UInt8(ascii: ".")) else {
      self = .unknown
      return
    }
    let code: UInt64 = Self.code(name[(dot + 1)...])
    self = Self.pictures.contains(code) ? .picture : Self.others.contains(code) ? .other : .unknown
  }

  /// The last eight letters, in lower case, as one number.
  private static func code(_ letters: some Sequence<UInt8>) -> UInt64 {
    letters.reduce(0) { $0 << 8 | UInt64($1.asciiLowercased) }
  }

  private static func codes(_ words: String) -> [UInt64] {
    words.utf8.split(separator: UInt8(ascii: " ")).map { code($0) }
  }
}
