import Imaging
import Model
import Posix
import Web

extension PictureDetails {
  /// Reads the file, which for a remote picture is its `savedCopy`.
  init(of asset: Asset, savedCopy: DownloadedFile? = nil) {
    self.init(of: asset.primary, name: asset.name)
    (caption, companions) = (asset.text, asset.companions.map(\.location.name))
    if case .remote(let address) = asset.primary { folder = address }
    let path: FilePath? = asset.primary.path
    folder = path?.parent.text ?? folder
    let stamp: FileStamp? = path?.status.map(FileStamp.init) ?? asset.listedStamp
    fileSize =
      (stamp?.byteCount ?? savedCopy?.record.totalByteCount ?? savedCopy?.path.status?.st_size)?
      .byteCountText
    let tags: ShotTags? = (path ?? savedCopy?.path).flatMap { try? OpenFile($0) }.map {
      ShotTags(
        of: $0, sideFiles: path.map(Self.sideFiles) ?? [],
        name: path == nil ? FilePath(asset.primary.name) : nil)
    }
    let named: ShotDate? =
      asset.listedStamp == nil ? nil : NameDate.find(in: FilePath(asset.primary.name))
    if let given = asset.date, path == nil || tags?.taken == nil {
      (time, dateKind) = (
        LocalTime(text: given.utf8).flatMap { $0.isOnCalendar ? $0 : nil }, .given
      )
      date = time?.dayText ?? given
    } else if let taken = (tags?.taken ?? named)?.local {
      (time, dateKind, date) = (taken, .taken, taken.takenText)
    } else {
      time = stamp.flatMap(LocalTime.init)
      date = time?.minuteText
    }
    if let count = tags?.embedded.pageCount, count > 1 { pages = "First of \(count)" }
    guard let tags else { return }
    func best(_ texts: [String]) -> String? { texts.map(\.withPlainSpaces).first { !$0.isEmpty } }
    (title, caption, keywords) = (best(tags.titles), caption ?? best(tags.captions), tags.keywords)
    (camera, lens) = (tags.camera, tags.lens)
    exposure = tags.exif.flatMap(Self.exposureText)
    position = (tags.exif?.position ?? tags.movie?.text(.position).flatMap(Self.position)).flatMap(
      Self.positionText)
  }

  private static func position(inISO6709 text: String) -> (latitude: Double, longitude: Double)? {
    let signs: [Double] = text.compactMap { $0 == "+" ? 1 : $0 == "-" ? -1 : nil }
    let numbers: [Double] = zip(signs, text.split(whereSeparator: "+-/".contains)).map {
      $0 * (Double($1) ?? .nan)
    }
    return numbers.count >= 2 ? (numbers[0], numbers[1]) : nil
  }

  /// To about a metre. A camera that had no fix writes zeros.
  static func positionText(latitude: Double, longitude: Double) -> String? {
    guard abs(latitude) <= 90, abs(longitude) <= 180, latitude != 0 || longitude != 0 else {
      return nil
    }
    func text(_ angle: Double) -> String {
      let (whole, part) = Int((abs(angle) * 1e5).rounded()).quotientAndRemainder(
        dividingBy: 100_000)
      return "\(whole).\(String(part + 100_000).dropFirst())°"
    }
    return
      "\(text(latitude)) \(latitude < 0 ? "S" : "N"), \(text(longitude)) \(longitude < 0 ? "W" : "E")"
  }

  /// As they are on the disk now.
  private static func sideFiles(of picture: FilePath) -> [FilePath] {
    let beginning: ArraySlice<UInt8> = picture.lastComponent.bytes.prefix(1)
    let files: [FilePath] = picture.parent.files {
      $0.starts(with: beginning) && FileNameHint(name: $0).isCompanion
    }
    return CompanionIndex(files).sideFiles(of: picture)
  }

  /// Many models repeat the maker's name, and many makers add "CORPORATION" to theirs.
  static func cameraText(make: String?, model: String?) -> String? {
    guard let make, let model else { return model ?? make }
    let words: [Substring] = make.split(separator: " ")
    let modelWords: [Substring] = model.lowercased().split(separator: " ")
    if words.contains(where: { $0.lowercased()[...] == modelWords.first }) { return model }
    let legal: [String] = ["corporation", "corp.", "imaging", "optical", "company", "co.,", "inc."]
    return (words.prefix { !legal.contains($0.lowercased()) } + [model[...]]).joined(separator: " ")
  }

  static func shutterText(seconds: Double) -> String {
    let parts: Double = 1 / seconds
    let isUnitFraction: Bool = parts > 3.5 || (parts > 1.5 && abs(parts - parts.rounded()) < 0.05)
    return isUnitFraction ? "1/\(Int(parts.rounded())) s" : "\(seconds.tenthsText) s"
  }

  static func exposureText(_ exif: EXIF) -> String? {
    let parts: [String] = [
      exif.number(.exposureTime).map(shutterText),
      exif.number(.fNumber).map { "f/\($0.tenthsText)" },
      exif.number(.sensitivity).map { "ISO \(Int($0))" },
      exif.number(.focalLength).map { "\($0.tenthsText) mm" },
    ].compactMap { $0 }
    return parts.isEmpty ? nil : parts.joined(separator: " · ")
  }

}
