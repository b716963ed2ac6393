import Helpers
import Imaging
import Model
import Posix

/// All that is written about a shot, in its picture and beside it. Each part is read when it is
/// first needed.
final class ShotTags {
  /// The most of a side file that is read, and the most words that are kept, in bytes.
  private static let sideFileLimit: Int = 1 << 20
  private static let wordsLimit: Int = 1024

  private(set) lazy var embedded: EmbeddedTags = EmbeddedTags(file) { [unowned self] packed in
    ask { (helpers) throws(PictureError) in try helpers.inflate(packed) } ?? []
  }
  private(set) lazy var exif: EXIF? = embedded.exif
  private(set) lazy var movie: MovieTags? = embedded.format == .video ? MovieTags(file) : nil
  /// True once a part has gone unread for want of a helper, which is no fault of the file.
  private(set) var lacksHelper: Bool = false
  private let file: OpenFile
  private let name: FilePath
  private let sideFiles: [FilePath]
  /// Side files come first: programs write corrections there.
  private lazy var packets: [XMP] = (contents(ofSideFiles: "xmp") + [embedded.xmp]).compactMap {
    packet in ask { (helpers) throws(PictureError) in try helpers.readXMP(packet) }
  }
  private lazy var takeout: [JSONValue] = contents(ofSideFiles: "json").compactMap {
    try? JSONValue(parsing: Array(String(guessingEncodingOf: $0).utf8))
  }

  init(of file: OpenFile, sideFiles: [FilePath]) {
    self.file = file
    name = file.path.lastComponent
    self.sideFiles = sideFiles
  }

  var taken: ShotDate? {
    exif.flatMap(ShotDate.init) ?? videoDate ?? packets.lazy.compactMap(\.date).first
      ?? takeout.lazy.compactMap(Self.date(inTakeout:)).first ?? NameDate.find(in: name)
  }

  /// One to a line, and each once. The short kinds come first, so a long caption crowds out none.
  var words: String {
    func inXMP(_ properties: XMP.Property...) -> [String] {
      packets.flatMap { $0.texts(properties) }
    }
    let camera: String? = PictureDetails.cameraText(
      make: exif?.text(.make) ?? movie?.text(.make) ?? inXMP(.make).first,
      model: exif?.text(.model) ?? movie?.text(.model) ?? inXMP(.model).first)
    let kinds: [[String]] = [
      [camera, exif?.text(.lensModel) ?? inXMP(.lensModel, .lens).first].compactMap { $0 },
      inXMP(.keywords, .title, .headline, .lightroomKeywords, .digiKamKeywords),
      embedded.iptcTexts.map(String.init(guessingEncodingOf:)), inXMP(.caption),
      exif?.captions ?? [], takeout.compactMap { $0["description"]?.string },
    ]
    var lines: [[UInt8]] = []
    var length = 0
    for text in kinds.joined() where length < Self.wordsLimit {
      let line = Array(
        text.utf8.prefix(Self.wordsLimit).split { $0 <= UInt8(ascii: " ") }
          .map(Array.init).joined(separator: " ".utf8))
      guard !line.isEmpty, !lines.contains(line) else { continue }
      lines.append(line)
      length += line.count + 1
    }
    let all = Array(lines.joined(separator: "\n".utf8))
    var end: Int = min(all.count, Self.wordsLimit)
    while end < all.count, UTF8.isContinuation(all[end]) { end -= 1 }
    return String(decoding: all[..<end], as: UTF8.self)
  }

  /// Nil unless the file is a JPEG with a thumbnail that matches the picture.
  var miniature: Miniature? {
    ask { (helpers) throws(PictureError) in try helpers.miniature(embeddedIn: file) } ?? nil
  }

  /// Apple's, which has the local time, or else the container's. Only MP4 and QuickTime are read here.
  private var videoDate: ShotDate? {
    guard embedded.format == .video else { return nil }
    guard let movie else {
      return ask { (helpers) throws(PictureError) in try helpers.date(ofVideo: file) }?.flatMap(
        ShotDate.init(containerText:))
    }
    return movie.text(.creationDate).flatMap(ShotDate.init(containerText:))
      ?? movie.creationTime.flatMap { ShotDate(secondsSince1970: $0) }
  }

  private func ask<Value>(_ question: (HelperSupply) throws(PictureError) -> Value) -> Value? {
    do {
      return try question(.shared)
    } catch {
      if !error.isFaultOfFile { lacksHelper = true }
      return nil
    }
  }

  /// `creationTime` is left alone: it tells when the picture was uploaded.
  private static func date(inTakeout root: JSONValue) -> ShotDate? {
    guard let stamp = root["photoTakenTime"]?["timestamp"],
      let seconds = stamp.string.flatMap({ Int($0) })
        ?? stamp.number.flatMap({ Int(exactly: $0.rounded(.down)) }), seconds.magnitude > 1
    else { return nil }
    return ShotDate(secondsSince1970: seconds)
  }

  /// A file that has the picture's whole name comes before one that a raw file may share.
  private func contents(ofSideFiles ending: String) -> [[UInt8]] {
    func hasWholeName(_ file: FilePath) -> Bool {
      file.lastComponent.bytes.starts(with: name.bytes) { $0.asciiLowercased == $1.asciiLowercased }
    }
    let files: [FilePath] = sideFiles.filter { $0.hasExtension(ending) }
    return (files.filter(hasWholeName) + files.filter { !hasWholeName($0) }).compactMap {
      (try? OpenFile($0))?.read(at: 0, count: Self.sideFileLimit)
    }
  }
}

extension XMP {
  /// The first that is set, of the dates that say when the picture was made.
  fileprivate var date: ShotDate? {
    texts([.taken, .dateCreated, .createDate, .digitized]).lazy.compactMap(ShotDate.init(text:))
      .first
  }
}
