import Model
import Posix

/// Handing the index's work to other threads in batches, and passing on what they find. It runs
/// while the order goes by date, and once the gallery has asked for it, for a search or for a random slideshow.
extension LibraryWorker {
  /// Up to this many files are read on the spot, so that they appear in their right places.
  private static let directReadLimit: Int = 16

  private var wantsMiniatures: Bool { sorter.query.order == .date || background.indexing.isAsked }
  private var wantsWords: Bool { wantsChips || !sorter.query.text.isEmpty }
  private var wantsIndex: Bool {
    wantsMiniatures || collection.index.keepsWords || collection.rota != nil
  }

  private var indexer: Indexer {
    Indexer(
      file: indexFile, maker: options.miniatureMaker, companions: collection.companions,
      stop: background.cancellation)
  }

  func index(first ids: ArraySlice<AssetID>) {
    background.indexing.isAsked = true
    let own: Int = collection.number
    collection.index.queue.want(ids.compactMap { $0.collection == own ? $0.number : nil })
    readDates()
  }

  /// Sees to the dates that can be had at once. `continueIndexing` does the rest.
  func readDates() {
    if wantsWords { collection.beginKeepingWords() }
    guard wantsIndex else { return }
    if !collection.index.hasBegun {
      let ids: [AssetID] = sorter.sorted(&collection)
      collection.beginIndexing(ids, mayWait: collection.files?.scan.isLarge == true)
    }
    for id in collection.holdsFiles ? [] : collection.inventory.pictures {
      if let given = collection.givenDate(of: id) { collection.setDate(given, for: id) }
      if collection.location(id).path == nil { collection.index.queue.set(id.number, to: nil) }
    }
    guard (1...Self.directReadLimit).contains(collection.index.queue.count(.check)) else { return }
    let jobs: [Indexer.Job] = takeJobs(.check, onlyWanted: false, limit: Self.directReadLimit)
    take(indexer.run(jobs, effort: .read), of: jobs, after: .read)
  }

  func take(_ outcomes: [Indexer.Outcome], of jobs: [Indexer.Job], after effort: Indexer.Effort) {
    for (job, outcome) in zip(jobs, outcomes) {
      collection.take(outcome, for: job.id, after: effort)
    }
  }

  /// Call it after anything has happened.
  func continueIndexing() {
    guard collection.index.hasBegun else { return }
    if exchange(&indexRestartCount, with: indexFile.restartCount) != indexRestartCount {
      for id in collection.inventory.pictures where collection.index.version(of: id) != 0 {
        collection.index.setVersion(0, for: id)
        collection.index.queue.set(id.number, to: .read)
      }
    }
    if wantsIndex {
      while background.indexing.quickCount < IndexingRun.coreCount, startQuickBatch() {}
      let slowLimit: Int = max(1, IndexingRun.coreCount - (options.indexesAll ? 0 : 1))
      while background.indexing.slowCount < slowLimit, startSlowBatch() {}
    }
    reportIndexing()
  }

  func saveCatalog() {
    guard options.writesToDisk, collection.hasUnsavedCatalog else { return }
    collection.saveCatalog(in: indexFile, didWrite: mailbox.noteProgress)
  }

  private func startQuickBatch() -> Bool {
    // The first of those in view go in small batches, so that every core takes some.
    let isFew: Bool = collection.index.queue.count(.check, .read, onlyWanted: true) < 512
    for onlyWanted in [true, false] {
      if start(.check, onlyWanted: onlyWanted, limit: 1024) { return true }
      if start(.read, onlyWanted: onlyWanted, limit: onlyWanted && isFew ? 32 : 128) { return true }
    }
    return background.hasRested && start(.audit, onlyWanted: false, limit: 1024)
  }

  private func startSlowBatch() -> Bool {
    guard wantsMiniatures, collection.index.queue.count(.check, .read) == 0 else { return false }
    let limit: Int = background.indexing.slowLength
    return start(.decode, onlyWanted: true, limit: limit)
      || (background.hasRested && start(.decode, onlyWanted: false, limit: limit))
  }

  private func start(_ step: IndexQueue.Step, onlyWanted: Bool, limit: Int) -> Bool {
    let jobs: [Indexer.Job] = takeJobs(step, onlyWanted: onlyWanted, limit: limit)
    guard !jobs.isEmpty else { return false }
    let effort: Indexer.Effort = step == .decode ? .decode : step == .read ? .read : .lookUp
    let done = Cancellation()
    if effort == .decode {
      background.indexing.slowBatches[jobs[0].id] = false
      background.indexing.slowStart = Uptime.now
      quickCrew.run { [indexer, mailbox] in
        done.sleep(seconds: IndexingRun.stallSeconds)
        if !done.isCancelled { mailbox.send(.finding(.stalled(batch: jobs[0].id), indexer.stop)) }
      }
    } else {
      background.indexing.quickCount += 1
    }
    (effort == .decode ? slowCrew : quickCrew).run { [indexer, mailbox] in
      let outcomes: [Indexer.Outcome] = indexer.run(jobs, effort: effort)
      done.cancel()
      mailbox.send(.finding(.indexed(jobs, outcomes, effort), indexer.stop))
    }
    return true
  }

  func finishBatch(_ jobs: [Indexer.Job], _ outcomes: [Indexer.Outcome], _ effort: Indexer.Effort) {
    take(outcomes, of: jobs, after: effort)
    guard effort == .decode else {
      background.indexing.quickCount -= 1
      return
    }
    background.indexing.finishSlowBatch(from: jobs[0].id)
  }

  private func takeJobs(_ step: IndexQueue.Step, onlyWanted: Bool, limit: Int) -> [Indexer.Job] {
    while true {
      let numbers: [Int] = collection.index.queue.take(step, onlyWanted: onlyWanted, limit: limit)
      let jobs: [Indexer.Job] = numbers.compactMap { collection.job(for: $0) }
      if numbers.isEmpty || !jobs.isEmpty { return jobs }
    }
  }

  /// Seldom, so that the caller gets few updates, but at once when what it waits for is done.
  private func reportIndexing() {
    let now: Double = Uptime.now
    let quickLeft: Int = wantsIndex ? collection.index.queue.count(.check, .read) : 0
    let slowLeft: Int = wantsMiniatures ? collection.index.queue.count(.decode) : 0
    let isViewPending: Bool = collection.index.queue.count(.check, .read, onlyWanted: true) > 0
    let isAwaited: Bool =
      quickLeft > 0 || collection.index.queue.count(.decode, onlyWanted: true) > 0
      || (options.indexesAll && collection.index.queue.count(.decode, .audit) > 0)
    var run: IndexingRun = background.indexing
    run.note(stepsLeft: 2 * quickLeft + slowLeft)
    let first: Double = now + IndexingRun.progressInterval
    var due: (progress: Double, news: Double, order: Double) = run.due ?? (first, first, first)
    let isOver: Bool = quickLeft + slowLeft == 0
    let hasArrived: Bool = (run.isViewPending && !isViewPending) || (run.isAwaited && !isAwaited)
    let news: IndexStanding.News = collection.index.news
    let isReordered: Bool =
      sorter.query.order == .random
      ? collection.rota?.needsAnniversaries == true : news.hasDates && sorter.query.order == .date
    let findsOthers: Bool = wantsWords && (news.hasWords || news.hasDates || shown.isSearching)
    if isReordered || findsOthers, quickLeft == 0 || now >= due.order {
      publish()
      due.order = Uptime.now + (isReordered ? IndexingRun.orderInterval : IndexingRun.newsInterval)
    }
    if isOver || hasArrived || now >= due.news {
      if collection.index.news.hasAttributes { publishAttributes() }
      publishMiniatures()
      due.news = now + IndexingRun.newsInterval
    }
    if isOver ? run.showsProgress : now >= due.progress {
      mailbox.post(.indexing(isOver ? nil : run.progress))
      (run.showsProgress, due.progress) = (!isOver, first)
    }
    // Saving it costs as much as the collection is large, so a few changes wait for quitting.
    let isWorthSaving: Bool =
      collection.index.unsavedCount > collection.inventory.pictures.count / 16
      || (options.indexesAll && !isAwaited)
    if quickLeft == 0, isWorthSaving { saveCatalog() }
    mailbox.hasUnsavedCatalog = options.writesToDisk && collection.hasUnsavedCatalog
    if isAwaited != run.isAwaited { isAwaited ? mailbox.beginWork() : mailbox.endWork() }
    (run.due, run.isAwaited, run.isViewPending) = (isOver ? nil : due, isAwaited, isViewPending)
    background.indexing = run
  }
}
