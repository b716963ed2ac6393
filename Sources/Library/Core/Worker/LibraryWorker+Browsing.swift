import Model
import Posix

/// Going from place to place, and the background work that each one starts.
extension LibraryWorker {
  func enter(_ folder: FilePath) {
    guard let parent = place.folder, place.shelf.folderPaths[folder] != nil else {
      return
    }
    do {
      let gathering = try Gathering(folder: folder, recursive: false)
      trail.leave(parent, marked: markedItems)
      trail.parents.append(parent)
      move(to: Place(gathering)) { _ in .entered }
    } catch {
      complain(error.message.withCapital)
    }
  }

  func goUp() {
    guard let left = place.folder, let parent = trail.parents.popLast()
    else { return }
    trail.leave(left, marked: markedItems)
    // A parent that is gone opens empty, so that the way further up stays open.
    let next = Place(
      (try? Gathering(folder: parent, recursive: false)) ?? Gathering(emptyFolder: parent))
    move(to: next) { .wentUp(folderIndex: next.shelf.folderPaths[left].flatMap($0.search)) }
  }

  func open(_ arguments: [[UInt8]]) {
    // Here a dash is a file's name, not standard input.
    let paths: [[UInt8]] = arguments.map { $0 == Array("-".utf8) ? Array("./-".utf8) : $0 }
    do {
      let next = Place(
        try CollectionLoader.gather(CollectionRequest(arguments: paths, recursive: isRecursive)))
      trail = Trail()
      move(to: next) { .replaced(openIndex: next.opening.flatMap($0.search)) }
    } catch {
      complain(error.message.withCapital)
    }
  }

  /// A feed that was refreshed after the user had opened something else is ignored.
  func replace(with album: Album) {
    guard place.gathering == nil else { return }
    place.forget(place.shelf.replace(with: album))
    place.title = album.title
    for identity in place.shelf.pictures { place.outdate(identity) }
    _ = loadMarks(of: place.shelf.pictures)
    readDates()
    publish()
  }

  private func move(to next: Place, change: (Shown) -> Listing.Change) {
    place = next
    arrangement.clearFilters()
    for (folder, identity) in place.shelf.folderPaths {
      place.shelf.setFolder(identity, path: folder, cover: trail.covers[folder])
    }
    beginVisit()
    _ = loadMarks(of: place.shelf.pictures)
    readDates()
    mailbox.post(.listing(listing(change: change)))
  }

  func beginVisit() {
    if let total = visit.progressTotal { mailbox.post(.indexing(done: total, total: total)) }
    visit.end()
    visit = Visit(number: visit.number + 1)
    findCovers(for: place.shelf.folders)
    guard let gathering = place.gathering else { return }
    mailbox.beginWork()
    visit.watcher = FolderWatcher(
      gathering, isRecursive: isRecursive, options: options,
      report: { [mailbox, number = visit.number] in
        mailbox.send(.finding(.changes($0), visit: number))
      }, ready: { [mailbox] in mailbox.endWork() })
  }

  /// Runs `work` on a thread of its own, with the library busy until it returns.
  func inBackground(
    _ work: @escaping @Sendable (Cancellation, _ report: (LibraryMessage.Finding) -> Void) -> Void
  ) {
    mailbox.beginWork()
    let body: @Sendable () -> Void = { [mailbox, stop = visit.stop, number = visit.number] in
      work(stop) { mailbox.send(.finding($0, visit: number)) }
      mailbox.endWork()
    }
    if !BackgroundThread.start(body) { body() }
  }

  private func findCovers(for identities: [Int]) {
    let folders: [FilePath] = identities.compactMap { place.shelf.items[$0].folder }
    guard !folders.isEmpty else { return }
    inBackground { stop, report in
      CoverFinder.find(for: folders, until: stop) { report(.covers($0)) }
    }
  }

  /// The library isn't busy for the later looks, which nobody should wait for.
  func findCovers(forNew folders: [FilePath]) {
    guard !folders.isEmpty else { return }
    let identities: [FilePath: Int] = place.shelf.folderPaths
    findCovers(for: folders.compactMap { identities[$0] })
    BackgroundThread.start { [mailbox, stop = visit.stop, number = visit.number] in
      CoverFinder.keepLooking(in: folders, until: stop) {
        mailbox.send(.finding(.covers($0), visit: number))
      }
    }
  }

  func apply(covers: [FilePath: FilePath?]) {
    let identities: [FilePath: Int] = place.shelf.folderPaths
    var changed: Set<Int> = []
    for (folder, cover) in covers {
      guard let identity = identities[folder] else { continue }
      trail.covers[folder] = cover
      guard place.shelf.items[identity] != Item(folder: folder, cover: cover)
      else { continue }
      place.shelf.setFolder(identity, path: folder, cover: cover)
      changed.insert(identity)
    }
    if !changed.isEmpty { publish(changed: changed) }
  }
}

extension String {
  fileprivate var withCapital: String { prefix(1).uppercased() + dropFirst() }
}
