import Posix

/// Decides which pictures, raw files and videos get no cell, because they belong to another's shot.
enum ShotParts {
  /// Places in the list, for one stem.
  private struct Group {
    var pictures: [Int] = []
    var raws: [Int] = []
    var videos: [Int] = []
    /// The key of the group that holds its edits.
    var edit: Int?
  }

  /// `isClip` tells a live photo's clip from other videos. Where it doesn't know, a QuickTime movie
  /// beside a picture of the same name is taken for one, since it nearly always is. `isStranger` is for a
  /// file that is only named as an edit's original.
  static func find(
    among names: NameList, isClip: (Int) -> Bool? = { _ in nil },
    isStranger: (Int) -> Bool = { _ in false }
  ) -> Set<Int> {
    var groups: [Int: Group] = [:]
    var pictures: [(place: Int, key: Int)] = []
    for place in 0..<names.count {
      let (name, hint) = (names[place], FileNameHint(names[place]))
      var stem: ArraySlice<UInt8> = name[
        ..<((hint.isShown ? name.lastIndex(of: UInt8(ascii: ".")) : nil) ?? name.endIndex)]
      if hint == .video { stem = AppleName.withoutClipEnding(stem) }
      let key: Int = Digest.of(stem)
      if let apple = AppleName(stem: stem), apple.isEdit {
        groups[Digest.of(apple.original.bytes[...]), default: Group()].edit = key
        groups[key] = groups[key] ?? Group()
      }
      switch hint {
      case .raw: groups[key, default: Group()].raws.append(place)
      case .video: groups[key, default: Group()].videos.append(place)
      case .picture, .unknown: pictures.append((place, key))
      case .sidecar, .other: break
      }
    }
    for (place, key) in pictures { groups[key]?.pictures.append(place) }

    func clips(of group: Group) -> [Int] {
      group.videos.filter {
        isClip($0)
          ?? (!group.pictures.isEmpty && FilePath(bytes: Array(names[$0])).hasExtension("mov"))
      }
    }
    var parts: Set<Int> = []
    for group in groups.values {
      let first: Int? =
        group.pictures.isEmpty
        ? group.raws.min { names[$0].lexicographicallyPrecedes(names[$1]) } : nil
      parts.formUnion(
        group.raws.filter { raw in first.map { names[$0] != names[raw] } ?? true }
          + clips(of: group))
      guard let edit = group.edit.flatMap({ groups[$0] }) else { continue }
      func films(of group: Group) -> Set<Int> {
        Set(group.videos.filter { AppleName(FilePath(bytes: Array(names[$0]))) != nil })
          .subtracting(clips(of: group))
      }
      let originals: [Int] =
        (edit.pictures.isEmpty ? [] : group.pictures + group.raws)
        + (films(of: edit).isEmpty ? [] : films(of: group))
      parts.formUnion(originals.filter { !isStranger($0) })
    }
    return parts
  }
}
