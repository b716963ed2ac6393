import Model
import Posix

/// Trash and undo.
extension LibraryWorker {
  /// A long step is saved this many shots at a time, so that a kill leaves most of it to undo.
  private static let shotsPerCommit: Int = 500

  func moveToTrash(_ ids: [AssetID], sparing kept: Request.Keepers) {
    guard collection.source.capabilities.contains(.trash) else {
      return complain("Can't move to the trash: these pictures aren't files in a folder")
    }
    guard options.writesToDisk else {
      return complain("Can't move to the trash: private mode writes nothing to disk")
    }
    // A keeper may have been renamed a moment ago, even to the name of one of these.
    background.watcher?.flush()
    for changes in mailbox.takeWaitingChanges() { apply(changes) }
    // A filter that was typed just before may have hidden some since they were chosen.
    let chosen: [Location] = collection.locations(
      ofPictures: ids.filter { shown.index(of: $0) != nil })
    guard let marked = kept == .none ? [] : readKeepers() else { return }
    let selection: [Location] =
      kept == .outsideSelection ? chosen.filter { unseenMarks.remove($0) == nil } : []
    var plan = TrashPlan(
      chosen.compactMap(\.path), sparing: marked, except: selection.compactMap(\.path))
    let (outcome, canUndoLater) = carryOut(&plan)
    if plan.sparedCount > 0, loadMarks(of: collection.inventory.pictures) { publishAttributes() }
    var sentences: [String] = [
      plan.shots.isEmpty ? "Nothing to move to the trash" : outcome.trashText
    ]
    if plan.sparedCount > 0 {
      sentences.append("Kept \(plan.sparedCount.grouped) marked elsewhere")
    }
    if !canUndoLater { sentences.append("Can't save the undo, so it lasts only until you quit") }
    let isError: Bool = plan.shots.isEmpty || !outcome.failed.isEmpty
    mailbox.post(
      .notice(
        Notice(sentences.joined(separator: ". "), isError: isError, canUndo: !outcome.done.isEmpty))
    )
  }

  /// Nil, with a notice, unless the marks can be read and the user has been shown them.
  private func readKeepers() -> [FilePath]? {
    guard let marked = try? marks.allMarkedFiles() else {
      complain(
        "Nothing was trashed: the saved marks can't be read, so keepers could be among these")
      return nil
    }
    guard exchange(&marks.hasMissedMarks, with: false) else { return marked }
    if loadMarks(of: collection.inventory.pictures) { publishAttributes() }
    complain(
      "Nothing was trashed: the saved marks couldn't be read earlier. Check them, and try again")
    return nil
  }

  private func carryOut(_ plan: inout TrashPlan) -> (outcome: TrashOutcome, canUndoLater: Bool) {
    let step: Int = UndoHistory.Step().number
    var outcome = TrashOutcome()
    var (gone, unsaved): ([FilePath], [TrashedShot]) = ([], [])
    var canUndoLater = true
    func save() {
      if !unsaved.isEmpty, !undoHistory.add(unsaved, toStep: step) { canUndoLater = false }
      unsaved = []
    }
    func move(_ path: FilePath) -> TrashedFile? {
      mailbox.noteProgress()
      do { return try trash.add(path) } catch { outcome.failed.append((path, error)) }
      return nil
    }
    for shot in plan.shots {
      guard let primary = move(shot.primary) else { continue }
      let files: [TrashedFile] = [primary] + plan.companions(following: shot).compactMap(move)
      gone += shot.names
      outcome.done.append(TrashedShot(name: shot.names[0], files: files))
      unsaved += outcome.done.suffix(1)
      if unsaved.count == Self.shotsPerCommit { save() }
    }
    if !gone.isEmpty {
      collection.remove(gone, keepingPlaces: true)
      publish()
    }
    save()
    return (outcome, canUndoLater)
  }

  func undo() {
    let ownPath: (FilePath) -> FilePath? = collection.files?.ownPaths() ?? { _ in nil }
    guard
      let step = undoHistory.next(fromHere: { ownPath($0) != nil })
    else { return mailbox.post(.notice(Notice("Nothing to undo"))) }
    var outcome = TrashOutcome()
    func restore(_ file: TrashedFile) -> Bool {
      mailbox.noteProgress()
      do { try trash.restore(file) } catch {
        outcome.failed.append((file.original, error))
        return false
      }
      return true
    }
    // Companions stay with a picture that can't come back, or they would join a stranger.
    for shot in step.shots where restore(shot.files[0]) {
      let files: [TrashedFile] = [shot.files[0]] + shot.files.dropFirst().filter(restore)
      outcome.done.append(TrashedShot(name: shot.name, files: files))
    }
    // The collection may reach these folders by other links than it did when they were trashed.
    let paths: [FilePath] = outcome.done.flatMap { shot in
      shot.files.flatMap {
        [shot.name.parent.appending($0.original.lastComponent.bytes)]
          + [ownPath($0.original)].compactMap { $0 }
      }
    }
    apply(FolderChanges(touched: Set(paths), written: Set(paths)))
    let first: AssetID? = collection.ids(of: paths).compactMap(shown.index).min().map {
      shown.ids[$0]
    }
    mailbox.post(
      .notice(Notice(outcome.undoText, isError: !outcome.failed.isEmpty, restored: first)))
    undoHistory.finish(step, isWhole: outcome.failed.isEmpty)
  }
}
