import Gallery
import Library
import Posix

/// What the lines of a config file mean.
extension Options {
  private static let truths: [String: Bool] = [
    "true": true, "yes": true, "on": true, "1": true, "false": false, "no": false, "off": false,
    "0": false,
  ]

  /// Every line is checked, even one that the command line overrules.
  init(_ file: ConfigFile, beneath given: Options) throws(Failure) {
    self.init()
    var (unused, overruled): (Options, Set<String>) = (Options(), given.overruledByContent)
    overruled.formUnion(given.overruled)
    for (place, line) in file.lines.enumerated() {
      do throws(Failure) {
        guard line.group == .options else {
          if line.group == .actions, overruled.contains("action"), given.actions.isEmpty {
            try unused.takeKey(from: line)
          } else {
            try takeKey(from: line)
          }
          continue
        }
        let option: Option = try Self.setting(named: line.name)
        let isSetAgain: Bool =
          !option.isRepeatable
          && file.lines[(place + 1)...].contains {
            $0.group == .options && $0.name.lowercased() == option.name
          }
        if overruled.contains(option.name) || isSetAgain {
          try unused.take(option, stored: line.value)
        } else {
          try take(option, stored: line.value)
        }
      } catch {
        throw error.at(line: line.number, of: file.name)
      }
    }
  }

  /// The options that would spoil what a command line asks to see.
  private var overruledByContent: Set<String> {
    let namesFile: Bool =
      paths.arguments.isEmpty
      ? startName?.status != nil
      : paths.arguments.contains { PathArguments.path(from: $0).status?.isFolder != true }
    var names: Set<String> = namesFile || demo != nil ? ["library", "start-at"] : []
    if !paths.arguments.isEmpty || opensLibrary || action == .index { names.insert("demo") }
    if demo != nil, demo != .photos {
      names.formUnion(["layout", "transition", "columns", "size", "geometry"])
    }
    return names
  }

  private static func setting(named name: String) throws(Failure) -> Option {
    let plain: String = name.lowercased()
    guard let option = Option.all.first(where: { $0.name == plain }) else {
      let nearest: String? = plain.nearest(among: Option.all.filter(\.isSetting).map(\.name))
      let hint: String = nearest.map { "did you mean \($0)?" } ?? "see --generate config"
      throw .misuse("unknown option '\(name.prefix(40))' (\(hint))")
    }
    guard option.isSetting else { throw .misuse("\(plain) is only for the command line") }
    return option
  }

  /// No value leaves the default.
  private mutating func take(_ option: Option, stored bytes: [UInt8]) throws(Failure) {
    // In a search, quotes make a phrase.
    let value: [UInt8] = option.name == "filter" ? bytes : bytes.unquoted
    let word: String = String(decoding: value, as: UTF8.self).lowercased()
    guard !value.isEmpty else { return }
    if option.isRepeatable { return try takeAction(option, stored: value) }
    guard let valueName = option.valueName else {
      guard let isOn = Self.truths[word] else {
        throw .misuse("\(option.name) takes true or false, not '\(word.prefix(40))'")
      }
      if isOn { _ = option.apply(&self, []) }
      return
    }
    let choices: [String] = valueName.split(separator: "|").map(String.init)
    do {
      try take(
        option, value: choices.contains(word) ? Array(word.utf8) : value, spelled: option.name)
    } catch {
      guard choices.count > 1, let nearest = word.nearest(among: choices) else { throw error }
      throw .misuse("\(error.message) (did you mean \(nearest)?)")
    }
  }
}
