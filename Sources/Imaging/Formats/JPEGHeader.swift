import Posix

/// What a JPEG says before its pixels begin. Only the segments that matter are read.
package struct JPEGHeader {
  private enum Marker {
    static let jfif: UInt8 = 0xE0
    static let adobe: UInt8 = 0xEE
    static let exif: UInt8 = 0xE1
    static let profileOrMultiPicture: UInt8 = 0xE2
    static let startOfScan: UInt8 = 0xDA
    static let endOfImage: UInt8 = 0xD9
    static let frames: [UInt8] = [0xC0, 0xC1, 0xC2, 0xC3, 0xC5, 0xC6, 0xC7, 0xC9, 0xCA, 0xCB]
    static let progressiveFrames: [UInt8] = [0xC2, 0xCA]
  }

  private enum Tag {
    static let thumbnailOffset: Int = 0x0201
    static let thumbnailLength: Int = 0x0202
    static let pictureList: Int = 0xB002
  }

  /// Segments and stray bytes to pass before concluding that no scan is coming.
  private static let stepLimit: Int = 70_000
  /// The multi-picture types of screen-sized copies, as opposed to depth and gain maps.
  private static let largePreviewTypes: ClosedRange<Int> = 0x01_0001...0x01_0005

  /// As stored, before orientation.
  package private(set) var size: PixelSize = PixelSize(width: 0, height: 0)
  package private(set) var componentCount: Int = 0
  /// True when the decoder must hold every coefficient, because they come in several scans.
  package private(set) var isBuffered: Bool = false
  package private(set) var orientation: Orientation = .upright
  /// Where the EXIF thumbnail lies in the file.
  package private(set) var thumbnail: Range<Int>?
  /// Where the screen-sized copy lies, which many cameras put after the picture.
  package private(set) var largePreview: Range<Int>?
  /// True for the marks that programs leave on saving, and cameras seldom do.
  package private(set) var looksResaved: Bool = false
  /// What EXIF says. A profile counts for more.
  package private(set) var isAdobeRGB: Bool = false
  private var profileChunks: [UInt8: [UInt8]] = [:]
  private var hasEXIF: Bool = false

  package var info: PictureInfo { PictureInfo(size: orientation.turn(size)) }

  package var profile: [UInt8] {
    profileChunks.sorted { $0.key < $1.key }.reduce(into: []) { $0 += $1.value }
  }

  package init(_ source: some ByteSource) throws(PictureError) {
    guard source.read(at: 0, count: 2) == [0xFF, 0xD8] else { throw .damaged }
    var offset = 2
    for _ in 0..<Self.stepLimit {
      let lead: [UInt8] = source.read(at: offset, count: 5)
      guard lead.count == 5 else { throw .incomplete }
      let marker: UInt8 = lead[1]
      // Padding, stray bytes and markers without a length are passed over, as decoders do.
      guard lead[0] == 0xFF, marker > 0x01, marker != 0xFF, !(0xD0...0xD8).contains(marker) else {
        offset += 1
        continue
      }
      if marker == Marker.endOfImage { break }
      if marker == Marker.startOfScan {
        if Int(lead[4]) < componentCount { isBuffered = true }
        try Limits.check(size, isStreamed: !isBuffered)
        return
      }
      let length: Int = max(0, (Int(lead[2]) << 8 | Int(lead[3])) - 2)
      read(marker, from: source, at: offset + 4, length: length)
      offset += 4 + length
    }
    throw .damaged
  }

  private mutating func read(
    _ marker: UInt8, from source: some ByteSource, at start: Int, length: Int
  ) {
    func body(after label: String) -> [UInt8]? {
      let count: Int = label.utf8.count
      guard source.read(at: start, count: count).elementsEqual(label.utf8) else { return nil }
      return source.read(at: start + count, count: length - count)
    }
    if marker == Marker.jfif || marker == Marker.adobe { looksResaved = true }
    if Marker.frames.contains(marker) {
      let frame: [Int] = source.read(at: start, count: 6).map(Int.init)
      guard frame.count == 6, componentCount == 0 else { return }
      size = PixelSize(width: frame[3] << 8 | frame[4], height: frame[1] << 8 | frame[2])
      componentCount = frame[5]
      isBuffered = Marker.progressiveFrames.contains(marker)
    } else if marker == Marker.exif, !hasEXIF, let exif = body(after: "Exif\0\0") {
      hasEXIF = true
      readEXIF(exif, at: start + 6)
    } else if marker == Marker.profileOrMultiPicture {
      if let chunk = body(after: "ICC_PROFILE\0"), chunk.count > 2 {
        profileChunks[chunk[0]] = Array(chunk.dropFirst(2))
      } else if let index = body(after: "MPF\0") {
        readPictureList(index, at: start + 4)
      }
    }
  }

  private mutating func readEXIF(_ bytes: [UInt8], at base: Int) {
    orientation = Orientation(exifBlock: bytes)
    isAdobeRGB = EXIF(in: FileWindow(bytes), at: 0)?.isAdobeRGB ?? false
    guard let tiff = TIFFDirectories(FileWindow(bytes)) else { return }
    let fields: [Int: TIFFDirectories.Field] = tiff.fields(
      in: tiff.firstDirectory.flatMap(tiff.directory(after:)))
    guard let offset = tiff.integer(fields[Tag.thumbnailOffset]),
      let length = tiff.integer(fields[Tag.thumbnailLength])
    else { return }
    thumbnail = (base + offset)..<(base + offset + length)
  }

  private mutating func readPictureList(_ bytes: [UInt8], at base: Int) {
    guard let tiff = TIFFDirectories(FileWindow(bytes)),
      let list = tiff.values(of: tiff.fields(in: tiff.firstDirectory)[Tag.pictureList], each: 1)
    else { return }
    for entry in stride(from: list.lowerBound, to: list.upperBound, by: 16) {
      guard let attributes = tiff.number(at: entry, length: 4),
        let length = tiff.number(at: entry + 4, length: 4),
        let offset = tiff.number(at: entry + 8, length: 4)
      else { return }
      if Self.largePreviewTypes.contains(attributes & 0xFF_FFFF) {
        largePreview = (base + offset)..<(base + offset + length)
        return
      }
    }
  }
}
