extension Generated {
  var text: String {
    switch self {
    case .man: ManualPage.text
    case .bash: BashCompletion.text
    case .zsh: ZshCompletion.text
    case .config: ConfigTemplate.text
    }
  }
}

extension Option {
  /// What a shell can offer after an option.
  enum Completion: Equatable {
    case file
    case choices([String])
    case nothing
  }

  /// Nil for a flag. In a value's name, capitals stand for something and small letters are literal.
  var completion: Completion? {
    guard let valueName else { return nil }
    let words: [String] = valueName.split(separator: "|").map(String.init)
    if words.contains("FILE") { return .file }
    return valueName.contains(where: \.isUppercase) ? .nothing : .choices(words)
  }

  /// Such as `-f` and `--fullscreen`.
  var spellings: [String] { letters.map { "-\($0)" } + ["--\(name)"] }
}

extension String {
  func substituting(_ replacements: [Character: String]) -> String {
    map { replacements[$0] ?? String($0) }.joined()
  }
}
