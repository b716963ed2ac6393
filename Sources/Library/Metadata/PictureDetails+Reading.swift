import Imaging
import Model
import Posix

extension PictureDetails {
  /// Reads the file.
  init(of asset: Asset) {
    self.init(of: asset.primary, name: asset.name)
    date = asset.date.map { LocalTime(text: $0.utf8)?.dayText ?? $0 }
    if case .remote(let address) = asset.primary { folder = address }
    guard let path = asset.primary.path else { return }
    folder = path.parent.text
    fileSize = path.status?.st_size.byteCountText
    let file: OpenFile? = try? OpenFile(path)
    let tags: ShotTags? = file.map { ShotTags(of: $0, sideFiles: Self.sideFiles(of: path)) }
    let taken: LocalTime? = tags?.taken?.local
    isDateTaken = taken != nil
    // A date that came with no time is at midnight exactly.
    date =
      taken.map { $0.isMidnight ? $0.dayText : $0.minuteText } ?? date
      ?? path.status.flatMap { LocalTime(FileStamp($0)) }?.minuteText
    if let count = tags?.embedded.pageCount, count > 1 { pages = "First of \(count)" }
    camera = tags?.movie.flatMap { Self.cameraText(make: $0.text(.make), model: $0.text(.model)) }
    guard let exif = tags?.exif else { return }
    camera = Self.cameraText(make: exif.text(.make), model: exif.text(.model))
    lens = exif.text(.lensModel)
    exposure = Self.exposureText(exif)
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
