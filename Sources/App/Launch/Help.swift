enum Help {
  static let version: String = "0.1.0"

  static var text: String {
    """
    Usage: fluidview [OPTIONS] [FOLDER | FILE... | FEED.json | URL | -]

    A photo gallery for touch, mouse and keys. A folder opens as a grid, and one file
    opens in the viewer. With - the paths come from standard input. With no argument
    it opens your Pictures folder, or else built-in samples.

    Options:
    \(Option.all.map(describe).joined(separator: "\n"))

    Keys:
      arrows, hjkl  move              Return, Escape     open, go back
      + - 0 1       zoom, fit, 100%   Space, Backspace   next, previous
      f, q          fullscreen, quit  Home, End, g, G    first, last
    """
  }

  private static func describe(_ option: Option) -> String {
    let column: Int = 30
    let value: String =
      option.valueName.map { option.fallback == nil ? " \($0)" : " [\($0)]" } ?? ""
    let usage: String = "  \(option.letter.map { "-\($0), " } ?? "    ")--\(option.name)\(value)"
    let fits: Bool = usage.count + 2 <= column
    let padding: String = String(repeating: " ", count: fits ? column - usage.count : column)
    return usage + (fits ? "" : "\n") + padding + option.help
  }
}
