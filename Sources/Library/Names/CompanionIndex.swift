import Model
import Posix

/// Finds the other files of a shot, from their names and from which clips are whose.
///
/// Each is filed under the name by which it refers to its picture: `DSC_1` for `DSC_1.NEF` and
/// `DSC_1.xmp`, and `DSC_1.jpg` for `DSC_1.JPG.xmp`.
struct CompanionIndex: Equatable, Sendable {
  private static let dot: UInt8 = UInt8(ascii: ".")

  typealias Part = (path: FilePath, role: Asset.Companion.Role)

  private var files: [FilePath: [FilePath]] = [:]
  /// How many of them aren't sidecars, and how many are videos.
  private(set) var mediaCount: Int = 0
  private(set) var videoCount: Int = 0

  /// Paths of other kinds of file are passed over.
  init(_ paths: some Sequence<FilePath> = []) {
    for path in paths { set(path, exists: true) }
  }

  var isEmpty: Bool { files.isEmpty }
  var all: some Sequence<FilePath> { files.values.joined() }

  /// Whether a file of this name can be part of another's shot.
  static func takes(_ path: FilePath) -> Bool {
    let hint = FileNameHint(path)
    return hint.isCompanion || (hint == .picture && AppleName(path)?.isEdit == false)
  }

  /// Returns whether that changed anything.
  @discardableResult mutating func set(_ path: FilePath, exists: Bool) -> Bool {
    guard Self.takes(path) else { return false }
    let owner: FilePath = Self.ownerName(in: path)
    var list: [FilePath] = files[owner] ?? []
    guard list.contains(path) != exists else { return false }
    if FileNameHint(path) != .sidecar { mediaCount += exists ? 1 : -1 }
    if FileNameHint(path) == .video { videoCount += exists ? 1 : -1 }
    if exists { list.append(path) } else { list.removeAll { $0 == path } }
    files[owner] = list.isEmpty ? nil : list.sorted { $0.bytes.lexicographicallyPrecedes($1.bytes) }
    return true
  }

  /// Raw files first, and sidecars last. A raw file or a video can stand for a shot, and other
  /// companions own nothing.
  func parts(of shot: FilePath, links: ShotLinks) -> [Part] {
    let hint = FileNameHint(shot)
    guard !isEmpty, hint.isShown || hint == .unknown else { return [] }
    var found: [Part] = []
    func add(_ paths: [FilePath], as role: Asset.Companion.Role) {
      for path in paths where path != shot && !found.contains(where: { $0.path == path }) {
        found.append((path, role))
      }
    }
    add(raws(of: shot), as: .raw)
    add(links.clip(of: shot).map { [$0] } ?? [], as: .motion)
    var adjustments: [FilePath] = []
    if let apple = AppleName(shot), apple.isEdit, hint != .raw {
      let named: [FilePath] =
        hint == .video
        ? filed(under: apple.original, .video).filter { links.stills(of: $0)?.isEmpty != false }
        : filed(under: apple.original, .picture) + filed(under: apple.original, .raw)
      let originals: [FilePath] = named.filter { !links.isStranger($0) }
      if !originals.isEmpty { adjustments = filed(under: apple.originalAdjustments, .sidecar) }
      add(originals, as: .original)
      add(originals.compactMap(links.clip), as: .originalMotion)
    }
    for owner in [shot] + found.map(\.path) { add(sidecars(of: owner), as: .sidecar) }
    add(adjustments, as: .sidecar)
    return found
  }

  func raws(of shot: FilePath) -> [FilePath] {
    mediaCount == 0 || FileNameHint(shot) == .video
      ? [] : filed(under: shot.stem, .raw).filter { $0 != shot }
  }

  func companions(of shot: FilePath, links: ShotLinks = ShotLinks()) -> [FilePath] {
    parts(of: shot, links: links).map(\.path)
  }

  /// The pictures, raw files and videos whose names are near enough to be of one shot with it.
  func relatives(of path: FilePath) -> [FilePath] {
    let own = FilePath(bytes: Array(AppleName.sharedStem(of: path)))
    let stems: [FilePath] = AppleName(stem: own.bytes[...]).map { [$0.original, $0.edit] } ?? [own]
    return (stems + stems.map(AppleName.withClipEnding)).flatMap { files[Self.folded($0)] ?? [] }
      .filter { FileNameHint($0) != .sidecar }
  }

  private func filed(under name: FilePath, _ hint: FileNameHint) -> [FilePath] {
    (files[Self.folded(name)] ?? []).filter { FileNameHint($0) == hint }
  }

  private func sidecars(of file: FilePath) -> [FilePath] {
    filed(under: file.stem, .sidecar) + filed(under: file, .sidecar)
      + (TakeoutName.cut(file).map { filed(under: $0, .sidecar).filter { $0.hasExtension("json") } }
        ?? [])
  }

  /// The side files that can tell a picture's date and words. What `ShotFacts` reads from them is
  /// out of date once this list, or one of its files, changes. Some may belong to another shot.
  func sideFiles(of picture: FilePath) -> [FilePath] {
    guard !isEmpty else { return [] }
    let own: [FilePath] = companions(of: picture).filter {
      $0.hasExtension("xmp") || $0.hasExtension("json")
    }
    if own.contains(where: { $0.hasExtension("json") }) { return own }
    let borrowed: [FilePath] = TakeoutName.standIns(for: picture).flatMap {
      (files[Self.folded($0)] ?? []).filter { $0.hasExtension("json") }
    }
    return own + borrowed.prefix(1)
  }

  private static func ownerName(in companion: FilePath) -> FilePath {
    var name: [UInt8] = Array(companion.bytes.prefix(companion.bytes.lastIndex(of: dot) ?? 0))
    guard companion.hasExtension("json") else { return folded(FilePath(bytes: name)) }
    // Takeout describes `a(1).jpg` in `a.jpg(1).json`, with or without a part of its label.
    let open: Int? = name.last == UInt8(ascii: ")") ? name.lastIndex(of: UInt8(ascii: "(")) : nil
    let copyNumber: [UInt8] = open.map { Array(name[$0...]) } ?? []
    var bare: ArraySlice<UInt8> = name.dropLast(copyNumber.count)
    if let last = bare.lastIndex(of: dot), TakeoutName.label.starts(with: bare[(last + 1)...]) {
      bare = bare[..<last]
    }
    if FileNameHint(bare).isShown, let last = bare.lastIndex(of: dot) {
      name = bare[..<last] + copyNumber + bare[last...]
    }
    return folded(FilePath(bytes: name))
  }

  /// With a picture's extension in lower case, since programs spell it either way.
  static func folded(_ name: FilePath) -> FilePath {
    let stem: [UInt8] = name.stem.bytes
    return FilePath(bytes: stem + name.bytes.dropFirst(stem.count).map(\.asciiLowercased))
  }
}

extension FilePath {
  /// The path without the extension of a picture, raw file or video. Any other ending stays, so
  /// that a backup such as `a.jpg~` is no part of the shot `a`.
  var stem: FilePath {
    guard FileNameHint(self).isShown,
      let dot = bytes.lastIndex(of: UInt8(ascii: "."))
    else { return self }
    return FilePath(bytes: Array(bytes[..<dot]))
  }

  /// `letters` is in lower case.
  func hasExtension(_ letters: String) -> Bool {
    bytes.suffix(letters.utf8.count + 1).map(\.asciiLowercased).elementsEqual(".\(letters)".utf8)
  }
}
