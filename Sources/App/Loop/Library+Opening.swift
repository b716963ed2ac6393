import Library
import Media
import Model
import Posix
import Samples
import Web

extension MiniatureMaker: MiniatureMaking {}

extension Library {
  /// Opens what the command line asks to see. It begins at `startFile`, if that is there.
  static func open(
    _ options: Options, startFile: FilePath? = nil, downloader: Downloader,
    wake: @escaping @Sendable () -> Void
  ) throws(Failure) -> Library {
    func open(_ source: any Source, isTimeline: Bool = false) throws(SourceError) -> Library {
      var settings: LibraryOptions = settings(for: options, isTimeline: isTimeline)
      (settings.startFile, settings.downloader) = (startFile, downloader)
      return try Library(source, options: settings, wake: wake)
    }
    func open(_ paths: PathArguments) throws(SourceError) -> Library {
      guard !options.opensLibrary else { return try open(paths.timeline(), isTimeline: true) }
      let library: Library = try open(paths.source())
      // A slideshow of a folder that has only subfolders can only mean the pictures in those.
      guard options.slideInterval != nil, library.first.totalCount == 0, !paths.recursive else {
        return library
      }
      var below: PathArguments = paths
      below.recursive = true
      return try open(below.source())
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
      } else if let picture = options.pipedPicture {
        library = try open(picture)
      } else if let address = options.address {
        let subfolders: Subfolders =
          options.paths.recursive
          ? .flattened : options.slideInterval == nil ? .tiles : .flattenedIfAlone
        library = try open(address.source(subfolders: subfolders, downloader: downloader))
      } else if !options.paths.arguments.isEmpty {
        library = try open(options.paths)
        if options.isKiosk { noteMissing(options.paths.arguments) }
      } else if let pictures = openPicturesFolder() {
        library = pictures
      } else {
        library = try open(Demo.photos)
      }
    } catch {
      throw .unable(error.message)
    }
    let count: Int = library.first.totalCount
    if let number = options.startAt, number > count, library.first.availability == .ready,
      count > 0 || !options.isKiosk
    {
      throw .unable("can't start at picture \(number): there are \(count)")
    }
    if let name = options.startName, library.first.availability == .ready, !options.isKiosk,
      library.first.picture(named: name) == nil
    {
      // The index may not know of it yet, or a search may still be under way.
      guard options.opensLibrary && name.status != nil || library.first.isSearching else {
        throw .unable("can't start at \(name.text): it isn't among the pictures")
      }
    }
    return library
  }

  /// The folders as `--library` would open them, with all their indexing under way.
  static func openToIndex(_ options: Options, wake: @escaping @Sendable () -> Void) throws(Failure)
    -> Library
  {
    var paths: PathArguments = options.paths
    if paths.arguments.isEmpty {
      guard let folder = PicturesFolder.find() else {
        throw .unable("there is no Pictures folder, so name the folders to index")
      }
      paths.arguments = [folder.bytes]
    }
    var settings: LibraryOptions = settings(for: options, isTimeline: true)
    (settings.query, settings.indexesAll) = (Query(order: .date), true)
    do {
      return try Library(paths.timeline(), options: settings, wake: wake)
    } catch {
      throw .unable(error.message)
    }
  }

  /// A kiosk waits for them, so this is all that tells of a mistyped name.
  private static func noteMissing(_ arguments: [[UInt8]]) {
    for path in arguments.filter({ $0 != Array("-".utf8) }).map(PathArguments.path)
    where path.status == nil {
      Console.complain("waiting for \(path.text), which isn't there")
    }
  }

  private static func settings(for options: Options, isTimeline: Bool) -> LibraryOptions {
    var settings: LibraryOptions = options.library
    settings.miniatureMaker = MiniatureMaker()
    if isTimeline, settings.query.order == nil { settings.query.order = .date }
    return settings
  }
}
