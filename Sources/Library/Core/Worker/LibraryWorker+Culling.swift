import Model
import Posix

/// Marks, trash, undo and actions.
extension LibraryWorker {
  var markedIndices: Set<Int> { Set(place.marked.lazy.compactMap(shown.index)) }

  /// In order, whatever the filters.
  var markedItems: [Item] {
    guard !place.marked.isEmpty else { return [] }
    // A list may name a picture twice, but a command such as `mv` must get it once.
    var seen: Set<Location> = []
    return arrangement.sorted(&place).filter(place.marked.contains).map { place.shelf.items[$0] }
      .filter { seen.insert($0.image).inserted }
  }

  /// Returns those of the pictures that turn out to be marked.
  func loadMarks(of identities: [Int]) -> [Int] {
    let found: [Int] = marks.marked(among: identities, source: place.source)
    place.marked.formUnion(found)
    return found
  }

  func publishMarks(changed: [Int]) {
    guard !changed.isEmpty else { return }
    guard !arrangement.showsOnlyMarked else { return publish() }
    mailbox.post(
      .marks(
        MarkChange(
          marked: markedIndices, changed: shown.indices(of: changed),
          markedCount: place.marked.count)))
  }

  /// Saves first, so that a mark that shows is on the disk.
  func mark(_ sources: [Location], _ isMarked: Bool) {
    let known: [Int] = place.identities(of: sources)
    marks.set(known.map(place.source), isMarked: isMarked)
    publishMarks(
      changed: known.filter {
        isMarked ? place.marked.insert($0).inserted : place.marked.remove($0) != nil
      })
  }

  func moveToTrash(_ sources: [Location]) {
    guard place.gathering != nil else {
      return complain("Can't move to the trash: these pictures aren't files in a folder")
    }
    guard options.writesToDisk else {
      return complain("Can't move to the trash: private mode writes nothing to disk")
    }
    var seen: Set<Location> = []
    let paths: [FilePath] =
      sources.filter { seen.insert($0).inserted && !place.shelf.identities(of: $0).isEmpty }
      .compactMap(\.path)
    var outcome = TrashOutcome()
    for path in paths {
      do { outcome.done.append(try trash.add(path)) } catch { outcome.failed.append((path, error)) }
    }
    if !outcome.done.isEmpty {
      undoSteps.append(outcome.done)
      place.remove(outcome.done.map { .file($0.original) }, keepingPlaces: true)
      publish()
    }
    guard !paths.isEmpty else { return complain("Nothing to move to the trash") }
    let text: String = outcome.trashText
    mailbox.post(
      .notice(LibraryNotice(text, isError: !outcome.failed.isEmpty, canUndo: !outcome.done.isEmpty))
    )
  }

  func undo() {
    guard let step = undoSteps.popLast() else {
      return mailbox.post(.notice(LibraryNotice("Nothing to undo")))
    }
    var outcome = TrashOutcome()
    for file in step {
      do {
        try trash.restore(file)
        outcome.done.append(file)
      } catch {
        outcome.failed.append((file.original, error))
      }
    }
    let paths: [FilePath] = outcome.done.map(\.original)
    apply(FolderChanges(touched: Set(paths), written: Set(paths)))
    let restored: [Int] = shown.indices(of: place.identities(of: paths.map(Location.file)))
    mailbox.post(
      .notice(LibraryNotice(outcome.undoText, isError: !outcome.failed.isEmpty, restored: restored))
    )
  }

  func runAction(_ command: String, orOn fallback: Location?) {
    let marked: [Location] = markedItems.map(\.image)
    let sources: [Location] = marked.isEmpty ? fallback.map { [$0] } ?? [] : marked
    let arguments: [[UInt8]] = sources.compactMap {
      switch $0 {
      case .file(let path): path.bytes
      case .remote(let address): Array(address.utf8)
      case .builtIn: nil
      }
    }
    guard !arguments.isEmpty else {
      return complain(
        sources.isEmpty
          ? "Mark or choose a picture first" : "Can't run a command on built-in pictures")
    }
    mailbox.beginWork()
    Action(command: command, arguments: arguments, output: options.actionOutput).run(
      report: { [mailbox] in mailbox.post(.notice($0)) },
      settled: { [mailbox] in mailbox.endWork() })
  }
}
