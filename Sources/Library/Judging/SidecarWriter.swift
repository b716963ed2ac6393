import Glibc
import Helpers
import Imaging
import Model
import Posix

/// Saves a rating or a turn in a shot's XMP sidecars. It never opens a picture for writing.
struct SidecarWriter {
  enum Change {
    case rating(Int)
    /// By quarters, clockwise.
    case turn(Int)
  }

  struct Failure: Error {
    let reason: String
  }

  /// A sidecar's new content, on the disk but not yet in its place.
  private struct Replacement {
    let path: FilePath
    /// Nil for a sidecar that is new.
    let old: OpenFile?
    let draft: Draft
  }

  let naming: SidecarNaming
  var rename: SafeRename = SafeRename()
  private let finder: ShotFinder
  /// The pictures, raw files and videos that have each stem.
  private let namesakes: [FilePath: [FilePath]]

  init(for pictures: [FilePath], naming: SidecarNaming, clues: ClueReader = ClueReader()) {
    self.naming = naming
    finder = ShotFinder(for: pictures, clues: clues)
    namesakes = Dictionary(grouping: finder.owners, by: \.stem)
  }

  /// Every sidecar is made ready before any is replaced, so one that can't be parsed, or a full
  /// disk, changes none. Returns the judgement before and after, and the files written.
  func write(_ change: Change, for picture: FilePath) throws(Failure) -> (
    old: Judgement, new: Judgement, files: [FilePath]
  ) {
    guard let file = try? OpenFile(picture) else { throw Failure(reason: "the file can't be read") }
    let tags = ShotTags(of: file, among: finder.index)
    let old: Judgement = tags.judgement
    var new: Judgement = old
    var replacements: [Replacement] = []
    let sidecars: [FilePath] = targets(for: change, of: picture, existing: tags.sidecars.files)
    switch change {
    case .rating(let rating):
      new.rating = rating
      // No stars need no file to say so.
      if new == old, new.rating == 0, tags.sidecars.files.isEmpty { return (old, new, []) }
      for path in sidecars {
        replacements.append(try prepare(path, setting: .rating, to: new.rating))
      }
    case .turn(let quarters):
      new.turns += quarters
      for path in sidecars {
        let own = Orientation(of: tags.sidecars.subject(of: path) ?? picture)
        replacements.append(
          try prepare(path, setting: .orientation, to: own.turned(by: new.turns).exif))
      }
    }
    for replacement in replacements { try putInPlace(replacement) }
    return (old, new, sidecars)
  }

  /// For each picture of the shot, the sidecars that it has, or else a new one.
  private func targets(for change: Change, of picture: FilePath, existing: [FilePath]) -> [FilePath]
  {
    let isRating: Bool = if case .rating = change { true } else { false }
    let parts: [CompanionIndex.Part] = finder.index.parts(of: picture, links: finder.links)
    let all = Set([picture] + parts.map(\.path))
    let pictures: [FilePath] =
      [picture] + parts.filter { $0.role == .raw || ($0.role == .original && isRating) }.map(\.path)
    var targets: [FilePath] = []
    for own in pictures {
      // `NAME.xmp` would speak for every other shot of that stem too.
      let mayUseStem: Bool =
        (isRating || FileNameHint(own) != .video) && all.isSuperset(of: namesakes[own.stem] ?? [])
      let found: [FilePath] = existing.filter {
        ShotSidecars.isSidecar($0, of: own)
          || (mayUseStem && ShotSidecars.isSidecar($0, of: own.stem))
      }
      let name: FilePath = naming == .lightroom && mayUseStem ? own.stem : own
      targets += (found.isEmpty ? [FilePath(bytes: name.bytes + ".xmp".utf8)] : found).filter {
        !targets.contains($0)
      }
    }
    return targets
  }

  private func prepare(_ sidecar: FilePath, setting field: SidecarEdit.Field, to value: Int)
    throws(Failure) -> Replacement
  {
    let name: String = sidecar.lastComponent.text
    // A link stays one.
    let path: FilePath = sidecar.resolved ?? sidecar
    let old: OpenFile? = try? OpenFile(path)
    let text: [UInt8] = old?.read(at: 0, count: SidecarEdit.byteLimit) ?? []
    guard old?.byteCount == text.count || path.linkStatus == nil else {
      throw Failure(reason: "\(name) can't be read, so it was left alone")
    }
    guard
      old == nil || (try? path.checkWritable()) != nil || (try? path.parent.checkWritable()) == nil
    else {
      throw Failure(reason: "\(name) is read-only")
    }
    let edited: [UInt8]
    do {
      edited = try HelperSupply.shared.carryOut(SidecarEdit(text, setting: field, to: value))
    } catch {
      throw Failure(
        reason: error.isFaultOfFile ? "\(name) isn't sound XMP, so it was left alone" : error.reason
      )
    }
    do {
      let draft = try Draft(in: path.parent)
      rename.checkpoint()
      try draft.append(edited)
      old.map(draft.resemble)
      try draft.sync()
      return Replacement(path: path, old: old, draft: draft)
    } catch {
      throw Failure(reason: "its folder can't be written to (\(error.reason))")
    }
  }

  private func putInPlace(_ replacement: Replacement) throws(Failure) {
    let name: String = replacement.path.lastComponent.text
    rename.checkpoint()
    guard replacement.path.status.flatMap(FileVersion.init) == replacement.old?.version else {
      throw Failure(reason: "another program is changing \(name)")
    }
    do {
      if replacement.old == nil {
        try rename.move(replacement.draft.path, to: replacement.path)
      } else {
        try replacement.draft.replace(replacement.path)
      }
    } catch {
      throw Failure(reason: "\(name) can't be saved (\(error.reason))")
    }
  }
}
