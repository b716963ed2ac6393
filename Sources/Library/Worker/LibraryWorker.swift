import Model
import Posix
import Web

/// The library's state, and the thread that changes it. Only `run` touches it once that starts.
final class LibraryWorker: @unchecked Sendable {
  let options: LibraryOptions
  let mailbox: LibraryMailbox
  let marks: MarkStore
  let trash: Trash
  let undoHistory: UndoHistory
  let indexFile: IndexFile
  let courier: Courier
  let quickCrew: Crew = Crew(niceness: 10)
  let slowCrew: Crew = Crew(niceness: 19)
  /// The index's `restartCount` when it was last acted on.
  var indexRestartCount: Int = 0
  var collection: OpenCollection
  var collectionCount: Int = 1
  var sorter: Sorter
  var history: FolderHistory
  var background: BackgroundWork = BackgroundWork()
  var backups: BackupTracker = BackupTracker()
  /// Marks that were saved already, unknown to the user, when the user made them again.
  var unseenMarks: Set<Location> = []
  var missingTops: [FilePath] = []
  /// What `undo` takes back, the latest last.
  var deeds: [Deed] = []
  /// While a copy or a move is being undone, the undos that were asked for since. Nil is an earlier run's.
  var waitingUndos: [Deed?]?
  var retriedUndos: Set<Int> = []
  var canUndo: Bool = false
  /// The count of deeds and the collection that `canUndo` is for. Nil once the trash has changed.
  var undoCheck: (deedCount: Int, collection: Int)?
  var wantsChips: Bool = false
  private var chips: [Chip] = []
  var recentFolders: RecentFolders {
    RecentFolders(path: options.dataFolder?.appending("fluidview/recent-folders"))
  }
  /// The latest snapshot.
  private(set) var shown: Snapshot

  init(_ source: any Source, options: LibraryOptions, mailbox: LibraryMailbox) throws(SourceError) {
    self.options = options
    self.mailbox = mailbox
    marks = MarkStore(
      path: options.marksFile,
      isWritable: options.mayChangeFiles, lockSeconds: options.lockSeconds
    ) { mailbox.post(.notice(Notice($0, isError: true))) }
    courier = Courier(marksFile: options.marksFile, mailbox: mailbox)
    trash = Trash(home: options.dataFolder?.appending("Trash"))
    undoHistory = UndoHistory(
      path: options.mayChangeFiles ? options.dataFolder?.appending("fluidview/undo.sqlite") : nil)
    indexFile = IndexFile(
      folder: options.cacheFolder?.appending("fluidview"), isWritable: options.writesToDisk,
      lockSeconds: options.indexesAll ? 60 : 2)
    do {
      collection = try Self.open(
        source, number: 0, by: options.query.order, options: options, indexFile, mailbox)
    } catch {
      guard options.waitsForPictures else { throw error }
      collection = OpenCollection(
        source, contents: Contents(title: source.name, assets: []), number: 0)
      if collection.holdsFiles {
        collection.attach(to: indexFile) { mailbox.send(.lost($0)) }
        missingTops = collection.files?.scan.tops ?? []
      } else {
        collection.availability = .failed(error.message)
      }
    }
    history = FolderHistory(opening: source)
    sorter = Sorter(query: options.query)
    shown = sorter.snapshot(of: &collection)
    (shown.change, shown.isLibrary) = (firstChange(in: shown), isLibrary)
    if !options.waitsForPictures { try refuseIfEmpty(collection) }
  }

  @Sendable func run() {
    while let message = mailbox.nextMessage() {
      switch message {
      case .start:
        beginBackgroundWork()
        let hasCompanions: Bool = loadCompanions()
        if loadMarks(of: collection.inventory.pictures) { publishAttributes() }
        readDates()
        if hasCompanions || shown.isSearching { publish() }
      case .request(let request): handle(request)
      case .saveMarks: marks.save()
      case .delivered(let delivery): finish(delivery)
      case .saveCatalog: saveCatalog()
      case .lost(let losses):
        for loss in losses where loss.id.collection == collection.number { collection.take(loss) }
      case .listMarked(let answer):
        let files: [Location] = handedOn(
          history.allMarked(here: markedPictures, in: collection.source.folder))
        answer.withLock { $0 = files }
      case .finding(let finding, let cancellation): if !cancellation.isCancelled { handle(finding) }
      }
      continueIndexing()
      publishCanUndo()
      mailbox.hasUnsavedMarks = marks.hasFailedToSave
      mailbox.didHandle(message)
    }
    background.end()
  }

  private func handle(_ request: Request) {
    if options.isReadOnly, let refused = request.changingDeed {
      return complain("Can't \(refused): the gallery is read-only")
    }
    switch request {
    case .query(let query):
      let isReordered: Bool = query.order != sorter.query.order
      sorter.query = query
      if isReordered || (!query.text.isEmpty && !collection.index.keepsWords) { readDates() }
      publish()
    // A sweep marks faster than a slow disk commits, so the edits that wait share one commit.
    case .edit(let ids, .mark(let isMarked)): mark([(ids, isMarked)] + mailbox.takeWaitingMarks())
    case .edit(let ids, .rate(let rating)): judge(ids, .rating(rating))
    case .edit(let ids, .turn(let quarters)): judge(ids, .turn(quarters))
    case .clearMarks:
      mark([(collection.inventory.pictures.filter { collection.attributes[$0].isMarked }, false)])
    case .judgements(let ids):
      background.inView = ids
      readJudgements()
    case .suggest(let isWanted):
      (wantsChips, chips) = (isWanted, [])
      readDates()
      publishChips()
    case .trash(let ids, let keepers): moveToTrash(ids, sparing: keepers)
    case .undo: undo()
    case .restore(let file): restore(file)
    case .transfer(let ids, let kind, let folder): transfer(ids, kind, to: folder)
    case .cancel: courier.cancelAll()
    case .list(let topic): list(topic)
    case .makeFolder(let name, let parent): makeFolder(named: name, in: parent)
    case .launch(let application, let ids): launch(application, on: ids)
    case .enter(let id): enter(id)
    case .goUp: goUp()
    case .showLibrary(let isTimeline): showLibrary(isTimeline)
    case .index(let ids): index(first: ids)
    case .open(let arguments): open(arguments)
    case .refresh: if background.fetch == nil { fetch() }
    case .retry: retryFetch()
    case .reshuffle(let last): reshuffle(after: last)
    case .presenting(let ids, let today): notePresenting(ids, on: today)
    case .details(let id): postDetails(of: id)
    case .dates(let ids): postDates(of: ids)
    case .run(let command, let subjects): run(command, on: subjects)
    }
  }

  private func handle(_ finding: LibraryMessage.Finding) {
    switch finding {
    case .changes(let changes): apply(changes)
    case .indexed(let jobs, let outcomes, let effort): finishBatch(jobs, outcomes, effort)
    case .stalled(let batch): background.indexing.slowBatches[batch]? = true
    case .rested:
      background.hasRested = true
      // So that the first change on the disk costs no more than any other.
      if collection.holdsFiles { collection.inventory.prepareLookup() }
    case .judged(let judgements, let reading): apply(judgements, of: reading)
    case .covers(let covers): apply(covers: covers)
    case .links(let links): apply(links: links)
    case .counts(let counts): apply(counts: counts)
    case .listed(let result, let source): apply(fetched: result, by: source)
    }
  }

  // MARK: Telling the caller

  private var isLibrary: Bool? { history.libraryTops == nil ? nil : collection.isTimeline }

  func complain(_ text: String) { mailbox.post(.notice(Notice(text, isError: true))) }

  /// Posts the same collection again, with the assets whose content changed.
  func publish(reloaded: Set<AssetID> = []) { publish { _ in .rearranged(reloaded: reloaded) } }

  func publish(change: (Snapshot) -> Snapshot.Change) {
    favourPictures()
    collection.index.news = IndexStanding.News(miniatures: collection.index.news.miniatures)
    shown = sorter.snapshot(of: &collection)
    (shown.change, shown.canGoUp) = (change(shown), !history.parents.isEmpty)
    shown.isLibrary = isLibrary
    mailbox.post(.snapshot(shown))
    publishChips()
  }

  func publishAttributes() {
    guard !sorter.query.showsOnlyMarked, !Search(sorter.query.text).hasTerms else {
      return publish()
    }
    collection.index.news.hasAttributes = false
    shown.setAttributes(collection.attributes, showsAll: !sorter.query.isFiltered)
    mailbox.post(.attributes(shown))
    publishChips()
  }

  func publishMiniatures() {
    let ids: [AssetID] = exchange(&collection.index.news.miniatures, with: [])
    if !ids.isEmpty { mailbox.post(.miniatures(ids)) }
  }

  func makeChips() -> ChipMaker {
    collection.chipMaker(among: shown.ids[shown.pictures], for: shown.query.text)
  }

  private func publishChips() {
    guard wantsChips else { return }
    let new: [Chip] = makeChips().chips
    if exchange(&chips, with: new) != new { mailbox.post(.chips(new)) }
  }

  /// Where the command line asks to begin.
  func firstChange(in snapshot: Snapshot) -> Snapshot.Change {
    let asked: AssetID? =
      options.startAt.flatMap {
        snapshot.ids[snapshot.pictures].prefix($0).last
      } ?? options.startName.flatMap(snapshot.picture(named:))
    let remembered: AssetID? = options.startFile.flatMap { file in
      collection.inventory.pictures(beginningWithAny: [file]).first {
        collection.location($0).path == file
      }
    }
    let left: AssetID? = history.lastLeft.flatMap { collection.inventory.folderIDs[$0] }
    return .replaced(
      start: left ?? (history.hasMoved ? nil : asked) ?? collection.opening ?? remembered,
      isOpen: collection.opening != nil && !options.beginsInGrid)
  }
}
