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
    let (verb, past, noun): (String, String, String) =
      switch change {
      case .rating: ("rate", "Rated", "rating")
      case .turn: ("turn", "Turned", "turn")
      }
    // Counted first, since what is published on the way holds the change already.
    collection.attributes.editCount += 1
    if let refusal = refusalToChangeFiles {
      publishAttributes()
      return complain("Can't \(verb): \(refusal)")
    }
    let pictures: [FilePath] = collection.locations(ofPictures: ids).compactMap(\.path)
    var traces: [FilePath: [SidecarWriter.Trace]] = [:]
    let outcome = rewrite(pictures, verbs: (verb, past)) {
      (writer, picture) throws(SidecarWriter.Failure) in
      traces[picture] = try writer.write(change, for: picture)
      return traces[picture] ?? []
    }
    let canUndo: Bool = !traces.isEmpty
    if canUndo { deeds.append(.judging(traces, noun: noun)) }
    // One picture's change is plain to see, unless a search has dropped it for that.
    guard outcome.isError || pictures.count > 1 || (canUndo && firstShown(of: ids) == nil) else {
      return
    }
    mailbox.post(.notice(Notice(outcome.text, isError: outcome.isError, canUndo: canUndo)))
  }

  func takeBack(_ traces: [FilePath: [SidecarWriter.Trace]], noun: String) {
    let pictures = Array(traces.keys)
    let outcome = rewrite(pictures, verbs: ("undo the \(noun) of", "Undid the \(noun) of")) {
      (writer, picture) throws(SidecarWriter.Failure) in
      try writer.takeBack(traces[picture] ?? [])
      return traces[picture] ?? []
    }
    mailbox.post(
      .notice(
        Notice(
          outcome.text, isError: outcome.isError,
          restored: firstShown(of: collection.ids(of: pictures)))))
  }

  /// Why nothing may be written beside the pictures, if that is so.
  var refusalToChangeFiles: String? {
    !collection.holdsFiles
      ? "these pictures aren't files in a folder"
      : options.writesToDisk ? nil : "private mode writes nothing to disk"
  }

  /// Changes each picture's sidecars, and the collection with them. Returns how that went.
  private func rewrite(
    _ pictures: [FilePath], verbs: (plain: String, past: String),
    change: (SidecarWriter, FilePath) throws(SidecarWriter.Failure) -> [SidecarWriter.Trace]
  ) -> Notice {
    let writer = SidecarWriter(for: pictures, naming: options.sidecarNaming, clues: clues)
    var (tally, written): (Tally, Set<FilePath>) = (Tally(verbs: verbs), [])
    var meter = ProgressMeter("Saving \(pictures.count.counting("picture"))", total: pictures.count)
    for picture in pictures {
      mailbox.noteProgress()
      do {
        let traces: [SidecarWriter.Trace] = try change(writer, picture)
        written.formUnion(traces.map(\.sidecar))
        tally.done.append(picture)
        if let judgement = writer.judgement(of: picture, with: traces) {
          for id in collection.cells(showing: .file(picture)) {
            collection.setJudgement(judgement, for: id)
          }
        }
      } catch {
        tally.failed.append((picture, error.reason))
      }
      guard pictures.count > 1, let progress = meter.advance(by: 1) else { continue }
      mailbox.post(.notice(progress))
      if mailbox.hasWaitingCancel { break }
    }
    for folder in Set(written.map(\.parent)) { Draft.sweep(folder) }
    apply(FolderChanges(touched: written, written: written))
    publishAttributes()
    publishMiniatures()
    return Notice(tally.text, isError: tally.hasFailed)
  }
}
