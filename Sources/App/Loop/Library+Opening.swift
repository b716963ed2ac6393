import Library
import Media
import Model
import Samples
import Web

extension MiniatureMaker: MiniatureMaking {}

extension Library {
  /// Opens what the command line asks to see.
  static func open(_ options: Options, downloader: Downloader, wake: @escaping @Sendable () -> Void)
    throws(Failure) -> Library
  {
    var settings: LibraryOptions = options.library
    settings.miniatureMaker = MiniatureMaker()
    func open(_ source: any Source) throws(SourceError) -> Library {
      try Library(source, options: settings, wake: wake)
    }
    // A slideshow of a folder that has only subfolders can only mean the pictures in those.
    func open(_ paths: PathArguments) throws(SourceError) -> Library {
      let library: Library = try open(paths.source())
      guard options.slideInterval != nil, library.first.totalCount == 0 else { return library }
      return try open(PathArguments(arguments: paths.arguments, recursive: true).source())
    }
    func openPicturesFolder() -> Library? {
      guard let folder = PicturesFolder.find(),
        let library = try? open(
          PathArguments(arguments: [folder.bytes], recursive: options.paths.recursive))
      else { return nil }
      return library.first.totalCount > 0 || PicturesFolder.holdsPictures(folder) ? library : nil
    }
    let library: Library
    do throws(SourceError) {
      if let demo = options.demo {
        library = try open(demo)
      } else if let feed = options.feed {
        library = try open(FeedSource(feed, downloader: downloader))
      } else if !options.paths.arguments.isEmpty {
        library = try open(options.paths)
      } else if let pictures = openPicturesFolder() {
        library = pictures
      } else {
        library = try open(Demo.photos)
      }
    } catch {
      throw .unable(error.message)
    }
    let count: Int = library.first.pictures.count
    if let number = options.startAt, number > count, library.first.availability == .ready {
      throw .unable("can't start at picture \(number): there are \(count)")
    }
    return library
  }
}
