import Glibc
import Imaging
import Model
import Posix

/// Makes the miniature of a picture of any format from its pixels.
package protocol MiniatureMaking: Sendable {
  /// Blocks. The size is the picture's own, after orientation.
  func make(of path: FilePath, until stop: Cancellation) throws(PictureError) -> (
    size: PixelSize, miniature: Miniature
  )

}

/// Brings a few shots' rows up to date, on any thread.
struct Indexer: Sendable {
  /// How far to go for what the index lacks.
  enum Effort: Sendable {
    case lookUp, read, decode
  }

  struct Job: Sendable {
    let id: AssetID
    let path: FilePath
    /// Of what the collection knows, or 0.
    var version: Int = 0
    /// A miniature that was looked for in vain, or 0.
    var lostTicket: Int = 0
    /// Whether the record is wanted even if nothing has changed.
    var needsRecord: Bool = false
  }

  enum Outcome: Equatable, Sendable {
    /// What the collection knows is right.
    case same
    case found(ShotRecord)
    /// The file has to be read. Until then, it goes by when it was modified.
    case unread(modified: ShotDate?)
    case unreadable(modified: ShotDate?)
  }

  let file: IndexFile
  let maker: (any MiniatureMaking)?
  let companions: CompanionIndex
  let stop: Cancellation

  /// Blocks. There is an outcome for each job, and all that was read is saved in one commit.
  func run(_ jobs: [Job], effort: Effort) -> [Outcome] {
    var outcomes = [Outcome](repeating: .unreadable(modified: nil), count: jobs.count)
    var open: [(index: Int, version: Int, sideFiles: [FilePath], modified: ShotDate?)] = []
    for (index, job) in jobs.enumerated() {
      guard let status = job.path.status else { continue }
      let sideFiles: [FilePath] = companions.sideFiles(of: job.path)
      let version: Int = ShotRecord.version(
        of: job.path, status: status, sideFiles: sideFiles + companions.raws(of: job.path))
      if version == job.version, effort != .decode, !job.needsRecord {
        outcomes[index] = .same
      } else {
        open.append((index, version, sideFiles, ShotDate(FileStamp(status))))
      }
    }
    let keys: [Int] = open.map { ShotRecord.key(for: jobs[$0.index].path) }
    var stored = [ShotRecord?](repeating: nil, count: keys.count)
    file.read(.shots, keys: keys) { stored[$0] = try? ShotRecord(bytes: Array($1)) }
    var changes: [IndexTables.Change] = []
    for (place, shot) in open.enumerated() where !stop.isCancelled {
      let (job, old) = (jobs[shot.index], stored[place])
      var record: ShotRecord
      var miniature: Miniature?
      if let old, old.version == shot.version, old.ticket == 0 || old.ticket != job.lostTicket {
        record = old
      } else if effort != .lookUp, let picture = try? OpenFile(opening: job.path),
        case let facts = ShotFacts(
          of: picture, sideFiles: shot.sideFiles, raws: companions.raws(of: job.path)),
        facts.isComplete
      {
        record = ShotRecord(
          version: shot.version, date: facts.date, shape: facts.shape, words: facts.words,
          keywords: facts.keywords, judgement: facts.judgement, holdsClip: facts.holdsClip)
        miniature = facts.miniature
      } else {
        outcomes[shot.index] =
          effort == .lookUp
          ? .unread(modified: shot.modified) : .unreadable(modified: shot.modified)
        continue
      }
      if effort == .decode, record.ticket == 0, miniature == nil,
        let made = try? maker?.make(of: job.path, until: stop)
      {
        (miniature, record.shape) = (
          made.miniature, Float(made.size.width) / Float(made.size.height)
        )
      }
      if let miniature {
        record.ticket = file.newTicket()
        changes += Self.rows(of: miniature, ticket: record.ticket)
      }
      if record != old {
        if let old, old.ticket != 0 { changes += Self.rows(of: nil, ticket: old.ticket) }
        changes.append(.init(table: .shots, key: keys[place], bytes: record.bytes))
      }
      outcomes[shot.index] = .found(record)
    }
    file.write(changes)
    return outcomes
  }

  private static func rows(of miniature: Miniature?, ticket: Int) -> [IndexTables.Change] {
    [
      .init(table: .swatches, key: ticket, bytes: miniature?.swatch),
      .init(table: .squares, key: ticket, bytes: miniature?.jpeg),
    ]
  }
}
