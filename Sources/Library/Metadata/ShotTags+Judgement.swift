import Imaging
import Model
import Posix

extension ShotTags {
  convenience init(of file: OpenFile, among companions: CompanionIndex) {
    self.init(
      of: file, sideFiles: companions.sideFiles(of: file.path), raws: companions.raws(of: file.path)
    )
  }

  /// It asks no helper about a picture that has neither a sidecar nor a rating.
  var judgement: Judgement {
    let rating: Int? =
      sidecarPackets.lazy.compactMap { $0.number(.rating) }.first
      ?? (embeddedText.holds("Rating") ? embeddedPacket.number(.rating) : nil)
      ?? exif?.number(.rating).flatMap { (1...5).contains($0) ? Int($0) : nil }
      ?? rawTexts.filter { $0.holds("Rating") }.compactMap { packet(in: $0).number(.rating) }.first
    return Judgement(rating: rating ?? 0, turns: turns)
  }

  func packet(ofSidecar path: FilePath) -> XMP? {
    sidecars.files.firstIndex(of: path).map { sidecarPackets[$0] }
  }

  /// False for one that was made for a file that is gone, whose pixels may have lain otherwise.
  func mayTurn(through sidecar: FilePath) -> Bool {
    guard let subject = sidecars.subject(of: sidecar) else { return false }
    return packet(ofSidecar: sidecar)?.texts([.subjectExtension]).first.map {
      subject.hasExtension($0.lowercased())
    } != false
  }

  private var turns: Int {
    for (sidecar, packet) in zip(sidecars.files, sidecarPackets)
    where !packet.texts([.orientation, .ownOrientation]).isEmpty && mayTurn(through: sidecar) {
      let base = TurnBase(of: sidecars.subject(of: sidecar) ?? file.path)
      if let turns = packet.number(base.field.property).flatMap(base.turns) { return turns }
    }
    return 0
  }
}

/// What a sidecar's orientation is measured against, for one file.
struct TurnBase {
  let orientation: Orientation
  /// Programs differ on whether `tiff:Orientation` includes a container's own turn, so such a file
  /// gets a property of ours.
  let field: SidecarEdit.Field

  init(of path: FilePath) {
    let tags: EmbeddedTags? = (try? OpenFile(path)).map { EmbeddedTags($0) }
    let stated: Double? = tags?.exif?.number(.orientation)
    orientation = Orientation(exif: Int(stated ?? 1))
    field =
      stated == nil && [.video, .heif, .avif, .jpegXL].contains(tags?.format)
      ? .ownOrientation : .orientation
  }

  /// Nil for an orientation that differs by a mirroring, or is none.
  func turns(to stated: Int) -> Int? { (0..<4).first { orientation.turned(by: $0).exif == stated } }
}
