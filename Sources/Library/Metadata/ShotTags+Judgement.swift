import Imaging
import Model
import Posix

extension ShotTags {
  /// It asks no helper about a picture that has neither a sidecar nor a rating.
  var judgement: Judgement {
    let rating: Int? =
      sidecarPackets.lazy.compactMap { $0.number(.rating) }.first
      ?? (embeddedText.holds("Rating") ? embeddedPacket.number(.rating) : nil)
      ?? exif?.number(.rating).flatMap { (1...5).contains($0) ? Int($0) : nil }
    return Judgement(rating: rating ?? 0, turns: turns)
  }

  /// A sidecar states the whole orientation. One that differs by a mirroring is passed over.
  private var turns: Int {
    for (sidecar, packet) in zip(sidecars.files, sidecarPackets) {
      guard let stated = packet.number(.orientation), let subject = sidecars.subject(of: sidecar),
        case let own = Orientation(of: subject),
        let turns = (0..<4).first(where: { own.turned(by: $0).exif == stated })
      else { continue }
      return turns
    }
    return 0
  }
}

extension ShotTags {
  convenience init(of file: OpenFile, among companions: CompanionIndex) {
    self.init(
      of: file, sideFiles: companions.sideFiles(of: file.path), raws: companions.raws(of: file.path)
    )
  }
}

extension Orientation {
  /// As a file's EXIF data states it.
  init(of path: FilePath) {
    self.init(
      exif: Int((try? OpenFile(path)).flatMap { EmbeddedTags($0).exif?.number(.orientation) } ?? 1))
  }
}
