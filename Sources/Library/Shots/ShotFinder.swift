import Imaging
import Posix

/// The files of some shots as they are on the disk now, whatever the collection has heard of them.
struct ShotFinder {
  /// A shot's files all begin alike for this many bytes, or up to a dot or a bracket.
  private static let sharedLength: Int = 20

  private(set) var links: ShotLinks = ShotLinks()
  /// The pictures, raw files and videos that could share a file with those shots.
  private(set) var owners: Set<FilePath>
  private(set) var index: CompanionIndex = CompanionIndex()

  init(for pictures: [FilePath], clues: ClueReader = ClueReader()) {
    owners = Set(pictures)
    for (folder, paths) in Dictionary(grouping: pictures, by: \.parent) {
      let all: [FilePath] = folder.files { _ in true }
      func files(near paths: [FilePath]) -> [FilePath] {
        let families = Set(paths.map(Self.family))
        return all.filter { families.contains(Self.family(of: $0)) }
      }
      var near: [FilePath] = files(near: paths)
      let found = ShotLinks(for: paths, near: near, all: all, read: clues.read)
      links.update(from: found)
      let strangers = Set((near.flatMap(found.partners)).flatMap { [$0] + found.partners(of: $0) })
        .subtracting(near)
      if !strangers.isEmpty { near = files(near: paths + strangers) }
      for file in near {
        index.set(file, exists: true)
        if FileNameHint(file) != .sidecar { owners.insert(file) }
      }
    }
  }

  func companions(of picture: FilePath) -> [FilePath] {
    index.companions(of: picture, links: links)
  }

  /// For each companion, those that could own it. A movie that can't be read counts as owned by the
  /// pictures of its stem, whose clip it may be.
  var ownership: [FilePath: Set<FilePath>] {
    var ownership: [FilePath: Set<FilePath>] = [:]
    let unread = Dictionary(
      grouping: owners.filter {
        ShotLinks.mayBeClip($0) && (try? OpenFile($0)).flatMap(MovieTags.init) == nil
      },
      by: \.stem)
    for owner in owners {
      let files: [FilePath] =
        switch FileNameHint(owner) {
        // Apple's edits go with the photo, if there is one.
        case .video: companions(of: owner).filter { !$0.hasExtension("aae") }
        case .raw: companions(of: owner).filter { FileNameHint($0) == .sidecar }
        case .picture, .sidecar, .other, .unknown:
          companions(of: owner) + (unread[owner.stem] ?? [])
        }
      for file in files { ownership[file, default: []].insert(owner) }
    }
    return ownership
  }

  /// How the paths of the files of this one's shot begin, apart from a clip of another name.
  static func sharedStarts(of file: FilePath) -> [FilePath] {
    let own: FilePath = file.parent.appending(family(of: file))
    return AppleName(stem: own.bytes[...]).map { [$0.original, $0.edit] } ?? [own]
  }

  /// The same for the names of all those files.
  static func family(of file: FilePath) -> ArraySlice<UInt8> { family(ofPath: file.bytes[...]) }

  static func family(ofPath path: ArraySlice<UInt8>) -> ArraySlice<UInt8> {
    let name: ArraySlice<UInt8> = path[
      (path.lastIndex(of: FilePath.separator).map { $0 + 1 } ?? path.startIndex)...]
    return AppleName.family(
      ofStem: name.prefix { $0 != UInt8(ascii: ".") && $0 != UInt8(ascii: "(") }
    )
    .prefix(sharedLength)
  }
}
