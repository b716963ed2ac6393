import Gallery
import Media

/// What the command line asks to see.
struct Content {
  var album: Album
  var holdsSymbols: Bool = false
  /// The picture to begin at, and whether to begin with it open.
  var start: (index: Int, inViewer: Bool)?
  /// A feed that is still to be fetched. The album is empty until then.
  var remoteFeed: FeedAddress?

  init(_ options: Options) throws(Failure) {
    if let address: FeedAddress = options.feed, case .remote = address {
      album = Album(title: address.name, items: [])
      remoteFeed = address
      start = options.startAt.map { ($0 - 1, false) }
      return
    }
    let opened: OpenedCollection = try Self.open(options)
    album = opened.album
    holdsSymbols = options.demo == .symbols
    start = opened.openIndex.map { ($0, true) }
    guard let number: Int = options.startAt else { return }
    guard number <= album.count else {
      throw .unable("can't start at picture \(number): the last is \(album.count)")
    }
    start = (number - 1, opened.openIndex != nil)
  }

  func catalog(_ availability: Catalog.Availability) -> Catalog {
    Catalog(
      title: album.title, count: album.count, availability: availability, holdsSymbols: holdsSymbols
    ) { [album] in
      let item: Item = album[$0]
      return Caption(title: item.name, subtitle: item.subtitle, date: item.date, text: item.text)
    }
  }

  private static func open(_ options: Options) throws(Failure) -> OpenedCollection {
    if let demo: Demo = options.demo { return OpenedCollection(album: demo.album) }
    if case .file(let path) = options.feed {
      do {
        return OpenedCollection(album: try FeedLoader.load(file: path))
      } catch {
        throw .unable(error.message)
      }
    }
    var request: CollectionRequest = options.collection
    if request.arguments.isEmpty {
      guard let folder: FilePath = CollectionLoader.picturesFolder() else { return samples }
      request.arguments = [folder.bytes]
      return (try? CollectionLoader.load(request)) ?? samples
    }
    do {
      return try CollectionLoader.load(request)
    } catch {
      throw .unable(error.message)
    }
  }

  private static var samples: OpenedCollection { OpenedCollection(album: Demo.photos.album) }
}
