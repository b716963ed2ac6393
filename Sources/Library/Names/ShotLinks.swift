import Posix

/// What names can't tell of a folder's shots. The two files of Apple's live photo hold the same
/// identifier, whatever they are called. And a file that is named as an edit's original may be a
/// stranger, since phones' counters come round and cameras count alike.
struct ShotLinks: Sendable {
  typealias Reader = ([FilePath]) -> [Clues]

  /// For every file that is named as the original of an edit, whether it is a stranger to it.
  private var strangeness: [FilePath: Bool] = [:]
  private var clipsByStill: [FilePath: FilePath] = [:]
  /// For every video that has been looked at.
  private var stillsByVideo: [FilePath: [FilePath]] = [:]
  /// Whether a video with an identifier found no still.
  private var hasLoneClip: Bool = false

  init() {}

  /// Among some files of one folder. Pictures are only opened once a video has an identifier.
  init(among files: [FilePath], read: Reader) {
    let videos: [FilePath] = files.filter(Self.mayBeClip).sorted {
      $0.bytes.lexicographicallyPrecedes($1.bytes)
    }
    for video in videos { stillsByVideo[video] = [] }
    var clips: [(path: FilePath, identifier: Int)] = zip(videos, read(videos).map(\.identifier))
      .filter { $1 != 0 }
    var stills: [FilePath] = files.filter(Self.mayBeStill)
    // An edit has its original's identifier, so namesakes go first.
    for keyOf in [AppleName.sharedStem, { _ in [] }] where !clips.isEmpty {
      let named = Dictionary(grouping: clips) { Digest.of(keyOf($0.path), seed: $0.identifier) }
      let keys = Set(clips.map { keyOf($0.path) })
      let near: [FilePath] = stills.filter { keys.contains(keyOf($0)) }
      for (still, identifier) in zip(near, read(near).map(\.identifier)) {
        guard let clip = named[Digest.of(keyOf(still), seed: identifier)]?.first else { continue }
        pair(still, with: clip.path)
      }
      clips.removeAll { stillsByVideo[$0.path] != [] }
      stills.removeAll { clipsByStill[$0] != nil }
    }
    hasLoneClip = !clips.isEmpty
    judgeOriginals(among: files, read: read)
  }

  /// For some files of one folder, of which `near` are those of like names, and `all` all. It reads
  /// no more than it must.
  init(for wanted: [FilePath], near: [FilePath], all: [FilePath], read: Reader) {
    self = ShotLinks(among: near, read: read)
    guard near.count < all.count, all.contains(where: Self.mayBeClip) else { return }
    let lone: [FilePath] = wanted.filter { Self.mayBeStill($0) && clipsByStill[$0] == nil }
    if hasLoneClip || read(lone).contains(where: { $0.identifier != 0 }) {
      self = ShotLinks(among: all, read: read)
    }
  }

  static func mayBeClip(_ path: FilePath) -> Bool {
    (path.hasExtension("mov") || path.hasExtension("mp4")) && !path.isHidden
  }

  static func mayBeStill(_ path: FilePath) -> Bool {
    ["heic", "jpg", "jpeg", "heif"].contains(where: path.hasExtension) && !path.isHidden
  }

  var videos: some Sequence<FilePath> { stillsByVideo.keys }

  /// The stills that have a clip.
  var liveStills: some Sequence<FilePath> { clipsByStill.keys }
  var strangers: [FilePath] { strangeness.filter(\.value).map(\.key) }

  func isStranger(_ original: FilePath) -> Bool { strangeness[original] == true }

  func clip(of still: FilePath) -> FilePath? { clipsByStill.isEmpty ? nil : clipsByStill[still] }

  /// Nil for a video that hasn't been looked at.
  func stills(of video: FilePath) -> [FilePath]? { stillsByVideo[video] }

  func partners(of file: FilePath) -> [FilePath] {
    clip(of: file).map { [$0] } ?? stills(of: file) ?? []
  }

  /// Takes over what a newer look has found, and forgets the videos in `gone`. Returns the files that
  /// belong to others than before.
  @discardableResult mutating func update(from newer: ShotLinks, gone: [FilePath] = [])
    -> [FilePath]
  {
    var changed: [FilePath] = newer.strangeness.filter { isStranger($0.key) != $0.value }.map(\.key)
    strangeness.merge(newer.strangeness) { $1 }
    for video in gone + newer.videos {
      let (old, new) = (stillsByVideo[video], newer.stillsByVideo[video])
      guard old.map(Set.init) != new.map(Set.init) else { continue }
      if old ?? [] != [] || new ?? [] != [] { changed.append(video) }
      for still in old ?? [] where clipsByStill[still] == video { clipsByStill[still] = nil }
      stillsByVideo[video] = new.map { _ in [] }
      for still in new ?? [] { pair(still, with: video) }
    }
    return changed
  }

  private mutating func judgeOriginals(among files: [FilePath], read: Reader) {
    var groups: [FilePath: (edits: [FilePath], originals: [FilePath])] = [:]
    for file in files where FileNameHint(file).isShown && stillsByVideo[file] ?? [] == [] {
      guard let name = AppleName(file) else { continue }
      // A video is only ever the edit of a video.
      let key: FilePath = FileNameHint(file) == .video ? name.edit : name.original
      if name.isEdit {
        groups[key, default: ([], [])].edits.append(file)
      } else {
        groups[key, default: ([], [])].originals.append(file)
      }
    }
    let doubtful = groups.values.filter { !$0.edits.isEmpty && !$0.originals.isEmpty }
    let paths: [FilePath] = doubtful.flatMap { $0.edits + $0.originals }
    let clues = Dictionary(zip(paths, read(paths))) { first, _ in first }
    for (edits, originals) in doubtful {
      let whole: [Clues] = edits.compactMap { clues[$0] }.filter { !$0.isEmpty }
      let verdicts: [Bool?] = originals.map { original in
        let own: Clues = clues[original] ?? Clues()
        let isClip: Bool = FileNameHint(original) == .video && own.identifier != 0
        let answers: [Bool?] = whole.map(own.agree)
        return isClip ? false : answers.contains(true) ? true : answers.contains(nil) ? nil : false
      }
      // Where one is sure to be the original, those that say nothing are not.
      for (original, verdict) in zip(originals, verdicts) {
        strangeness[original] = !(verdict ?? !verdicts.contains(true))
      }
    }
  }

  private mutating func pair(_ still: FilePath, with clip: FilePath) {
    clipsByStill[still] = clip
    stillsByVideo[clip, default: []].append(still)
  }
}
