import Posix

/// The files of some shots as they are on the disk now, whatever the collection has heard of them.
struct ShotFinder {
  /// A shot's files all begin alike for this many bytes, or up to a dot or a bracket.
  private static let sharedLength: Int = 20

  private var index: CompanionIndex = CompanionIndex()
  /// The pictures, raw files and videos that could share a file with those shots.
  private var owners: Set<FilePath>

  init(for pictures: [FilePath]) {
    owners = Set(pictures)
    for (folder, paths) in Dictionary(grouping: pictures, by: \.parent) {
      let beginnings = Set(paths.map { Self.beginning(of: $0.lastComponent.bytes) })
      for file in folder.files(where: { beginnings.contains(Self.beginning(of: $0)) }) {
        index.set(file, exists: true)
        if FileNameHint(file) != .sidecar { owners.insert(file) }
      }
    }
  }

  func companions(of picture: FilePath) -> [FilePath] { index.companions(of: picture) }

  /// For each companion, those that could own it. A video counts as owned by the pictures of its
  /// stem, whose live photo's clip it may be.
  var ownership: [FilePath: Set<FilePath>] {
    var ownership: [FilePath: Set<FilePath>] = [:]
    let videos = Dictionary(grouping: owners.filter { FileNameHint($0) == .video }, by: \.stem)
    for owner in owners {
      let files: [FilePath] =
        switch FileNameHint(owner) {
        case .video: index.sidecars(ofVideo: owner)
        case .raw: companions(of: owner).filter { FileNameHint($0) == .sidecar }
        case .picture, .sidecar, .other, .unknown:
          companions(of: owner) + (videos[owner.stem] ?? [])
        }
      for file in files { ownership[file, default: []].insert(owner) }
    }
    return ownership
  }

  /// How the paths of all the files of this one's shot begin.
  static func sharedStart(of file: FilePath) -> FilePath {
    file.parent.appending(beginning(of: file.lastComponent.bytes).bytes)
  }

  private static func beginning(of name: some Collection<UInt8>) -> FilePath {
    FilePath(
      bytes: Array(
        name.prefix(sharedLength).prefix { $0 != UInt8(ascii: ".") && $0 != UInt8(ascii: "(") }))
  }
}
