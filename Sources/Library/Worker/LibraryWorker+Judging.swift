import Model
import Posix

/// Ratings and turns. Those in view are read straight from their files, which costs less than the
/// index would for a folder that is only looked at.
extension LibraryWorker {
  /// Pictures that are read between two reports, so that a slow disk shows some early.
  private static let readingLength: Int = 48

  func readJudgements() {
    let unread: [(id: AssetID, path: FilePath)] = background.inView.compactMap { id in
      guard collection.judgementReadings[id] == 0, let asset = collection.inventory.asset(id),
        !asset.isFolder
      else { return nil }
      return asset.primary.path.map { (id, $0) }
    }
    guard !unread.isEmpty else { return }
    background.readingCount += 1
    let reading: Int = background.readingCount
    for (id, _) in unread { collection.judgementReadings[id] = reading }
    inBackground { [companions = collection.companions] stop, report in
      for start in stride(from: 0, to: unread.count, by: Self.readingLength) where !stop.isCancelled
      {
        var found: [AssetID: Judgement] = [:]
        for (id, path) in unread[start...].prefix(Self.readingLength) {
          found[id] = (try? OpenFile(path)).map { ShotTags(of: $0, among: companions).judgement }
        }
        report(.judged(found, reading: reading))
      }
    }
  }

  func apply(_ judgements: [AssetID: Judgement], of reading: Int) {
    let news: [AssetID: Judgement] = judgements.filter {
      collection.judgementReadings[$0.key] == reading
        && collection.attributes[$0.key].judgement != $0.value
    }
    guard !news.isEmpty else { return }
    for (id, judgement) in news { collection.setJudgement(judgement, for: id) }
    publishAttributes()
    publishMiniatures()
  }

  /// It always ends with the attributes, which take back whatever the gallery showed too soon.
  func judge(_ ids: [AssetID], _ change: SidecarWriter.Change) {
    let verb: String = if case .rating = change { "rate" } else { "turn" }
    // Counted first, since what is published on the way holds the change already.
    collection.attributes.editCount += 1
    if let refusal = refusalToChangeFiles {
      publishAttributes()
      return complain("Can't \(verb): \(refusal)")
    }
    let pictures: [FilePath] = collection.locations(ofPictures: ids).compactMap(\.path)
    var (old, tally) = write(pictures.map { ($0, change) })
    // One picture's rating is plain to see and to put back. Those of many are not.
    let canUndo: Bool = verb == "rate" && pictures.count > 1 && !old.isEmpty
    if canUndo { deeds.append(.ratings(old)) }
    guard canUndo || tally.hasFailed else { return }
    tally.verbs = (verb, verb == "rate" ? "Rated" : "Turned")
    mailbox.post(.notice(Notice(tally.text, isError: tally.hasFailed, canUndo: canUndo)))
  }

  func putBack(ratings: [FilePath: Int]) {
    var tally: Tally = write(ratings.map { ($0, .rating($1)) }).tally
    tally.verbs = ("put back the rating of", "Put back the rating of")
    mailbox.post(.notice(Notice(tally.text, isError: tally.hasFailed)))
  }

  /// Why nothing may be written beside the pictures, if that is so.
  var refusalToChangeFiles: String? {
    !collection.holdsFiles
      ? "these pictures aren't files in a folder"
      : options.writesToDisk ? nil : "private mode writes nothing to disk"
  }

  /// Returns the ratings that were replaced.
  private func write(_ changes: [(picture: FilePath, change: SidecarWriter.Change)]) -> (
    old: [FilePath: Int], tally: Tally
  ) {
    let writer = SidecarWriter(
      for: changes.map(\.picture), naming: options.sidecarNaming, clues: clues)
    var (old, tally): ([FilePath: Int], Tally) = ([:], Tally())
    var written: Set<FilePath> = []
    for (picture, change) in changes {
      mailbox.noteProgress()
      do {
        let result = try writer.write(change, for: picture)
        old[picture] = result.old.rating
        written.formUnion(result.files)
        tally.done.append(picture)
        for id in collection.cells(showing: .file(picture)) {
          collection.setJudgement(result.new, for: id)
        }
      } catch {
        tally.failed.append((picture, error.reason))
      }
    }
    for folder in Set(written.map(\.parent)) { Draft.sweep(folder) }
    apply(FolderChanges(touched: written, written: written))
    publishAttributes()
    publishMiniatures()
    return (old, tally)
  }
}
