import Gallery
import Library
import Model
import Web

/// Between the gallery and the library: effects go out as requests, and updates come back as input.
final class Curator {
  /// Seconds between fetches of a feed during a slideshow, and after one that failed at launch.
  private static let refreshInterval: Double = 600
  private static let retryInterval: Double = 30

  private(set) var listing: Listing
  private var library: Library
  private var openIndex: Int?
  private let options: Options
  private let wake: @Sendable () -> Void
  private var feed: FeedLoader?
  private var holdsFiles: Bool
  private var availability: Catalog.Availability = .ready
  private(set) var isFetching: Bool = false
  private var sinceFetch: Double = 0
  private var indexingProgress: Double?
  /// A listing that waits for a finger to let go.
  private var heldBack: Listing?
  private var described: Location?

  init(
    content: Content, options: Options, downloader: Downloader, wake: @escaping @Sendable () -> Void
  ) {
    (library, listing, openIndex) = content.opened
    self.options = options
    self.wake = wake
    feed = content.feed.map { FeedLoader(address: $0, downloader: downloader, wake: wake) }
    holdsFiles = content.holdsFiles
    if case .remote = content.feed { availability = .loading }
  }

  var catalog: Catalog {
    var catalog = Catalog(listing)
    catalog.availability = availability
    catalog.holdsFiles = holdsFiles
    catalog.holdsSymbols = options.demo == .symbols && !holdsFiles
    catalog.isFeed = feed != nil
    catalog.indexingProgress = indexingProgress
    return catalog
  }

  /// The picture to begin at, and whether to begin with it open.
  var start: (index: Int?, inViewer: Bool) {
    (options.startAt.map { listing.folderCount + $0 - 1 } ?? openIndex, openIndex != nil)
  }

  var isBusy: Bool { library.isBusy }

  /// Seconds until a photo frame tries a failed or empty feed again.
  var deadline: Double? {
    guard feed != nil, listing.totalCount == 0, options.slideInterval != nil, !isFetching else {
      return nil
    }
    return max(0, Self.retryInterval - sinceFetch)
  }

  /// Starts what has to wait for the window, so as not to slow it.
  func begin() { if availability == .loading { fetch() } }

  /// Returns true when a slideshow has run long enough for its broken pictures to get another try.
  func advance(by seconds: Double, isPresenting: Bool) -> Bool {
    sinceFetch += seconds
    let isStale: Bool = isPresenting && sinceFetch >= Self.refreshInterval
    if deadline == 0 || isStale { fetch() }
    return isStale
  }

  /// Returns the input that shows a feed loading, if one had failed.
  func retryFeed() -> Input? {
    guard feed != nil, listing.totalCount == 0 else { return nil }
    availability = .loading
    fetch()
    return .catalog(catalog, .replaced(start: nil, inViewer: false))
  }

  func send(_ request: LibraryRequest) { library.send(request) }

  /// The request for an effect that concerns the collection.
  func request(for effect: Effect) -> LibraryRequest? {
    switch effect {
    case .mark(let indices, let isMarked): .mark(Selection(indices, in: listing), isMarked)
    case .trash(let indices): .trash(Selection(indices, in: listing))
    case .undo: .undo
    case .sort(let order, let reversed):
      .setOrder(order.flatMap { CollectionOrder(rawValue: $0.rawValue) }, reversed: reversed)
    case .filter(let text): .setFilter(text)
    case .showOnlyMarked(let isOn): .showOnlyMarked(isOn)
    case .enterFolder(let index): listing.album[index].folder.map(LibraryRequest.enter)
    case .goUp: .goUp
    case .reshuffle(let index): .reshuffle(after: listing.album[index].image)
    case .runAction(let number, let index):
      .runAction(options.actions[number].command, orOn: index.map { listing.album[$0].image })
    case .quit, .toggleFullscreen, .retry, .copyPaths: nil
    }
  }

  /// Asks for the details of the picture that the info panel is about, when that changes.
  func describe(_ index: Int?) {
    let source: Location? = index.map { listing.album[$0].image }
    if let source, source != described { library.send(.details(of: source)) }
    described = source
  }

  /// The next news. A new listing is held back unless it is allowed.
  func takeUpdate(allowingListing: Bool) -> LibraryUpdate? {
    guard
      let update = heldBack.map(LibraryUpdate.listing) ?? takeFeed()
        ?? library.take()
    else { return nil }
    heldBack = nil
    switch update {
    case .listing(let new) where !allowingListing:
      heldBack = new
      return nil
    case .listing(let new):
      listing = new
      // Only dropped files replace a collection that is under way.
      if case .replaced = new.change, new.generation > 0 {
        (feed, holdsFiles, availability, isFetching) = (nil, true, .ready, false)
      }
    case .marks(let change): listing.marked = change.marked
    case .indexing(let done, let total):
      indexingProgress = done < total ? Double(done) / Double(total) : nil
    case .notice, .details: break
    }
    return update
  }

  /// What an update that was just taken means to the gallery. `subject` is the info panel's.
  func inputs(for update: LibraryUpdate, subject: PhotoFacts?) -> [Input] {
    switch update {
    case .listing(let new):
      var change = CatalogChange(new.change)
      if new.generation == 0 { change = .replaced(start: start.index, inViewer: start.inViewer) }
      return [.catalog(catalog, change)]
    case .marks(let change): return [.marks(change.marked)]
    case .indexing: return [.indexing(indexingProgress)]
    case .notice(let notice):
      return [.notice(Notice(notice.text, isError: notice.isError, canUndo: notice.canUndo))]
        + notice.restored.prefix(1).map(Input.restored)
    case .details(let details):
      guard details.source == described else { return [] }
      return [.details(details.rows(size: subject?.size))]
    }
  }

  /// Waits for every request to be carried out, and returns the marked pictures.
  func finish() -> [Item] { library.finish() }

  private func fetch() {
    (isFetching, sinceFetch) = (feed != nil, 0)
    feed?.start()
  }

  /// A first feed becomes a new library. A later one updates it, and a later failure changes nothing.
  private func takeFeed() -> LibraryUpdate? {
    guard let result = feed?.take() else { return nil }
    (isFetching, sinceFetch) = (false, 0)
    var album: Album = listing.album
    switch (result, availability) {
    case (.success(let refreshed), .ready):
      library.send(.replace(refreshed))
      return nil
    case (.failure, .ready): return nil
    case (.success(let first), _): (album, availability) = (first, .ready)
    case (.failure(let error), _): availability = .failed(error.message)
    }
    let opened: Library.Opened = Content.open(album, options, wake: wake)
    library = opened.library
    return .listing(opened.first)
  }
}
