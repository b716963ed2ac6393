import Posix

/// Finds the raw files and sidecars that belong to a picture, from names alone.
///
/// Each is filed under the name by which it refers to its picture: `DSC_1` for `DSC_1.NEF` and
/// `DSC_1.xmp`, and `DSC_1.jpg` for `DSC_1.JPG.xmp`.
struct CompanionIndex: Equatable, Sendable {
  private static let dot: UInt8 = UInt8(ascii: ".")

  private var files: [FilePath: [FilePath]] = [:]

  /// Paths of other kinds of file are passed over.
  init(_ paths: some Sequence<FilePath> = []) {
    for path in paths { set(path, exists: true) }
  }

  var isEmpty: Bool { files.isEmpty }
  var all: some Sequence<FilePath> { files.values.joined() }

  /// Returns whether that changed anything.
  @discardableResult mutating func set(_ path: FilePath, exists: Bool) -> Bool {
    guard FileNameHint(path).isCompanion else { return false }
    let owner: FilePath = Self.ownerName(in: path)
    var list: [FilePath] = files[owner] ?? []
    guard list.contains(path) != exists else { return false }
    if exists { list.append(path) } else { list.removeAll { $0 == path } }
    files[owner] = list.isEmpty ? nil : list.sorted { $0.bytes.lexicographicallyPrecedes($1.bytes) }
    return true
  }

  /// Raw files first. A raw file can stand for the picture, and other companions own nothing.
  func companions(of picture: FilePath) -> [FilePath] {
    guard !isEmpty, [.picture, .raw, .unknown].contains(FileNameHint(picture)) else { return [] }
    var found: [FilePath] = []
    func take(filedUnder name: FilePath, where belongs: (FilePath) -> Bool = { _ in true }) {
      for file in files[Self.folded(name)] ?? []
      where file != picture && !found.contains(file) && belongs(file) {
        found.append(file)
      }
    }
    take(filedUnder: picture.stem) { FileNameHint($0) == .raw }
    let raws: [FilePath] = found
    take(filedUnder: picture.stem)
    for owner in [picture] + raws { take(filedUnder: owner) { FileNameHint($0) == .sidecar } }
    if let cut = TakeoutName.cut(picture) { take(filedUnder: cut) { $0.hasExtension("json") } }
    return found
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

  /// The sidecars that a video of the same stem could own too. Apple's edits go with the photo.
  func sidecars(ofVideo video: FilePath) -> [FilePath] {
    (files[Self.folded(video.stem)] ?? []).filter {
      FileNameHint($0) == .sidecar && !$0.hasExtension("aae")
    }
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
    if [.picture, .raw].contains(FileNameHint(bare)), let last = bare.lastIndex(of: dot) {
      name = bare[..<last] + copyNumber + bare[last...]
    }
    return folded(FilePath(bytes: name))
  }

  /// With a picture's extension in lower case, since programs spell it either way.
  private static func folded(_ name: FilePath) -> FilePath {
    let stem: [UInt8] = name.stem.bytes
    return FilePath(bytes: stem + name.bytes.dropFirst(stem.count).map(\.asciiLowercased))
  }
}

extension FilePath {
  /// The path without the extension of a picture, raw file or video. Any other ending stays, so
  /// that a backup such as `a.jpg~` is no part of the shot `a`.
  var stem: FilePath {
    guard [.picture, .raw, .video].contains(FileNameHint(self)),
      let dot = bytes.lastIndex(of: UInt8(ascii: "."))
    else { return self }
    return FilePath(bytes: Array(bytes[..<dot]))
  }

  /// `letters` is in lower case.
  func hasExtension(_ letters: String) -> Bool {
    bytes.suffix(letters.utf8.count + 1).map(\.asciiLowercased).elementsEqual(".\(letters)".utf8)
  }
}
