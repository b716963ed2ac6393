import Posix

/// A shot's XMP sidecars, and which of its pictures each is about.
struct ShotSidecars {
  /// In the order in which they count: `NAME.EXT.xmp` of the picture and then of its raw files,
  /// `NAME.xmp`, and last those of an edit's original.
  private(set) var files: [FilePath] = []
  private let picture: FilePath
  let raws: [FilePath]

  init(of picture: FilePath, raws: [FilePath], among sideFiles: [FilePath]) {
    self.picture = picture
    self.raws = raws
    let all: [FilePath] = sideFiles.filter { $0.hasExtension("xmp") }
    guard !all.isEmpty else { return }
    let names: [FilePath] = [picture] + raws + [picture.stem]
    func rank(_ file: FilePath) -> Int { names.firstIndex { Self.isSidecar(file, of: $0) } ?? .max }
    files = all.sorted { rank($0) < rank($1) }
  }

  /// Whether it is `name` and then `.xmp`. Programs spell extensions in either case.
  static func isSidecar(_ file: FilePath, of name: FilePath) -> Bool {
    file.hasExtension("xmp")
      && CompanionIndex.folded(FilePath(bytes: file.bytes.dropLast(4)))
        == CompanionIndex.folded(name)
  }

  /// The file whose orientation a sidecar overrules, if that is the shown picture or a raw file of
  /// it. `NAME.xmp` is the raw file's, whose pixels may lie otherwise than its JPEG's.
  func subject(of sidecar: FilePath) -> FilePath? {
    let pictures: [FilePath] = raws + [picture]
    return pictures.first { Self.isSidecar(sidecar, of: $0) }
      ?? (FileNameHint(picture) != .video && Self.isSidecar(sidecar, of: picture.stem)
        ? pictures[0] : nil)
  }
}
