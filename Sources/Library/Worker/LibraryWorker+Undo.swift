import Model
import Posix

/// Something of this run that `undo` can take back.
enum Deed {
  /// By the number of its step in the `UndoHistory`.
  case trash(Int)
  case transfer(number: Int, Request.Transfer, to: FilePath)
  /// As they were before.
  case ratings([FilePath: Int])
}

/// Undo, and taking single shots back out of the trash.
extension LibraryWorker {
  /// This run's deeds come first, and then the trash steps that earlier runs saved.
  func undo() {
    switch deeds.popLast() {
    case .transfer(let number, let kind, let folder):
      courier.send(Delivery(number: number, kind: kind, folder: folder, parcels: [], isUndo: true))
    case .ratings(let old): putBack(ratings: old)
    case .trash(let number) where !undoHistory.hasStep(number): undo()
    case .trash, nil:
      guard let step = undoHistory.next(fromHere: isFromHere) else {
        return mailbox.post(.notice(Notice("Nothing to undo")))
      }
      undoHistory.finish(step, isWhole: restore(step.shots))
    }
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
