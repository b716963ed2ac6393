import Model

/// The library's state, and the thread that changes it. Only `run` touches it once that starts.
final class LibraryWorker: @unchecked Sendable {
  let options: LibraryOptions
  let mailbox: LibraryMailbox
  let isRecursive: Bool
  let marks: MarkStore
  let trash: Trash
  var place: Place
  var arrangement: Arrangement
  var trail: Trail = Trail()
  var visit: Visit = Visit(number: 0)
  /// The latest last.
  var undoSteps: [[TrashedFile]] = []
  private(set) var shown: Shown = Shown([])
  private var generation: Int = -1

  init(
    place: Place, arrangement: Arrangement, isRecursive: Bool, options: LibraryOptions,
    mailbox: LibraryMailbox
  ) {
    self.place = place
    self.arrangement = arrangement
    self.isRecursive = isRecursive
    self.options = options
    self.mailbox = mailbox
    marks = MarkStore(
      path: options.dataFolder?.appending("fluidview/marks.sqlite"),
      isWritable: options.writesToDisk && !options.isReadOnly
    ) { mailbox.post(.notice(LibraryNotice($0, isError: true))) }
    trash = Trash(home: options.dataFolder?.appending("Trash"))
  }

  @Sendable func run() {
    while let message = mailbox.nextMessage() {
      switch message {
      case .start:
        beginVisit()
        publishMarks(changed: loadMarks(of: place.shelf.pictures))
        if readDates() { publish() }
      case .request(let request): handle(request)
      case .listMarked(let answer):
        answer.change { $0 = trail.allMarked(here: markedItems, in: place.folder) }
      case .finding(let finding, visit.number): handle(finding)
      case .finding: break
      }
      mailbox.endWork()
    }
    visit.end()
  }

  private func handle(_ request: LibraryRequest) {
    if options.isReadOnly, let refused = request.changingDeed {
      return complain("Can't \(refused): the gallery is read-only")
    }
    switch request {
    case .mark(let selection, let isMarked): mark(selection.sources, isMarked)
    case .trash(let selection): moveToTrash(selection.sources)
    case .undo: undo()
    case .setOrder(let order, let reversed):
      (arrangement.order, arrangement.reversed) = (order, reversed)
      readDates()
      publish()
    case .setFilter(let text):
      arrangement.filter = text
      publish()
    case .showOnlyMarked(let isOn):
      arrangement.showsOnlyMarked = isOn
      publish()
    case .enter(let folder): enter(folder)
    case .goUp: goUp()
    case .open(let arguments): open(arguments)
    case .replace(let album): replace(with: album)
    case .reshuffle(let last): reshuffle(after: last)
    case .details(let source):
      let item: Item? = place.identities(of: [source]).first.map { place.shelf.items[$0] }
      mailbox.post(.details(PictureDetails(of: item ?? Item(image: source))))
    case .runAction(let command, let fallback): runAction(command, orOn: fallback)
    }
  }

  private func handle(_ finding: LibraryMessage.Finding) {
    switch finding {
    case .changes(let changes): apply(changes)
    case .dates(let report): apply(report)
    case .covers(let covers): apply(covers: covers)
    }
  }

  private func reshuffle(after last: Location?) {
    let avoided: [Int] = place.identities(of: last.map { [$0] } ?? [])
    var pictures: [Int]
    repeat {
      arrangement.seed = .random(in: 0 ... .max)
      pictures = arrangement.passing(arrangement.sorted(&place), in: &place)
    } while arrangement.order == .random && !pictures.allSatisfy(avoided.contains)
      && avoided.contains(pictures[0])
    publish()
  }

  // MARK: Telling the caller

  func complain(_ text: String) { mailbox.post(.notice(LibraryNotice(text, isError: true))) }

  /// Posts the same place again, with the identities whose content changed.
  func publish(changed: Set<Int> = []) {
    let old: Shown = shown
    mailbox.post(.listing(listing { $0.change(from: old, changed: changed) }))
  }

  /// Makes the next listing, which the caller must be given.
  func listing(change: (Shown) -> Listing.Change) -> Listing {
    let folders: [Int] = arrangement.passing(place.shelf.folders, in: &place)
    let pictures: [Int] = arrangement.passing(arrangement.sorted(&place), in: &place)
    let date: @Sendable (Int) -> LocalTime? = arrangement.dates(in: place)
    let hasMonths: Bool = arrangement.order == .date && !place.dates.isEmpty
    let identities: [Int] = folders.isEmpty ? pictures : folders + pictures
    let items: Shelf.Items = place.shelf.items
    shown = Shown(identities)
    generation += 1
    return Listing(
      generation: generation, change: change(shown),
      album: Album(title: place.title, count: identities.count) { items[identities[$0]] },
      folderCount: folders.count, totalCount: place.shelf.pictures.count, marked: markedIndices,
      markedCount: place.marked.count,
      sections: hasMonths ? Self.months(of: pictures.map(date), from: folders.count) : [],
      order: arrangement.order(in: place), reversed: arrangement.reversed,
      filter: arrangement.filter, showsOnlyMarked: arrangement.showsOnlyMarked,
      canGoUp: !trail.parents.isEmpty, date: { date(identities[$0]) })
  }

  private static func months(of dates: [LocalTime?], from start: Int) -> [Listing.Section] {
    dates.indices.filter { $0 == 0 || dates[$0]?.monthNumber != dates[$0 - 1]?.monthNumber }
      .map { Listing.Section(start: start + $0, title: dates[$0]?.monthText ?? "No date") }
  }
}

extension LibraryRequest {
  /// What a read-only gallery would refuse to do.
  fileprivate var changingDeed: String? {
    switch self {
    case .mark: "mark"
    case .trash: "move to the trash"
    case .undo: "undo"
    case .open: "open other pictures"
    case .runAction: "run commands"
    case .setOrder, .setFilter, .showOnlyMarked, .enter, .goUp, .replace, .reshuffle, .details: nil
    }
  }
}
