import Library
import Model
import Samples

/// What the command line asks to see, opened.
struct Content {
  var opened: Library.Opened
  /// The feed that it comes from. A remote one is still to be fetched, and its album is empty.
  var feed: FeedAddress?

  var holdsFiles: Bool {
    feed == nil && opened.first.album.count > 0 && opened.first.album[0].image.path != nil
  }

  init(_ options: Options, wake: @escaping @Sendable () -> Void) throws(Failure) {
    feed = options.feed
    switch feed {
    case .file(let path):
      do {
        opened = Self.open(try FeedLoader.load(file: path), options, wake: wake)
      } catch {
        throw .unable(error.message)
      }
    case .remote:
      opened = Self.open(Album(title: feed?.name ?? "", items: []), options, wake: wake)
      return
    case nil: opened = try Self.openFilesOrDemo(options, wake: wake)
    }
    let count: Int = opened.first.pictures.count
    if let number = options.startAt, number > count {
      throw .unable("can't start at picture \(number): there are \(count)")
    }
  }

  static func open(_ album: Album, _ options: Options, wake: @escaping @Sendable () -> Void)
    -> Library.Opened
  {
    Library.open(
      album: album, order: options.collection.order, reversed: options.collection.reversed,
      options: options.library, wake: wake)
  }

  /// A slideshow of a folder that has only subfolders can only mean the pictures in those.
  private static func open(
    _ request: CollectionRequest, _ options: Options, wake: @escaping @Sendable () -> Void
  ) throws(CollectionError) -> Library.Opened {
    let opened: Library.Opened = try Library.open(
      request: request, options: options.library, wake: wake)
    guard options.slideInterval != nil, opened.first.totalCount == 0 else { return opened }
    var deeper: CollectionRequest = request
    deeper.recursive = true
    return try Library.open(request: deeper, options: options.library, wake: wake)
  }

  private static func openFilesOrDemo(_ options: Options, wake: @escaping @Sendable () -> Void)
    throws(Failure) -> Library.Opened
  {
    if let demo = options.demo { return open(demo.album, options, wake: wake) }
    guard options.collection.arguments.isEmpty else {
      do {
        return try open(options.collection, options, wake: wake)
      } catch {
        throw .unable(error.message)
      }
    }
    if let folder = CollectionLoader.picturesFolder() {
      var request: CollectionRequest = options.collection
      request.arguments = [folder.bytes]
      if let pictures = try? open(request, options, wake: wake),
        pictures.first.totalCount > 0 || CollectionLoader.holdsPictures(folder)
      {
        return pictures
      }
    }
    return open(Demo.photos.album, options, wake: wake)
  }
}
