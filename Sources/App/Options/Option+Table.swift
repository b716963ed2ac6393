import Gallery
import Layout
import Library
import Model
import Posix
import Samples

extension Option {
  static let all: [Option] = [
    choice("demo", fallback: "photos", "Show built-in content") { $0.demo = $1 as Demo }.with(
      .yieldsToPaths),
    choice("layout", "Squares, cards, wide rows or uncropped rows") {
      $0.layout = $1 as LayoutStyle
    }.with(.yieldsToDesign),
    count("columns", upTo: 64, "A fixed number of columns") { $0.columns = $1 }.with(
      .yieldsToDesign),
    choice("transition", "How a picture opens") { $0.transition = $1 as Transition }.with(
      .yieldsToDesign),
    parsed(
      "size", "WxH", "a width and height from 64 to 16384, such as 1280x800",
      "The window's size in points", parse: size
    ) { $0.size = $1 }.with(.yieldsToDesign),
    parsed(
      "geometry", letters: "g", "WxH+X+Y", "a size, a place or both, such as 800x600+0-20",
      "The size, and on X11 the place", parse: geometry
    ) { ($0.size, $0.place) = ($1.size ?? $0.size, $1.place) }.with(.yieldsToDesign),
    flag("fullscreen", "fF", "Fill the screen") { $0.isFullscreen = true },
    parsed(
      "scale", "F", "a number from 0.5 to 8", "Pixels to a point",
      parse: number(in: 0.5...8)
    ) { $0.scale = $1 },
    choice("theme", "The colours, instead of the desktop's") { $0.appearance = $1 as Appearance },
    flag("reduce-motion", nil, "Fade instead of flying") { $0.reducesMotion = true },
    choice("renderer", "auto takes a GPU if there is one") { $0.renderer = $1 },
    flag("library", "l", "One timeline of all in the folders, or Pictures") {
      $0.opensLibrary = true
    }.with([.onWhenBare, .yieldsToFile]),
    flag("index", nil, "Index that library with no window, and exit") {
      if $0.action == .show { $0.action = .index }
    }.with(.onlyAsArgument),
    flag("recursive", "r", "Look inside subfolders") { $0.paths.recursive = true },
    choice("sort", "The order of the pictures") { $0.query.order = $1 as Query.Order },
    flag("randomize", "z", "The same as --sort random") { $0.query.order = .random },
    flag("reverse", nil, "Turn the order round") { $0.query.isReversed = true },
    // In a search, quotes make a phrase.
    parsed(
      "filter", "TEXT", nil, "Begin with this search", parse: { $0 as String },
      set: { $0.query.text = $1 }
    ).with(.keepsQuotes),
    Option(
      name: "start-at", letters: "n", valueName: "N|FILE",
      expectation: "a whole number from 1, or a file's name",
      help: "Begin at picture N, counted from 1, or at FILE", traits: .yieldsToFile
    ) {
      let number: Int? = Int(String(decoding: $1, as: UTF8.self))
      ($0.startAt, $0.startName) = (number, number == nil ? PathArguments.path(from: $1) : nil)
      return !$1.isEmpty && number ?? 1 >= 1
    },
    flag("thumbnails", "t", "Begin in the grid, even with one file") { $0.beginsInGrid = true },
    flag("stdin", "i", "The same as the path -") { $0.paths.arguments.append(Array("-".utf8)) }
      .with(.onlyAsArgument),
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
      "slideshow", letters: "SD", "SECONDS", "seconds from 0.1 to 86400",
      "Begin with a slideshow",
      parse: number(in: 0.1...86400)
    ) { $0.slideInterval = $1 },
    choice("fit", "How a slide fills the window") { $0.frame.fit = $1 },
    parsed(
      "caption", "LIST", "any of date,title,name,folder, with commas between them",
      "Text on slides, such as date,title,name,folder", parse: captions
    ) { $0.frame.captions = $1 },
    flag("clock", nil, "Show the time on slides") { $0.frame.showsClock = true },
    parsed(
      "sleep", "HH:MM-HH:MM", "two different times, such as 23:00-07:00",
      "Go dark between these times",
      parse: { NightHours($0) }, set: { $0.frame.night = $1 }),
    choice("rotate", "Turn the whole output clockwise") { $0.rotation = $1 },
    flag("mute", nil, "Begin with the sound off") { $0.isMuted = true },
    flag("kiosk", nil, "Fullscreen and read-only, with no pointer") { $0.isKiosk = true },
    flag("private", "p", "Write nothing to disk") { $0.isPrivate = true },
    Option(name: "script", valueName: "FILE|-", help: "Play a script on a simulated clock") {
      $0.script = FilePath(bytes: $1)
      return !$1.isEmpty
    }.with(.onlyAsArgument),
    Option(name: "config", valueName: "FILE", help: "Read this config file instead") {
      $0.config = .file(FilePath(bytes: $1))
      return !$1.isEmpty
    }.with(.onlyAsArgument),
    flag("no-config", nil, "Read none. --no-NAME skips one of its options") { $0.config = .none }
      .with(.onlyAsArgument),
    flag("stats", nil, "Print frame times and cache figures on exit") {
      $0.printsStatistics = true
    },
    choice("generate", "Print the manual page, a completion or a config file") {
      $0.action = .generate($1)
    }.with(.onlyAsArgument),
    flag("help", "h", "Print this help") { $0.action = .help }.with(.onlyAsArgument),
    flag("version", nil, "Print the version") { $0.action = .version }.with(.onlyAsArgument),
  ]
}
