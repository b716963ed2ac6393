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

  /// What was done to one sidecar, so that it can be taken back.
  struct Trace {
    let sidecar: FilePath
    let field: SidecarEdit.Field
    let old: Int?
    let new: Int
    /// A digest of the bytes, for a sidecar that was new.
    var made: Int?
  }

  /// A sidecar's new content, on the disk but not yet in its place.
  private struct Replacement {
    let path: FilePath
    /// Nil for a sidecar that is new.
    let old: OpenFile?
    let draft: Draft
    let digest: Int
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
  /// disk, changes none.
  func write(_ change: Change, for picture: FilePath) throws(Failure) -> [Trace] {
    guard let file = try? OpenFile(picture) else { throw Failure(reason: "the file can't be read") }
    let tags = ShotTags(of: file, among: finder.index)
    let old: Judgement = tags.judgement
    // No stars need no file to say so.
    if case .rating(0) = change, old.rating == 0, tags.sidecars.files.isEmpty { return [] }
    var traces: [Trace] = try targets(for: change, of: picture, tags: tags).map {
      (path) throws(Failure) in
      let packet: XMP? = tags.packet(ofSidecar: path)
      switch change {
      case .rating(let rating):
        return Trace(sidecar: path, field: .rating, old: packet?.number(.rating), new: rating)
      case .turn(let quarters):
        let base = TurnBase(of: tags.sidecars.subject(of: path) ?? picture)
        let stated: Int? = packet?.number(base.field.property)
        if let stated, (1...8).contains(stated), base.turns(to: stated) == nil {
          throw Failure(reason: "\(path.lastComponent.text) mirrors it, which a turn would undo")
        }
        return Trace(
          sidecar: path, field: base.field, old: stated,
          new: base.orientation.turned(by: old.turns + quarters).exif)
      }
    }
    let replacements: [Replacement] = try traces.map { (trace) throws(Failure) in
      try prepare(trace.sidecar, setting: trace.field, to: trace.new)
    }
    for (place, replacement) in replacements.enumerated() {
      try putInPlace(replacement)
      if replacement.old == nil { traces[place].made = replacement.digest }
    }
    return traces
  }

  /// Puts back what each sidecar had, and removes those that were new and hold nothing else.
  func takeBack(_ traces: [Trace]) throws(Failure) {
    for trace in traces {
      let text: [UInt8] =
        ShotTags.contents(of: trace.sidecar)
      guard (try? HelperSupply.shared.readXMP(text))?.number(trace.field.property) == trace.new
      else {
        throw Failure(reason: "\(trace.sidecar.lastComponent.text) has changed since")
      }
      if trace.made == Digest.of(text[...]) {
        trace.sidecar.unlink()
      } else {
        try putInPlace(prepare(trace.sidecar, setting: trace.field, to: trace.old))
      }
    }
  }

  /// Nil for a picture that can't be read.
  func judgement(of picture: FilePath, with traces: [Trace]) -> Judgement? {
    let sidecars: [FilePath] = finder.index.sideFiles(of: picture)
    let all: [FilePath] = sidecars + traces.map(\.sidecar).filter { !sidecars.contains($0) }
    return (try? OpenFile(picture)).map {
      ShotTags(of: $0, sideFiles: all, raws: finder.index.raws(of: picture)).judgement
    }
  }

  /// For each picture of the shot, the sidecars that it has, or else a new one.
  private func targets(for change: Change, of picture: FilePath, tags: ShotTags) -> [FilePath] {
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
        && (isRating
          || tags.sidecars.files.allSatisfy {
            !ShotSidecars.isSidecar($0, of: own.stem) || tags.mayTurn(through: $0)
          })
      let found: [FilePath] = tags.sidecars.files.filter {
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

  private func prepare(_ sidecar: FilePath, setting field: SidecarEdit.Field, to value: Int?)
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
      return Replacement(path: path, old: old, draft: draft, digest: Digest.of(edited[...]))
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
