import Posix

/// What can be told of a camera's raw file without a decoder.
struct RawFile {
  private enum Tag {
    static let photometric: Int = 262
    static let subdirectories: Int = 330
    static let dngVersion: Int = 50706
    static let dngPrivateData: Int = 50740
  }

  /// The photometric values of a colour filter array, and of linear raw data.
  private static let sensorKinds: [Int] = [32803, 34892]
  private static let subdirectoryLimit: Int = 8
  /// Where a RAF says that its JPEG begins.
  private static let fujiPreviewField: Int = 84

  private let file: FileWindow

  init(_ file: FileWindow) { self.file = file }

  /// Of a file that begins as a TIFF does: whether it holds a sensor's data.
  var isInTIFF: Bool {
    guard let tiff = TIFFDirectories(file) else { return false }
    let first: [Int: TIFFDirectories.Field] = tiff.fields(in: tiff.firstDirectory)
    if file.holds("CR", at: 8) || first[Tag.dngVersion] ?? first[Tag.dngPrivateData] != nil {
      return true
    }
    let places: Range<Int> = tiff.values(of: first[Tag.subdirectories], each: 4) ?? 0..<0
    let inner: [[Int: TIFFDirectories.Field]] =
      stride(from: places.lowerBound, to: places.upperBound, by: 4).prefix(Self.subdirectoryLimit)
      .map { tiff.fields(in: tiff.number(at: $0, length: 4)) }
    return ([first] + inner).contains {
      tiff.integer($0[Tag.photometric]).map(Self.sensorKinds.contains) == true
    }
  }

  var exif: EXIF? {
    if file.holds("FUJIFILM", at: 0) {
      guard let start = file.number(at: Self.fujiPreviewField, length: 4) else { return nil }
      return EmbeddedTags(file.read(at: start, count: 1 << 17)).exifInJPEG
    }
    guard file.holds("ftyp", at: 4) else { return EXIF(in: file, at: 0) }
    // A CR3 keeps the main directory and the photo's as two TIFFs, in a box of Canon's own.
    let parts = FileParts(file: file)
    guard let movie = parts.box("moov"), let own = parts.box("uuid", in: movie)?.dropFirst(16),
      let main = parts.box("CMT1", in: own)
    else { return nil }
    return EXIF(in: file, at: main.lowerBound, photoAt: parts.box("CMT2", in: own)?.lowerBound)
  }
}

extension EmbeddedTags {
  fileprivate var exifInJPEG: EXIF? { format == .jpeg ? exif : nil }
}
