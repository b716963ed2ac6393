import Posix

/// The kinds of file that open. The first bytes decide, never the name.
package enum PictureFormat: Sendable {
  case jpeg, png, gif, webp, tiff, bmp, heif, avif, jpegXL, svg

  /// Bytes to read for `init(head:)`: room for the comments that may come before an SVG's root.
  package static let headLength: Int = 4096

  private static let signatures: [(prefix: [UInt8], format: PictureFormat)] = [
    ([0xFF, 0xD8, 0xFF], .jpeg), ([0x89, 0x50, 0x4E, 0x47], .png), (Array("GIF8".utf8), .gif),
    (Array("II*\0".utf8), .tiff), (Array("MM\0*".utf8), .tiff), (Array("II+\0".utf8), .tiff),
    (Array("MM\0+".utf8), .tiff), ([0xFF, 0x0A], .jpegXL), (Array("\0\0\0\u{C}JXL ".utf8), .jpegXL),
  ]
  private static let avifBrands: [String] = ["avif", "avis"]
  private static let heifBrands: [String] = [
    "heic", "heix", "heim", "heis", "hevc", "hevx", "mif1", "msf1",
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
    if let format = PictureFormat(head: head) {
      self = format
    } else if Self.mayHideSVG(head, name: file.path.lastComponent.text.lowercased()) {
      self = .svg
    } else {
      throw .notAPicture
    }
    guard file.byteCount <= Limits.fileByteCount else { throw .fileTooLarge }
  }

  /// What an ISO media file says that it conforms to.
  private static func brands(in head: [UInt8]) -> [String] {
    guard head.dropFirst(4).starts(with: "ftyp".utf8) else { return [] }
    let boxEnd: Int = min(head.count, Int(head[2]) << 8 | Int(head[3]))
    return stride(from: 8, to: boxEnd, by: 4).map {
      String(decoding: head.read(at: $0, count: 4), as: UTF8.self)
    }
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
  private static func mayHideSVG(_ head: [UInt8], name: String) -> Bool {
    (name.hasSuffix(".svg") || name.hasSuffix(".svgz"))
      && (head.starts(with: [0x1F, 0x8B]) || head.starts(with: "<?".utf8)
        || head.starts(with: "<!--".utf8))
  }
}
