/// Completion for zsh, as a file named `_fluidview` on its `fpath`.
enum ZshCompletion {
  static var text: String {
    let specifications: [String] =
      Option.all.flatMap(specifications) + ["*:folder, picture or feed:_files"]
    let quoted: [String] = specifications.map { "  '\($0.substituting(["'": "'\\''"]))'" }
    return """
      #compdef fluidview
      # Written by `fluidview --generate zsh`.

      _arguments -s -S \\
      \(quoted.joined(separator: " \\\n"))
      """
  }

  /// One for each spelling. The star is there because the parser takes any option twice.
  private static func specifications(of option: Option) -> [String] {
    let help = "[\(escaped(option.help))]"
    guard let completion = option.completion else {
      return option.spellings.map { "*\($0)\(help)" }
    }
    let action: String =
      switch completion {
      case .file: "_files"
      case .choices(let words): "(\(words.joined(separator: " ")))"
      case .nothing: " "
      }
    let prompt: String = escaped(option.expectation ?? option.name)
    let value = "\(option.fallback == nil ? ":" : "::")\(prompt):\(action)"
    return option.spellings.map { "*\($0)\($0.hasPrefix("--") ? "=" : "+")\(help)\(value)" }
  }

  private static func escaped(_ text: String) -> String {
    text.substituting(["\\": "\\\\", "[": "\\[", "]": "\\]", ":": "\\:"])
  }
}
