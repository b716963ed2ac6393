import Posix

/// The kinds of file that open. The first bytes decide. The name counts only where they can't: for a
/// raw file that begins as a TIFF does, and an SVG whose root is hidden.
package enum PictureFormat: Int, CaseIterable, Sendable {
  case jpeg, png, gif, webp, tiff, bmp, heif, avif, jpegXL, svg, pnm, tga, ico, qoi
  /// A camera's raw file, and a video in any container.
  case raw, video

  /// Bytes to read for `init(head:)`: room for the comments that may come before an SVG's root.
  package static let headLength: Int = 4096

  /// In lower case, with spaces between.
  package static let rawExtensions: String =
    "dng cr2 cr3 crw nef nrw arw sr2 srf srw orf rw2 raf pef raw rwl 3fr iiq erf kdc dcr mef mos"
  package static let videoExtensions: String = "mov mp4 m4v avi mkv webm mts m2ts mpg mpeg 3gp"

  private static let signatures: [(prefix: [UInt8], format: PictureFormat)] = [
    ([0xFF, 0xD8, 0xFF], .jpeg), ([0x89, 0x50, 0x4E, 0x47], .png), (Array("GIF8".utf8), .gif),
    (Array("II*\0".utf8), .tiff), (Array("MM\0*".utf8), .tiff), (Array("II+\0".utf8), .tiff),
    (Array("MM\0+".utf8), .tiff), ([0xFF, 0x0A], .jpegXL), (Array("\0\0\0\u{C}JXL ".utf8), .jpegXL),
    (Array("qoif".utf8), .qoi), (Array("IIRO".utf8), .raw), (Array("IIRS".utf8), .raw),
    (Array("MMOR".utf8), .raw),
    (Array("IIU\0".utf8), .raw), (Array("FUJIFILMCCD-RAW".utf8), .raw),
    (Array("II\u{1A}\0\0\0HEAPCCDR".utf8), .raw), ([0x1A, 0x45, 0xDF, 0xA3], .video),
    ([0, 0, 1, 0xBA], .video),
  ]
  private static let avifBrands: [String] = ["avif", "avis"]
  private static let heifBrands: [String] = [
    "heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1",
  ]
  /// QuickTime is older than `ftyp`, and may begin with any of these.
  private static let movieBoxes: [String] = [
    "ftyp", "wide", "mdat", "moov", "free", "skip", "pnot",
  ]
  private static let bmpHeaderLengths: [UInt8] = [12, 16, 40, 52, 56, 64, 108, 124]

  package init?(head: [UInt8]) {
    if let format = Self.signatures.first(where: { head.starts(with: $0.prefix) })?
      .format
    {
      self = format
    } else if head.starts(with: "RIFF".utf8), head.dropFirst(8).starts(with: "WEBP".utf8) {
      self = .webp
    } else if head.starts(with: "BM".utf8), head.count >= 18, head[15...17] == [0, 0, 0],
      Self.bmpHeaderLengths.contains(head[14])
    {
      self = .bmp
    } else if Self.brands(in: head).contains(where: Self.avifBrands.contains) {
      self = .avif
    } else if Self.brands(in: head).contains(where: Self.heifBrands.contains) {
      self = .heif
    } else if Self.brands(in: head).contains("crx ") {
      self = .raw
    } else if Self.isVideo(head) {
      self = .video
    } else if Self.isPNM(head) {
      self = .pnm
    } else if Self.isIcon(head) {
      self = .ico
    } else if Self.isSVG(head) {
      self = .svg
    } else {
      return nil
    }
  }

  /// Throws the reason why a file is not worth handing to a decoder.
  package init(of file: OpenFile) throws(PictureError) {
    guard file.byteCount > 0 else { throw .empty }
    let head: [UInt8] = file.read(at: 0, count: Self.headLength)
    func isNamed(among extensions: String) -> Bool {
      let name: String = file.path.lastComponent.text.lowercased()
      return extensions.split(separator: " ").contains { name.hasSuffix(".\($0)") }
    }
    if let format = PictureFormat(head: head) {
      let isRaw: Bool =
        format == .tiff
        && (isNamed(among: Self.rawExtensions) || RawFile(FileWindow(file)).isInTIFF)
      self = isRaw ? .raw : format
    } else if isNamed(among: Self.videoExtensions) {
      throw .notAVideo
    } else if isNamed(among: "svg svgz"), Self.mayHideSVG(head) {
      self = .svg
    } else if Self.mayBeTGA(head) {
      self = .tga
    } else {
      throw .notAPicture
    }
    guard self == .video || file.byteCount <= Limits.fileByteCount else { throw .fileTooLarge }
  }

  /// What an ISO media file says that it conforms to.
  private static func brands(in head: [UInt8]) -> [String] {
    guard head.dropFirst(4).starts(with: "ftyp".utf8) else { return [] }
    let boxEnd: Int = min(head.count, Int(head[2]) << 8 | Int(head[3]))
    return stride(from: 8, to: boxEnd, by: 4).map {
      String(decoding: head.read(at: $0, count: 4), as: UTF8.self)
    }
  }

  private static func isVideo(_ head: [UInt8]) -> Bool {
    // A transport stream has 188 bytes to a packet. Camcorders put 4 more before each.
    let isStream: Bool = [(0, 188), (4, 192)].contains { first, pitch in
      head.count > first + pitch
        && stride(from: first, to: min(head.count, 5 * pitch), by: pitch).allSatisfy {
          head[$0] == 0x47
        }
    }
    return isStream || head.starts(with: "RIFF".utf8) && head.dropFirst(8).starts(with: "AVI ".utf8)
      || movieBoxes.contains { head.dropFirst(4).starts(with: $0.utf8) }
  }

  /// P1 to P6, and then a number or a comment.
  private static func isPNM(_ head: [UInt8]) -> Bool {
    guard head.count > 3, head[0] == UInt8(ascii: "P"), "123456".utf8.contains(head[1]),
      " \t\r\n#".utf8.contains(head[2]),
      let next = head[2...].first(where: { $0 > UInt8(ascii: " ") })
    else { return false }
    return next.isASCIIDigit || next == UInt8(ascii: "#")
  }

  /// Its few fixed bytes are common, so its first picture must also lie after its directory.
  private static func isIcon(_ head: [UInt8]) -> Bool {
    guard head.starts(with: [0, 0, 1, 0]), head.count >= 22 else { return false }
    return head[4] > 0 && head[5] == 0 && head[21] == 0
      && Int(head[18]) | Int(head[19]) << 8 | Int(head[20]) << 16 >= 6 + 16 * Int(head[4])
  }

  /// A TGA has no signature, only a header that makes sense. So one is listed only by its name.
  package static func mayBeTGA(_ head: [UInt8]) -> Bool {
    guard head.count > 18, [1, 2, 3, 9, 10, 11].contains(head[2]) else { return false }
    let needsPalette: Bool = head[2] & 7 == 1
    return (head[1] == 1 || head[1] == 0 && !needsPalette) && head[12] | head[13] != 0
      && head[14] | head[15] != 0 && [8, 15, 16, 24, 32].contains(head[16]) && head[17] < 0x40
  }

  /// True when the first element is `svg`, so a web page with an icon in it is not a picture.
  private static func isSVG(_ head: [UInt8]) -> Bool {
    var rest: ArraySlice<UInt8> = head.drop { $0 <= UInt8(ascii: " ") || $0 >= 0x80 }
    guard rest.first == UInt8(ascii: "<") else { return false }
    while let start = rest.firstIndex(of: UInt8(ascii: "<")) {
      rest = rest[(start + 1)...]
      if rest.starts(with: "!--".utf8) {
        while !rest.isEmpty, !rest.starts(with: "-->".utf8) { rest = rest.dropFirst() }
      } else if rest.first != UInt8(ascii: "?"), rest.first != UInt8(ascii: "!") {
        return rest.starts(with: "svg".utf8)
      }
    }
    return false
  }

  /// Compression, or a very long preamble, hides the root. Only then does the name count.
  private static func mayHideSVG(_ head: [UInt8]) -> Bool {
    head.starts(with: [0x1F, 0x8B]) || head.starts(with: "<?".utf8)
      || head.starts(with: "<!--".utf8)
  }
}
