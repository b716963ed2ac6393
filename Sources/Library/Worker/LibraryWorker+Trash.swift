import Model
import Posix

/// Moving shots to the trash.
extension LibraryWorker {
  /// Seconds for which a trash waits for a copy of the same pictures.
  private static let copyingAllowance: Double = 2

  /// It always ends with a snapshot, which brings back whatever the gallery took out too soon.
  func moveToTrash(_ ids: [AssetID], sparing kept: Request.Keepers) {
    let notice: Notice
    do {
      var plan: TrashPlan = try plan(for: ids, sparing: kept)
      notice = carryOut(&plan)
    } catch {
      notice = Notice(error.text, isError: true)
    }
    collection.attributes.editCount += 1
    publish()
    let stayed: AssetID? = kept == .none ? ids.first { shown.index(of: $0) != nil } : nil
    mailbox.post(
      .notice(
        Notice(notice.text, isError: notice.isError, canUndo: notice.canUndo, restored: stayed)))
  }

  private struct Refusal: Error {
    let text: String
  }

  private func plan(for ids: [AssetID], sparing kept: Request.Keepers) throws(Refusal) -> TrashPlan
  {
    if let refusal = refusalToChangeFiles {
      throw Refusal(text: "Can't move to the trash: \(refusal)")
    }
    // A keeper may have been renamed a moment ago, even to the name of one of these.
    background.watcher?.flush()
    for changes in mailbox.takeWaitingChanges() { apply(changes) }
    let stale: [FilePath] = collection.misremembered(among: ids)
    guard stale.isEmpty else {
      apply(FolderChanges(touched: Set(stale), written: Set(stale)))
      throw Refusal(
        text:
          "Nothing was trashed: some of these have changed on the disk. Check them, and try again")
    }
    // A filter that was typed just before may have hidden some since they were chosen.
    let chosen: [Location] = collection.locations(
      ofPictures: ids.filter { shown.index(of: $0) != nil })
    guard courier.awaitPictures(Set(chosen.compactMap(\.path)), seconds: Self.copyingAllowance)
    else {
      throw Refusal(text: "Nothing was trashed: some of these are still being copied")
    }
    guard kept != .none else {
      return TrashPlan(chosen.compactMap(\.path), sparing: [], clues: clues)
    }
    // These pictures are still in view, so the user may have marked one while this was waiting.
    let marked: [FilePath] =
      try readKeepers()
      + collection.locations(ofPictures: mailbox.waitingToBeMarked).compactMap(\.path)
    let selection: [Location] =
      kept == .outsideSelection ? chosen.filter { unseenMarks.remove($0) == nil } : []
    return TrashPlan(
      chosen.compactMap(\.path), sparing: marked, except: selection.compactMap(\.path),
      clues: clues)
  }

  /// Refuses unless the marks can be read and the user has been shown them.
  private func readKeepers() throws(Refusal) -> [FilePath] {
    guard let marked = try? marks.allMarkedFiles() else {
      throw Refusal(
        text: "Nothing was trashed: the saved marks can't be read, so keepers could be among these")
    }
    mailbox.noteProgress()
    marks.save()
    mailbox.noteProgress()
    guard exchange(&marks.hasMissedMarks, with: false) else { return marked }
    loadMarks(of: collection.inventory.pictures)
    throw Refusal(
      text:
        "Nothing was trashed: the saved marks couldn't be read earlier. Check them, and try again")
  }

  private func carryOut(_ plan: inout TrashPlan) -> Notice {
    var step = UndoHistory.Step()
    var outcome = TrashOutcome()
    var gone: [FilePath] = []
    var canUndoLater = true
    for shot in plan.shots {
      func move(_ path: FilePath) -> TrashedFile? {
        mailbox.noteProgress()
        do {
          // Saved first, so that whatever a kill leaves in the trash can be undone.
          return try trash.add(path) {
            canUndoLater = canUndoLater && undoHistory.save($0, of: shot.names[0], in: step)
          }
        } catch {
          outcome.failed.append((path, error))
          return nil
        }
      }
      guard let primary = move(shot.primary) else { continue }
      let others: [FilePath] = plan.companions(following: shot) {
        !collection.ids(of: [$0]).isEmpty
      }
      let files: [TrashedFile] = [primary] + others.compactMap(move)
      gone += shot.names
      outcome.done.append(TrashedShot(name: shot.names[0], files: files))
    }
    step.shots = outcome.done
    undoHistory.add(step)
    if !step.shots.isEmpty { deeds.append(.trash(step.number)) }
    collection.remove(gone, keepingPlaces: true)
    var sentences: [String] = [
      plan.shots.isEmpty ? "Nothing to move to the trash" : outcome.trashText
    ]
    if plan.sparedCount > 0 {
      loadMarks(of: collection.inventory.pictures)
      sentences.append("Kept \(plan.sparedCount.grouped) that other marks protect")
    }
    if !canUndoLater { sentences.append("Can't save the undo, so it lasts only until you quit") }
    return Notice(
      sentences.joined(separator: ". "), isError: plan.shots.isEmpty || !outcome.failed.isEmpty,
      canUndo: !outcome.done.isEmpty)
  }
}
