import Posix

/// Which videos are the clips of Apple's live photos. The two files of one hold the same identifier,
/// and lie in one folder, usually under one name.
struct LivePairs: Sendable {
  /// Gives a digest of each file's identifier, or 0 where it has none.
  typealias Reader = ([FilePath]) -> [Int]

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
    var clips: [(path: FilePath, identifier: Int)] = zip(videos, read(videos)).filter { $1 != 0 }
    var stills: [FilePath] = files.filter(Self.mayBeStill)
    func stem(_ path: FilePath) -> ArraySlice<UInt8> {
      AppleName.withoutClipEnding(path.stem.bytes[...])
    }
    // An edit has its original's identifier, so namesakes go first.
    for keyOf in [stem, { _ in [] }] where !clips.isEmpty {
      let named = Dictionary(grouping: clips) { Digest.of(keyOf($0.path), seed: $0.identifier) }
      let keys = Set(clips.map { keyOf($0.path) })
      let near: [FilePath] = stills.filter { keys.contains(keyOf($0)) }
      for (still, identifier) in zip(near, read(near)) {
        guard let clip = named[Digest.of(keyOf(still), seed: identifier)]?.first else { continue }
        pair(still, with: clip.path)
      }
      clips.removeAll { stillsByVideo[$0.path] != [] }
      stills.removeAll { clipsByStill[$0] != nil }
    }
    hasLoneClip = !clips.isEmpty
  }

  /// For some files of one folder, of which `near` are those of like names, and `all` all. It reads
  /// no more than it must.
  init(for wanted: [FilePath], near: [FilePath], all: [FilePath], read: Reader) {
    self = LivePairs(among: near, read: read)
    guard near.count < all.count, all.contains(where: Self.mayBeClip) else { return }
    let lone: [FilePath] = wanted.filter { Self.mayBeStill($0) && clipsByStill[$0] == nil }
    if hasLoneClip || read(lone).contains(where: { $0 != 0 }) {
      self = LivePairs(among: all, read: read)
    }
  }

  static func mayBeClip(_ path: FilePath) -> Bool {
    (path.hasExtension("mov") || path.hasExtension("mp4")) && !path.isHidden
  }

  static func mayBeStill(_ path: FilePath) -> Bool {
    ["heic", "jpg", "jpeg", "heif"].contains(where: path.hasExtension) && !path.isHidden
  }

  var videos: some Sequence<FilePath> { stillsByVideo.keys }

  func clip(of still: FilePath) -> FilePath? { clipsByStill.isEmpty ? nil : clipsByStill[still] }

  /// Nil for a video that hasn't been looked at.
  func stills(of video: FilePath) -> [FilePath]? { stillsByVideo[video] }

  func partners(of file: FilePath) -> [FilePath] {
    clip(of: file).map { [$0] } ?? stills(of: file) ?? []
  }

  /// Takes over what a newer look has found, and forgets the videos in `gone`. Returns the videos
  /// whose stills are others than before.
  @discardableResult mutating func update(from newer: LivePairs, gone: [FilePath] = [])
    -> [FilePath]
  {
    var changed: [FilePath] = []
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

  private mutating func pair(_ still: FilePath, with clip: FilePath) {
    clipsByStill[still] = clip
    stillsByVideo[clip, default: []].append(still)
  }
}
