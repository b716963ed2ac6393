import Gallery
import Layout
import Model
import Posix
import Samples

/// One row of the table that feeds both the parser and the help.
struct Option {
  var name: String
  var letter: Character?
  /// Nil for a flag.
  var valueName: String?
  /// The values allowed, where `valueName` doesn't list them.
  var expectation: String?
  /// The value when none follows.
  var fallback: String?
  var help: String
  /// Returns false for a wrong value.
  var apply: (inout Options, [UInt8]) -> Bool

  static var all: [Option] {
    [
      choice("demo", fallback: "photos", "Show built-in content") { $0.demo = $1 as Demo },
      choice("layout", "Squares, cards, wide rows or uncropped rows") {
        $0.layout = $1 as LayoutStyle
      },
      count("columns", upTo: 64, "A fixed number of columns") { $0.columns = $1 },
      choice("transition", "How a picture opens") { $0.transition = $1 as Transition },
      parsed(
        "size", "WxH", "a width and height from 64 to 16384, such as 1280x800",
        "The window's size in points", parse: size
      ) { $0.size = $1 },
      flag("fullscreen", "f", "Fill the screen") { $0.isFullscreen = true },
      parsed(
        "scale", "F", "a number from 0.5 to 8", "Pixels to a point",
        parse: number(in: 0.5...8)
      ) { $0.scale = $1 },
      choice("theme", "The colours") { $0.appearance = $1 as Appearance },
      flag("reduce-motion", nil, "Fade instead of flying") { $0.reducesMotion = true },
      choice("renderer", "auto takes a GPU if there is one") { $0.renderer = $1 },
      flag("library", "l", "One timeline of all in the folders, or Pictures") {
        $0.opensLibrary = true
      },
      flag("index", nil, "Index that library with no window, and exit") {
        if $0.action == .show { $0.action = .index }
      },
      flag("recursive", "r", "Look inside subfolders") { $0.paths.recursive = true },
      choice("sort", "The order of the pictures") { $0.query.order = $1 as Query.Order },
      flag("reverse", nil, "Turn the order round") { $0.query.isReversed = true },
      parsed("filter", "TEXT", nil, "Begin with this search", parse: Optional.some) {
        $0.query.text = $1
      },
      count("start-at", "n", upTo: .max, "Begin at picture N, counted from 1") { $0.startAt = $1 },
      flag("output", "o", "Print the marked paths on quitting") { $0.printsMarked = true },
      flag("companions", nil, "Output and actions get each shot's other files too") {
        $0.handsOnCompanions = true
      },
      flag("null", "0", "Paths, in and out, end in NUL") {
        $0.paths.nullSeparated = true
      },
      binding(
        "action", "COMMAND", "a command, such as e=gimp",
        "Run COMMAND on the marked, else the current"),
      binding(
        "copy-to", "FOLDER", "a folder, such as e=~/Keepers",
        "Copy the marked, else the current, there", transfer: .copy),
      binding(
        "move-to", "FOLDER", "a folder, such as e=~/Keepers",
        "Move the marked, else the current, there", transfer: .move),
      choice("sidecars", "New ones are NAME.EXT.xmp, or NAME.xmp") { $0.sidecarNaming = $1 },
      parsed(
        "slideshow", letter: "S", "SECONDS", "seconds from 0.1 to 86400", "Begin with a slideshow",
        parse: number(in: 0.1...86400)
      ) { $0.slideInterval = $1 },
      choice("fit", "How a slide fills the window") { $0.frame.fit = $1 },
      parsed(
        "caption", "LIST", "any of date,title,name,folder, with commas between them",
        "Text on slides: any of date,title,name,folder", parse: captions
      ) { $0.frame.captions = $1 },
      flag("clock", nil, "Show the time on slides") { $0.frame.showsClock = true },
      parsed(
        "sleep", "HH:MM-HH:MM", "two different times, such as 23:00-07:00",
        "Go dark between these times",
        parse: NightHours.init
      ) { $0.frame.night = $1 },
      choice("rotate", "Turn the whole output clockwise") { $0.rotation = $1 },
      flag("mute", nil, "Begin with the sound off") { $0.isMuted = true },
      flag("kiosk", nil, "Fullscreen and read-only, with no pointer") { $0.isKiosk = true },
      flag("private", "p", "Write nothing to disk") { $0.isPrivate = true },
      Option(name: "script", valueName: "FILE|-", help: "Play a script on a simulated clock") {
        $0.script = FilePath(bytes: $1)
        return !$1.isEmpty
      },
      flag("stats", nil, "Print frame times and cache figures on exit") {
        $0.printsStatistics = true
      },
      choice("generate", "Print the manual page or a shell's completion") {
        $0.action = .generate($1)
      },
      flag("help", "h", "Print this help") { $0.action = .help },
      flag("version", nil, "Print the version") { $0.action = .version },
    ]
  }

  static func named(_ name: String) throws(Failure) -> Option {
    if let option = all.first(where: { $0.name == name }) { return option }
    let hint: String =
      name.nearest(among: all.map(\.name)).map { "did you mean --\($0)?" } ?? "see --help"
    throw .misuse("unknown option --\(name) (\(hint))")
  }

  private static func flag(
    _ name: String, _ letter: Character?, _ help: String, set: @escaping (inout Options) -> Void
  ) -> Option {
    Option(name: name, letter: letter, help: help) { (options: inout Options, _) -> Bool in
      set(&options)
      return true
    }
  }

  private static func binding(
    _ name: String, _ valueName: String, _ example: String, _ help: String,
    transfer: Request.Transfer? = nil
  ) -> Option {
    Option(
      name: name, valueName: "KEY=\(valueName)", expectation: "a key's name, = and \(example)",
      help: help
    ) {
      guard let action = UserAction($1, transfer: transfer) else { return false }
      $0.actions.append(action)
      return true
    }
  }

  private static func parsed<Value>(
    _ name: String, letter: Character? = nil, _ valueName: String, _ expectation: String?,
    _ help: String,
    parse: @escaping (String) -> Value?, set: @escaping (inout Options, Value) -> Void
  ) -> Option {
    Option(name: name, letter: letter, valueName: valueName, expectation: expectation, help: help) {
      guard let value = parse(String(decoding: $1, as: UTF8.self)) else { return false }
      set(&$0, value)
      return true
    }
  }

  private static func choice<Value: RawRepresentable<String> & CaseIterable>(
    _ name: String, fallback: String? = nil, _ help: String,
    set: @escaping (inout Options, Value) -> Void
  ) -> Option {
    let names: String = Value.allCases.map(\.rawValue).joined(separator: "|")
    var option: Option = parsed(name, names, nil, help, parse: Value.init, set: set)
    option.fallback = fallback
    return option
  }

  private static func count(
    _ name: String, _ letter: Character? = nil, upTo limit: Int, _ help: String,
    set: @escaping (inout Options, Int) -> Void
  ) -> Option {
    parsed(
      name, letter: letter, "N", "a whole number from 1" + (limit == .max ? "" : " to \(limit)"),
      help,
      parse: { Int($0).flatMap { (1...limit).contains($0) ? $0 : nil } }, set: set)

  }

  private static func number(in range: ClosedRange<Double>) -> (String) -> Double? {
    { Double($0).flatMap { range.contains($0) ? $0 : nil } }
  }

  private static func captions(_ text: String) -> [CaptionPart]? {
    let named: [CaptionPart?] = text.lowercased().split(whereSeparator: ", ".contains).map {
      CaptionPart(rawValue: String($0))
    }
    var seen: Set<CaptionPart> = []
    return named.isEmpty || named.contains(nil)
      ? nil : named.compactMap { $0 }.filter { seen.insert($0).inserted }
  }

  private static func size(_ text: String) -> Size? {
    let sides: [Int] = text.split(separator: "x", omittingEmptySubsequences: false)
      .map { Int($0) ?? 0 }
    guard sides.count == 2, sides.allSatisfy(Options.sideRange.contains) else { return nil }
    return Size(width: Double(sides[0]), height: Double(sides[1]))
  }
}
