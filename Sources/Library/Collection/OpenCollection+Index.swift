import Model
import Posix

/// What the index has told of one collection, and what it has still to be asked.
struct IndexStanding: Sendable {
  /// What has changed since the caller was last told.
  struct News: Sendable {
    var hasDates: Bool = false
    var hasAttributes: Bool = false
    var hasWords: Bool = false
    var miniatures: [AssetID] = []
  }

  /// Nil for a collection without files.
  var miniatures: StoredMiniatures?
  /// False until something needs the index. The queue is empty until then.
  var hasBegun: Bool = false
  /// False until something is searched for.
  var keepsWords: Bool = false
  var queue: IndexQueue = IndexQueue()
  /// `ShotRecord.version` by `AssetID.number`, or 0 for what isn't known.
  var versions: [Int] = []
  var news: News = News()
  /// Roughly how many changes the catalog lacks. One that was never saved lacks all.
  var unsavedCount: Int = .max / 2

  func version(of id: AssetID) -> Int { id.number < versions.count ? versions[id.number] : 0 }
  func ticket(of id: AssetID) -> Int { miniatures?.tickets.withLock { $0[id] } ?? 0 }

  mutating func setVersion(_ version: Int, for id: AssetID) {
    versions.grow(toHold: id.number)
    versions[id.number] = version
  }
}

extension OpenCollection {
  mutating func attach(
    to file: IndexFile, reportLoss: @escaping StoredMiniatures.LossReport
  ) {
    guard holdsFiles || inventory.pictures.contains(where: { location($0).path != nil })
    else { return }
    index.miniatures = StoredMiniatures(in: file, collection: number, report: reportLoss)
  }

  /// What came whole from a catalog is shown on trust for a while, if there is much of it.
  mutating func beginIndexing(_ ids: [AssetID], mayWait: Bool) {
    index.hasBegun = true
    let tickets: AssetTable<Int>? = mayWait ? index.miniatures?.tickets.withLock { $0 } : nil
    for id in ids {
      let isWhole: Bool = index.version(of: id) != 0 && tickets?[id] ?? 0 != 0
      index.queue.set(id.number, to: isWhole ? .audit : .check)
    }
  }

  /// Has every picture's words fetched, from the index or else from its files.
  mutating func beginKeepingWords() {
    guard !exchange(&index.keepsWords, with: true) else { return }
    beginIndexing(inventory.pictures, mayWait: false)
  }

  /// For a picture that was taken from the queue. Nil, with that finished, if it is no file.
  mutating func job(for number: Int) -> Indexer.Job? {
    let id = AssetID(collection: self.number, number: number)
    guard let asset = inventory.asset(id), !asset.isFolder, let path = asset.primary.path else {
      if index.queue.finish(number) { index.queue.set(number, to: nil) }
      return nil
    }
    let version: Int = index.version(of: id)
    return Indexer.Job(
      id: id, path: path, version: version, lostTicket: version == 0 ? index.ticket(of: id) : 0,
      needsRecord: index.keepsWords && !searchTable.hasWords(of: id))
  }

  mutating func take(_ outcome: Indexer.Outcome, for id: AssetID, after effort: Indexer.Effort) {
    guard index.queue.finish(id.number) else { return }
    var next: IndexQueue.Step?
    switch outcome {
    case .same: next = index.ticket(of: id) == 0 ? .decode : nil
    case .found(let record):
      take(record, for: id)
      next = record.ticket == 0 && effort != .decode ? .decode : nil
    case .unread(let modified):
      if dates[id] == nil { setDate(modified, for: id) }
      next = .read
    case .unreadable(let modified):
      take(ShotRecord(version: 0, date: modified ?? dates[id]), for: id)
    }
    index.queue.set(id.number, to: next)
  }

  /// Has a picture read again, although its file is the same.
  mutating func take(_ loss: StoredMiniatures.Loss) {
    guard index.ticket(of: loss.id) == loss.ticket, index.version(of: loss.id) != 0 else { return }
    index.setVersion(0, for: loss.id)
    index.queue.set(loss.id.number, to: .read)
  }

  private mutating func take(_ record: ShotRecord, for id: AssetID) {
    if index.version(of: id) != record.version || index.ticket(of: id) != record.ticket {
      index.unsavedCount += 1
    }
    index.setVersion(record.version, for: id)
    setDate(givenDate(of: id) ?? record.date, for: id)
    if holdsFiles { setJudgement(record.judgement, for: id) }
    if index.keepsWords, searchTable.take(record, for: id) { index.news.hasWords = true }
    if attributes[id].shape != record.shape {
      attributes[id].shape = record.shape
      attributes.shapeRevision += 1
      index.news.hasAttributes = true
    }
    guard index.ticket(of: id) != record.ticket else { return }
    index.miniatures?.tickets.withLock { $0[id] = record.ticket }
    index.news.miniatures.append(id)
  }

  /// What a feed says, which counts for more than the file, or what a server's listing tells.
  func givenDate(of id: AssetID) -> ShotDate? {
    guard !holdsFiles else { return nil }
    let asset: Asset = inventory.assets[id]
    guard let stamp = asset.listedStamp else {
      return asset.date.flatMap { LocalTime(text: $0.utf8) }.map { ShotDate($0) }
    }
    return NameDate.find(in: FilePath(asset.primary.name)) ?? ShotDate(stamp)
  }
}
