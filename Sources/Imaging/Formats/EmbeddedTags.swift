import Posix

/// Finds the EXIF, XMP and IPTC data in a file of any format.
package struct EmbeddedTags {
  package static let byteLimit: Int = FileParts.byteLimit
  private static let xmpInTIFF: Int = 700
  private static let iptcInTIFF: Int = 33723

  package let format: PictureFormat?
  let file: FileWindow
  private let inflate: ([UInt8]) -> [UInt8]
  var parts: FileParts { FileParts(file: file) }
  private var pngText: PNGText { PNGText(parts: parts, inflate: inflate) }

  /// Without `inflate`, what a PNG has compressed is left out.
  package init(_ source: some ByteSource, inflate: @escaping ([UInt8]) -> [UInt8] = { _ in [] }) {
    self.inflate = inflate
    file = FileWindow(source)
    let stated = PictureFormat(head: file.read(at: 0, count: 256))
    format = stated == .tiff && RawFile(file).isInTIFF ? .raw : stated
  }

  package var exif: EXIF? {
    if format == .raw { return RawFile(file).exif }
    if let start = exifStart { return EXIF(in: file, at: start) }
    guard format == .png, let block = pngText.rawProfile(named: ["exif", "APP1"])
    else { return nil }
    return EXIF(in: FileWindow(block), at: 0)
  }

  /// The XML text, or nothing.
  package var xmp: [UInt8] {
    switch format {
    case .jpeg: read(parts.segment(marker: 0xFFE1, label: "http://ns.adobe.com/xap/1.0/\0"))
    case .tiff, .raw: read(tiffField(Self.xmpInTIFF, valueLength: 1))
    case .png:
      pngText.text(under: ["XML:com.adobe.xmp"])
        ?? pngText.rawProfile(named: ["xmp"]) ?? []
    case .webp: read(parts.webPChunk("XMP "))
    case .heif, .avif:
      read(
        HEIFItems(file)?.item {
          $0.starts(with: "mime".utf8)
            && $0.split(separator: 0).contains { $0.elementsEqual("application/rdf+xml".utf8) }
        })
    case .jpegXL: read(parts.box("xml "))
    case .gif, .bmp, .svg, .pnm, .tga, .ico, .qoi, .video, nil: []
    }
  }

  package var iptcTexts: [IPTC.Text] {
    switch format {
    case .jpeg:
      IPTC.texts(inResources: read(parts.segment(marker: 0xFFED, label: "Photoshop 3.0\0")))
    // Photoshop declares the bytes as longs. With other writers, what follows them is passed over.
    case .tiff: IPTC.texts(in: read(tiffField(Self.iptcInTIFF, valueLength: 4))[...])
    default: []
    }
  }

  /// The offset of EXIF data that is stored as it is.
  var exifStart: Int? {
    switch format {
    case .jpeg: parts.segment(marker: 0xFFE1, label: "Exif\0").map { $0.lowerBound + 1 }
    case .tiff: 0
    case .png: parts.pngChunk { file.holds("eXIf", at: $0) }?.lowerBound
    case .webp: parts.webPChunk("EXIF")?.lowerBound
    case .heif, .avif: afterOffsetField(HEIFItems(file)?.item { $0.starts(with: "Exif".utf8) })
    case .jpegXL: afterOffsetField(parts.box("Exif"))
    case .gif, .bmp, .svg, .pnm, .tga, .ico, .qoi, .raw, .video, nil: nil
    }
  }

  private func afterOffsetField(_ block: Range<Int>?) -> Int? {
    guard let start = block?.lowerBound else { return nil }
    return file.number(at: start, length: 4).map { start + 4 + $0 }
  }

  private func tiffField(_ tag: Int, valueLength: Int) -> Range<Int>? {
    TIFFDirectories(file).flatMap {
      $0.values(of: $0.fields(in: $0.firstDirectory)[tag], each: valueLength)
    }
  }

  private func read(_ range: Range<Int>?) -> [UInt8] {
    range.map { file.read(at: $0.lowerBound, count: min($0.count, FileParts.byteLimit)) } ?? []
  }
}
