import Model
import Posix

/// Something of this run that `undo` can take back.
enum Deed {
  /// By the number of its step in the `UndoHistory`.
  case trash(Int)
  case transfer(number: Int, Request.Transfer, to: FilePath)
  /// By picture. The noun says what was changed.
  case judging([FilePath: [SidecarWriter.Trace]], noun: String)
}

/// Undo, and taking single shots back out of the trash.
extension LibraryWorker {
  /// This run's deeds come first, and then the trash steps that earlier runs saved.
  func undo() {
    while case .trash(let number)? = deeds.last, undoHistory.step(number) == nil {
      deeds.removeLast()
    }
    takeBack(deeds.popLast())
  }

  /// It reads what earlier runs saved only when the answer may have changed.
  func publishCanUndo() {
    let check: (Int, Int) = (deeds.count, collection.number)
    guard exchange(&undoCheck, with: check).map({ $0 != check }) ?? true else { return }
    let hasDeed: Bool = deeds.contains {
      if case .trash(let number) = $0 { undoHistory.step(number) != nil } else { true }
    }
    let now: Bool = hasDeed || undoHistory.next(fromHere: isFromHere) != nil
    if exchange(&canUndo, with: now) != now { mailbox.post(.canUndo(now)) }
  }

  /// Once a copy or a move has been undone, or has failed to be. A move that has failed gets one more
  /// try, and nothing before it is undone by keys that were pressed meanwhile.
  func continueUndoing(after delivery: Delivery) {
    let waiting: [Deed?] = waitingUndos.take() ?? []
    guard delivery.remaining.isEmpty else {
      deeds += waiting.reversed().compactMap { $0 }
      guard retriedUndos.insert(delivery.number).inserted else { return }
      return deeds.append(.transfer(number: delivery.number, delivery.kind, to: delivery.folder))
    }
    for deed in waiting { takeBack(deed) }
  }

  /// It waits its turn while a copy or a move is being undone.
  private func takeBack(_ deed: Deed?) {
    guard waitingUndos == nil else {
      waitingUndos?.append(deed)
      return
    }
    var step: UndoHistory.Step?
    switch deed {
    case .transfer(let number, let kind, let folder):
      waitingUndos = []
      return courier.send(
        Delivery(number: number, kind: kind, folder: folder, parcels: [], isUndo: true))
    case .judging(let traces, let noun): return takeBack(traces, noun: noun)
    case .trash(let number): step = undoHistory.step(number)
    case nil: step = undoHistory.next(fromHere: isFromHere)
    }
    guard let step else { return mailbox.post(.notice(Notice("Nothing to undo"))) }
    undoHistory.finish(step, isWhole: restore(step.shots))
  }

  var trashedShots: [TrashedShot] { undoHistory.allShots(fromHere: isFromHere) }

  /// `file` is a shot's picture in the trash.
  func restore(_ file: FilePath) {
    if let shot = trashedShots.first(where: { $0.files[0].file == file }) {
      if restore([shot]) { undoHistory.forget(shot) }
    } else {
      complain("Can't restore it: \(TrashError.notInTrash.reason)")
    }
    list(.trashed)
  }

  func firstShown(of ids: [AssetID]) -> AssetID? {
    ids.compactMap(shown.index).min().map { shown.ids[$0] }
  }

  private var isFromHere: (FilePath) -> Bool {
    { [ownPath = collection.files?.ownPaths()] in ownPath?($0) != nil }
  }

  /// Returns whether all of them came back.
  private func restore(_ shots: [TrashedShot]) -> Bool {
    let ownPath: (FilePath) -> FilePath? = collection.files?.ownPaths() ?? { _ in nil }
    var outcome = TrashOutcome()
    undoCheck = nil
    func restore(_ file: TrashedFile) -> Bool {
      mailbox.noteProgress()
      do { try trash.restore(file) } catch {
        outcome.failed.append((file.original, error))
        return false
      }
      return true
    }
    // Companions stay with a picture that can't come back, or they would join a stranger.
    for shot in shots where restore(shot.files[0]) {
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
    let first: AssetID? = firstShown(of: collection.ids(of: paths))
    mailbox.post(
      .notice(Notice(outcome.undoText, isError: !outcome.failed.isEmpty, restored: first)))
    return outcome.failed.isEmpty
  }
}
