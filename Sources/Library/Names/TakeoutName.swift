import Posix

/// How Google Takeout names the JSON file that describes a picture.
enum TakeoutName {
  /// What comes between a picture's name and `.json`.
  static let label: [UInt8] = Array("supplemental-metadata".utf8)
  /// All that comes before `.json` is cut to this many characters.
  private static let length: Int = 46
  /// What follows a hyphen in the name of an edited copy, in the account's language.
  private static let editLabels: [String] = [
    "edited", "effects", "smile", "mix", "bearbeitet", "bewerkt", "edytowane", "modificato",
    "modifié", "editado", "editada", "ha editado", "editat", "redigert", "redigeret", "redigerad",
    "muokattu", "upraveno", "szerkesztve", "измененный", "編集済み", "수정됨", "已修改",
  ]

  /// A long name as it is cut.
  static func cut(_ picture: FilePath) -> FilePath? {
    guard picture.bytes.count > length else { return nil }
    let name: String.UnicodeScalarView = picture.lastComponent.text.unicodeScalars
    return name.count > length ? picture.parent.appending(String(name.prefix(length))) : nil
  }

  /// Other names under which a picture may be described. An edited copy has only its original's
  /// file, and the `(1)` of a second picture with a long name comes after the cut.
  static func standIns(for picture: FilePath) -> [FilePath] {
    let name: [UInt8] = picture.lastComponent.bytes
    guard name.contains(UInt8(ascii: "-")) || name.count > length else { return [] }
    var stem: String = picture.lastComponent.stem.text
    let ending = String(decoding: name.dropFirst(stem.utf8.count), as: UTF8.self)
    var copyNumber: String = takeCopyNumber(from: &stem)
    let isEdit: Bool = takeEditLabel(from: &stem)
    if copyNumber.isEmpty { copyNumber = takeCopyNumber(from: &stem) }
    let whole: [String] = isEdit ? [stem + copyNumber + ending, stem + copyNumber] : []
    let short: FilePath? = cut(picture.parent.appending(stem + ending))
    return whole.map(picture.parent.appending)
      + (short.map { [FilePath(bytes: $0.bytes + copyNumber.utf8)] } ?? [])
  }

  private static func takeCopyNumber(from stem: inout String) -> String {
    guard stem.last == ")", let open = stem.lastIndex(of: "("),
      Int(stem[open...].dropFirst().dropLast()) != nil
    else { return "" }
    defer { stem.removeSubrange(open...) }
    return String(stem[open...])
  }

  /// The label too may be cut short.
  private static func takeEditLabel(from stem: inout String) -> Bool {
    guard let hyphen = stem.lastIndex(of: "-") else { return false }
    let word: String = stem[hyphen...].dropFirst().lowercased()
    let isCut: Bool = stem.unicodeScalars.count >= length
    guard editLabels.contains(where: { isCut ? $0.hasPrefix(word) : $0 == word }) else {
      return false
    }
    stem.removeSubrange(hyphen...)
    return true
  }
}
