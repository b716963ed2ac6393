import Model
import Posix

/// Going from one collection to another, and the background work that each one starts.
extension LibraryWorker {
  /// A tree by date opens as the index remembers it, and anything else is listed.
  static func open(
    _ source: any Source, number: Int, by order: Query.Order?, options: LibraryOptions,
    _ file: IndexFile, _ mailbox: LibraryMailbox
  ) throws(SourceError) -> OpenCollection {
    let report: StoredMiniatures.LossReport = { mailbox.send(.lost($0)) }
    if order == .date, !options.indexesAll,
      let known = OpenCollection(
        remembering: source, number: number, from: file, reportLoss: report)
    {
      return known
    }
    var listed = try OpenCollection(opening: source, number: number)
    listed.attach(to: file, reportLoss: report)
    return listed
  }

  private func open(_ source: any Source, by order: Query.Order?) throws(SourceError)
    -> OpenCollection
  {
    try Self.open(source, number: collectionCount, by: order, options: options, indexFile, mailbox)
  }

  func enter(_ id: AssetID) {
    guard let tile = collection.inventory.asset(id), tile.isFolder,
      let source = collection.source.entering(tile.primary)
    else { return }
    do {
      let next: OpenCollection = try open(source, by: sorter.query.order)
      history.leave(collection.source.folder, marked: markedPictures)
      history.parents.append(collection.source)
      move(to: next) { _ in .entered }
    } catch {
      complain(error.message.withCapital)
    }
  }

  func goUp() {
    guard let parent = history.parents.popLast() else { return }
    let left: Location? = collection.source.folder
    history.leave(left, marked: markedPictures)
    history.lastLeft = left
    // A parent that is gone opens empty, so that the way further up stays open.
    let next: OpenCollection =
      (try? open(parent, by: sorter.query.order))
      ?? OpenCollection(
        parent, contents: Contents(title: parent.name, assets: []), number: collectionCount)
    move(to: next) { _ in .wentUp(from: left.flatMap { next.inventory.folderIDs[$0] }) }
  }

  func showLibrary(_ isTimeline: Bool) {
    guard let tops = history.libraryTops, isTimeline != collection.isTimeline else { return }
    let source: any Source =
      if isTimeline {
        FolderSource(timelineOf: tops)
      } else if tops.count == 1 {
        FolderSource(tops[0])
      } else {
        TopFoldersSource(tops: tops)
      }
    do {
      let next: OpenCollection = try open(source, by: isTimeline ? .date : nil)
      history.leave(collection.source.folder, marked: markedPictures)
      (history.parents, sorter.query) = ([], Query(order: isTimeline ? .date : nil))
      move(to: next) { _ in .replaced(start: nil, isOpen: false) }
    } catch {
      complain(error.message.withCapital)
    }
  }

  func open(_ arguments: [[UInt8]]) {
    // Here a dash is a file's name, not standard input.
    let paths: [[UInt8]] = arguments.map { $0 == Array("-".utf8) ? Array("./-".utf8) : $0 }
    do {
      let source: any Source =
        if paths.count == 1, let address = Address(argument: paths[0]),
          let downloader = options.downloader
        {
          try address.source(
            subfolders: options.flattensDrops ? .flattened : .tiles, downloader: downloader)
        } else {
          try PathArguments(arguments: paths, recursive: options.flattensDrops).source()
        }
      let next: OpenCollection = try open(source, by: sorter.query.order)
      try refuseIfEmpty(next)
      history = FolderHistory(opening: source, wasDropped: true)
      move(to: next) { _ in .replaced(start: next.opening, isOpen: next.opening != nil) }
    } catch {
      complain(error.message.withCapital)
    }
  }

  /// A folder with nothing to show is an error, unless an undo would put something back.
  func refuseIfEmpty(_ next: OpenCollection) throws(SourceError) {
    guard let files = next.files, !files.scan.isList, next.inventory.pictures.isEmpty,
      next.inventory.folders.isEmpty
    else { return }
    let ownPath: (FilePath) -> FilePath? = files.ownPaths()
    guard undoHistory.latestSaved(fromHere: { ownPath($0) != nil }) != nil else {
      throw files.scan.tops.count == 1 ? .emptyFolder(files.scan.base) : .nothingListed
    }
    mailbox.post(.notice(Notice("This folder's pictures are in the trash", canUndo: true)))
  }

  func move(
    to next: OpenCollection, keepingFilters: Bool = false, change: (Snapshot) -> Snapshot.Change
  ) {
    saveCatalog()
    mailbox.hasUnsavedCatalog = false
    let editCount: Int = collection.attributes.editCount
    collection = next
    collection.attributes.editCount = editCount
    if collection.index.miniatures == nil {
      collection.attach(to: indexFile) { [mailbox] in mailbox.send(.lost($0)) }
    }
    collectionCount += 1
    wantsChips = false
    if !keepingFilters { sorter.query = sorter.query.unfiltered }
    (backups, missingTops) = (BackupTracker(), [])
    for (folder, id) in collection.inventory.folderIDs {
      collection.inventory.setFolder(id, at: folder, cover: history.covers[folder])
    }
    beginBackgroundWork()
    loadCompanions()
    loadMarks(of: collection.inventory.pictures)
    readDates()
    publish(change: change)
    if collection.availability == .loading { fetch() }
  }

  /// Returns whether there are any.
  @discardableResult func loadCompanions() -> Bool {
    guard let scan = collection.files?.scan else { return false }
    collection.companions = CompanionIndex(scan.findCompanions().paths(in: scan.base))
    findLinks()
    return !collection.companions.isEmpty
  }

  func beginBackgroundWork() {
    if background.indexing.showsProgress { mailbox.post(.indexing(nil)) }
    if background.indexing.isAwaited { mailbox.endWork() }
    background.end()
    background = BackgroundWork()
    mailbox.setFetching(false)
    scheduleRest()
    findRemoteCovers()
    findCovers(for: collection.inventory.folders.compactMap { collection.location($0).path })
    guard let scan = collection.files?.scan, !options.indexesAll else { return }
    mailbox.beginWork()
    background.watcher = FolderWatcher(
      scan, limits: options.watching,
      report: { [mailbox, stop = background.cancellation] in
        mailbox.send(.finding(.changes($0), stop))
      },
      ready: { [mailbox] in mailbox.endWork() })
  }

  private func scheduleRest() {
    let seconds: Double = options.indexesAll ? 0 : options.restSeconds
    let isScheduled: Bool =
      seconds > 0
      && BackgroundThread.start { [mailbox, stop = background.cancellation] in
        stop.sleep(seconds: seconds)
        mailbox.send(.finding(.rested, stop))
      }
    background.hasRested = !isScheduled
  }

  /// Runs `work` on a thread of its own, with the library busy until it returns.
  func inBackground(
    _ work: @escaping @Sendable (Cancellation, _ report: (LibraryMessage.Finding) -> Void) -> Void
  ) {
    mailbox.beginWork()
    let body: @Sendable () -> Void = { [mailbox, stop = background.cancellation] in
      work(stop) { mailbox.send(.finding($0, stop)) }
      mailbox.endWork()
    }
    if !BackgroundThread.start(body) { body() }
  }
}

extension String {
  fileprivate var withCapital: String { prefix(1).uppercased() + dropFirst() }
}
