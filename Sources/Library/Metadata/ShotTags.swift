import Helpers
import Imaging
import Model
import Posix

/// All that is written about a shot, in its picture and beside it. Each part is read when it is
/// first needed.
final class ShotTags {
  /// In bytes.
  private static let wordsLimit: Int = 4096

  private(set) lazy var embedded: EmbeddedTags = EmbeddedTags(file) { [unowned self] packed in
    ask { (helpers) throws(PictureError) in try helpers.inflate(packed) } ?? []
  }
  private(set) lazy var exif: EXIF? = embedded.exif
  private(set) lazy var movie: MovieTags? = embedded.format == .video ? MovieTags(file) : nil
  /// True once a part has gone unread for want of a helper, which is no fault of the file.
  private(set) var lacksHelper: Bool = false
  let file: OpenFile
  let sidecars: ShotSidecars
  private let name: FilePath
  private let sideFiles: [FilePath]
  /// In the order of `sidecars.files`.
  private(set) lazy var sidecarPackets: [XMP] = sidecars.files.map {
    packet(in: Self.contents(of: $0))
  }
  private(set) lazy var embeddedText: [UInt8] = embedded.xmp
  private(set) lazy var embeddedPacket: XMP = packet(in: embeddedText)
  /// Side files come first: programs write corrections there.
  private lazy var packets: [XMP] = sidecarPackets + [embeddedPacket] + rawTexts.map(packet)
  /// Lightroom writes into a DNG itself.
  private(set) lazy var rawTexts: [[UInt8]] = sidecars.raws.compactMap {
    try? EmbeddedTags(OpenFile($0)).xmp
  }
  private lazy var iptc: [IPTC.Text] = embedded.iptcTexts
  private lazy var takeout: [JSONValue] = sideFiles.filter { $0.hasExtension("json") }
    .sorted { hasWholeName($0) && !hasWholeName($1) }.map(Self.contents).compactMap {
      try? JSONValue(parsing: Array(String(guessingEncodingOf: $0).utf8))
    }

  /// `raws` are the raw files of its shot, and `name` is for a copy that has another.
  init(of file: OpenFile, sideFiles: [FilePath], raws: [FilePath] = [], name: FilePath? = nil) {
    sidecars = ShotSidecars(of: file.path, raws: raws, among: sideFiles)
    self.file = file
    self.name = name ?? file.path.lastComponent
    self.sideFiles = sideFiles
  }

  var taken: ShotDate? {
    exif.flatMap(ShotDate.init) ?? videoDate ?? packets.lazy.compactMap(\.date).first
      ?? takeout.lazy.compactMap(Self.date(inTakeout:)).first ?? NameDate.find(in: name)
  }

  /// Each once.
  var keywords: [String] {
    let paths: [String] = texts(.lightroomKeywords, .digiKamKeywords)
    let windows: [Substring] = (exif?.caption(.windowsKeywords) ?? "").split(separator: ";")
    let all: [String] =
      texts(.keywords) + texts(.keyword) + windows.map(String.init)
      + paths.compactMap { $0.split { $0 == "|" || $0 == "/" }.last.map(String.init) }
    var seen: Set<String> = [""]
    return all.map(\.withPlainSpaces).filter { seen.insert($0.lowercased()).inserted }
  }

  /// The best first.
  var titles: [String] {
    texts(XMP.Property.title) + texts(IPTC.Dataset.title) + [exif?.caption(.windowsTitle) ?? ""]
      + texts(XMP.Property.headline) + texts(IPTC.Dataset.headline)
  }

  var captions: [String] {
    texts(XMP.Property.caption) + texts(IPTC.Dataset.caption)
      + takeout.compactMap { $0["description"]?.string }
      + [.windowsComment, .description].compactMap { exif?.caption($0) }
  }

  var camera: String? {
    PictureDetails.cameraText(
      make: exif?.text(.make) ?? movie?.text(.make) ?? texts(.make).first,
      model: exif?.text(.model) ?? movie?.text(.model) ?? texts(.model).first)
  }

  var lens: String? { exif?.text(.lensModel) ?? texts(.lensModel, .lens).first }

  /// One to a line, and each once. The short kinds come first, so a long caption crowds out none.
  var words: String {
    let kinds: [[String]] = [
      [camera, lens].compactMap { $0 }, keywords, titles,
      texts(.lightroomKeywords, .digiKamKeywords), captions,
    ]
    var lines: [[UInt8]] = []
    var length = 0
    for text in kinds.joined() where length < Self.wordsLimit {
      let line = Array(text.withPlainSpaces.utf8)
      guard !line.isEmpty, !lines.contains(line) else { continue }
      lines.append(line)
      length += line.count + 1
    }
    let all = Array(lines.joined(separator: "\n".utf8))
    var end: Int = min(all.count, Self.wordsLimit)
    while end < all.count, UTF8.isContinuation(all[end]) { end -= 1 }
    return String(decoding: all[..<end], as: UTF8.self)
  }

  /// Whether it is a motion photo.
  var holdsClip: Bool { embedded.clip { _ in embeddedPacket } != nil }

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

  private func texts(_ properties: XMP.Property...) -> [String] {
    packets.flatMap { $0.texts(properties) }
  }

  private func texts(_ dataset: IPTC.Dataset) -> [String] {
    iptc.filter { $0.dataset == dataset }.map { String(guessingEncodingOf: $0.bytes) }
  }

  func packet(in text: [UInt8]) -> XMP {
    ask { (helpers) throws(PictureError) in try helpers.readXMP(text) } ?? XMP(records: [])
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

  /// Such a file comes before one that a raw file may share.
  private func hasWholeName(_ file: FilePath) -> Bool {
    file.lastComponent.bytes.starts(with: name.bytes) { $0.asciiLowercased == $1.asciiLowercased }
  }

  static func contents(of sideFile: FilePath) -> [UInt8] {
    sideFile.contents(upTo: SidecarEdit.byteLimit)
  }
}

extension String {
  /// With one space for each run of blanks and control characters, and none at the ends.
  var withPlainSpaces: String {
    String(
      decoding: utf8.split { $0 <= UInt8(ascii: " ") }.map(Array.init).joined(separator: " ".utf8)
        .map { $0 }, as: UTF8.self)
  }
}

extension XMP {
  /// The first that is set, of the dates that say when the picture was made.
  fileprivate var date: ShotDate? {
    texts([.taken, .dateCreated, .createDate, .digitized]).lazy.compactMap(ShotDate.init(text:))
      .first
  }
}
