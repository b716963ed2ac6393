import Gallery
import Layout
import Library
import Model
import Posix
import Samples

enum RendererChoice: String, CaseIterable {
  case auto, gpu, software
}

/// What `--generate` prints for `make install`, all of it from the table of options.
enum Generated: String, CaseIterable {
  case man, bash, zsh
}

/// What the command line asks for.
struct Options {
  /// The sides that a window may have, in points.
  static let sideRange: ClosedRange<Int> = 64...16384

  enum Action: Equatable {
    case show, index, help, version
    case generate(Generated)
  }

  var action: Action = .show
  var paths: PathArguments = PathArguments()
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
  var scale: Double?
  var isFullscreen: Bool = false
  var renderer: RendererChoice = .auto
  /// Counted from 1.
  var startAt: Int?
  var printsMarked: Bool = false
  var handsOnCompanions: Bool = false
  var actions: [UserAction] = []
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
    settings.search = query.text
    return settings
  }

  var library: LibraryOptions {
    var library = LibraryOptions()
    (library.writesToDisk, library.isReadOnly) = (!isPrivate, isKiosk)
    library.waitsForPictures = isKiosk
    (library.query, library.startAt, library.sidecarNaming) = (query, startAt, sidecarNaming)
    (library.handsOnCompanions, library.flattensDrops) = (handsOnCompanions, paths.recursive)
    return library
  }

  var address: Address? {
    paths.arguments.count == 1 ? Address(argument: paths.arguments[0]) : nil
  }

  /// In points. The demos of phone designs open at a phone's size.
  var windowSize: Size {
    let isPhone: Bool = demo != nil && demo != .photos
    return size ?? (isPhone ? Size(width: 390, height: 844) : Size(width: 1280, height: 800))
  }
}

extension Options {
  init(arguments: [[UInt8]]) throws(Failure) {
    self.init()
    opensLibrary = arguments.isEmpty
    var rest: ArraySlice<[UInt8]> = arguments[...]
    while let argument = rest.popFirst() {
      if argument == Array("--".utf8) {
        paths.arguments += rest
        break
      } else if argument.starts(with: "--".utf8) {
        try takeLongOption(argument.dropFirst(2), rest: &rest)
      } else if argument.count > 1 && argument.starts(with: "-".utf8) {
        try takeShortOptions(argument.dropFirst(), rest: &rest)
      } else {
        paths.arguments.append(argument)
      }
    }
    paths.allowsMissing = isKiosk
    if demo != nil && !paths.arguments.isEmpty {
      throw .misuse("--demo shows built-in pictures, so it takes no path")
    }
    if opensLibrary || action == .index, demo != nil || address != nil {
      throw .misuse(
        "\(action == .index ? "--index" : "--library") takes folders, not a \(demo == nil ? "feed or a server" : "demo")"
      )
    }
    if action == .index && isPrivate {
      throw .misuse("--index writes to disk, which --private forbids")
    }
    if script?.text == "-" && paths.arguments.contains(Array("-".utf8)) {
      throw .misuse("standard input can hold the script or the paths, but not both")
    }
  }

  private mutating func takeLongOption(_ word: ArraySlice<UInt8>, rest: inout ArraySlice<[UInt8]>)
    throws(Failure)
  {
    let name: ArraySlice<UInt8> = word.prefix { $0 != UInt8(ascii: "=") }
    let option: Option = try Option.named(String(decoding: name, as: UTF8.self))
    let attached: [UInt8]? = name.count < word.count ? Array(word.dropFirst(name.count + 1)) : nil
    try take(option, attached: attached, rest: &rest)
  }

  private mutating func takeShortOptions(
    _ letters: ArraySlice<UInt8>, rest: inout ArraySlice<[UInt8]>
  ) throws(Failure) {
    for (place, letter) in letters.enumerated() {
      guard let option = Option.all.first(where: { $0.letter?.asciiValue == letter }) else {
        let word = String(decoding: letters, as: UTF8.self)
        throw .misuse("unknown option -\(word) (see --help)")
      }
      let tail: [UInt8] = Array(letters.dropFirst(place + 1))
      let takesTail: Bool = option.valueName != nil && !tail.isEmpty
      try take(option, attached: takesTail ? tail : nil, rest: &rest)
      if takesTail { return }
    }
  }

  private mutating func take(_ option: Option, attached: [UInt8]?, rest: inout ArraySlice<[UInt8]>)
    throws(Failure)
  {
    guard let expected = option.valueName else {
      guard attached == nil else { throw .misuse("--\(option.name) takes no value") }
      _ = option.apply(&self, [])
      return
    }
    var value: [UInt8]? = attached
    if value == nil, let fallback = option.fallback,
      rest.first?.starts(with: "-".utf8) ?? true
    {
      value = Array(fallback.utf8)
    }
    guard let value = value ?? rest.popFirst() else {
      throw .misuse("--\(option.name) needs a value: \(expected)")
    }
    guard option.apply(&self, value) else {
      let given = String(decoding: value, as: UTF8.self)
      throw .misuse("--\(option.name) takes \(option.expectation ?? expected), not '\(given)'")
    }
  }
}
