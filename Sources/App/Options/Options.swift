import Gallery
import Layout
import Library
import Model
import Posix
import Samples

enum RendererChoice: String, CaseIterable {
  case auto, gpu, software
}

/// What `--generate` prints, all of it from the tables of options and commands.
enum Generated: String, CaseIterable {
  case man, bash, zsh, config
}

/// What the command line and the config file ask for.
struct Options {
  /// The sides that a window may have, in points.
  static let sideRange: ClosedRange<Int> = 64...16384

  enum Action: Equatable {
    case show, index, help, version
    case generate(Generated)
  }

  enum Config: Equatable {
    case usual, none
    case file(FilePath)
  }

  var action: Action = .show
  var config: Config = .usual
  /// The names that `--no-NAME` has given, of which the config file's word doesn't count.
  var overruled: Set<String> = []
  var paths: PathArguments = PathArguments()
  var pipedPicture: PipedPicture?
  var opensLibrary: Bool = false
  var query: Query = Query()
  var demo: Demo?
  var layout: LayoutStyle?
  var transition: Transition?
  var columns: Int?
  /// Nil follows the desktop.
  var appearance: Appearance?
  var reducesMotion: Bool = false
  var size: Size?
  var place: WindowPlace?
  var scale: Double?
  var isFullscreen: Bool = false
  var renderer: RendererChoice = .auto
  /// Counted from 1.
  var startAt: Int?
  var startName: FilePath?
  var beginsInGrid: Bool = false
  var printsMarked: Bool = false
  var handsOnCompanions: Bool = false
  var actions: [UserAction] = []
  var bindings: [KeyBinding] = []
  var sidecarNaming: SidecarNaming = .darktable
  /// Seconds.
  var slideInterval: Double?
  var frame: FrameSettings = FrameSettings()
  var rotation: Rotation = .none
  var isKiosk: Bool = false
  var isMuted: Bool = false
  var isPrivate: Bool = false
  var script: FilePath?
  var printsStatistics: Bool = false

  /// A demo's own layout and transition, unless others were asked for.
  var settings: Settings {
    let preset: (layout: LayoutStyle, transition: Transition) =
      switch demo {
      case nil, .photos: (.grid, .fluid)
      case .symbols: (.grid, .snapshot)
      case .recipes: (.list, .pop)
      case .cards: (.cards, .matched)
      }
    var settings = Settings()
    settings.layout = layout ?? preset.layout
    settings.transition = transition ?? preset.transition
    settings.columns = columns
    settings.appearance = appearance ?? .dark
    settings.reducesMotion = reducesMotion
    (settings.slideInterval, settings.frame) = (slideInterval, frame)
    (settings.isKiosk, settings.isPrivate, settings.isMuted) = (isKiosk, isPrivate, isMuted)
    settings.actions = actions.map { Settings.Action(key: $0.keyName, $0.work) }
    (settings.search, settings.changedKeys) = (query.text, keys.changedKeys)
    return settings
  }

  var library: LibraryOptions {
    var library = LibraryOptions()
    (library.writesToDisk, library.isReadOnly) = (!isPrivate, isKiosk)
    library.waitsForPictures = isKiosk
    (library.query, library.startAt, library.sidecarNaming) = (query, startAt, sidecarNaming)
    (library.handsOnCompanions, library.flattensDrops) = (handsOnCompanions, paths.recursive)
    (library.startName, library.beginsInGrid) = (startName, beginsInGrid)
    return library
  }

  var keys: KeyMap { KeyMap(actions: actions.map(\.key), bindings: bindings) }

  /// A script must give the same result for everyone, unless it asks for a config file.
  var usesStoredSettings: Bool {
    if case .file = config { true } else { script == nil }
  }

  /// With the picture on standard input, if there is one. That leaves nothing on disk.
  func takingInput() throws(Failure) -> Options {
    var options: Options = self
    guard !opensLibrary else { return options }
    do {
      options.pipedPicture = try options.paths.takePipedPicture()
    } catch {
      throw .unable(error.message)
    }
    if options.pipedPicture != nil { options.isPrivate = true }
    return options
  }

  var address: Address? {
    paths.arguments.count == 1 ? Address(argument: paths.arguments[0]) : nil
  }

  /// In points. The demos of phone designs open at a phone's size.
  var windowSize: Size {
    let isPhone: Bool = demo != nil && demo != .photos
    return size ?? (isPhone ? Size(width: 390, height: 844) : Size(width: 1280, height: 800))
  }

  /// For when no size was given. On an upright screen that is too narrow, it stands upright.
  func windowSize(onScreen screen: Size) -> Size {
    let usual: Size = windowSize
    let isTurned: Bool =
      screen.height > screen.width && screen.width < usual.width
      && usual.width > usual.height
    return Size(
      width: min(isTurned ? usual.height : usual.width, screen.width),
      height: min(isTurned ? usual.width : usual.height, screen.height))
  }
}
