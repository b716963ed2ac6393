import Gallery

enum Help {
  static let version: String = "0.1.0"

  static var text: String {
    """
    Usage: fluidview [OPTIONS] [FOLDER | FILE... | FEED.json | URL | -]

    A photo gallery for touch, mouse and keys. A folder opens as a grid, and one file
    opens in the viewer. With - the paths, or one picture's bytes, come from standard
    input. With no argument it opens the library, which is all that is under your
    Pictures folder as one timeline, or else built-in samples. A URL is a feed, a dav://
    or davs:// folder on a WebDAV server, or a link to a Nextcloud share.

    ~/.config/fluidview/config holds your own options, keys and actions. To begin one,
    see --generate config.

    Options:
    \(Option.all.map(describe).joined(separator: "\n"))

    Keys:
    \(Command.allCases.map(describe).joined(separator: "\n"))
    """
  }

  private static func describe(_ option: Option) -> String {
    let value: String =
      option.valueName.map { option.fallback == nil ? " \($0)" : " [\($0)]" } ?? ""
    let usage: String =
      (option.letters.isEmpty ? "      " : "  ") + option.spellings.joined(separator: ", ") + value
    return row(usage, option.help)
  }

  /// With its name, by which a script's `do` runs it.
  private static func describe(_ command: Command) -> String {
    row(
      "  " + Settings().keys(of: command).joined(separator: ", "),
      "\(command.entry.title) (\(command.rawValue))")
  }

  private static func row(_ usage: String, _ help: String) -> String {
    let column = 30
    let fits: Bool = usage.count + 2 <= column
    let padding = String(repeating: " ", count: fits ? column - usage.count : column)
    return usage + (fits ? "" : "\n") + padding + help
  }
}
