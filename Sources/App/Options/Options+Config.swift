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
    var unused = Options()
    let yielding: Option.Traits = given.yieldingTraits
    func isOverruled(_ option: Option) -> Bool {
      given.overruled.contains(option.name) || !option.traits.isDisjoint(with: yielding)
    }
    let skipsActions: Bool = Option.all.contains {
      $0.traits.contains(.bindsCommand) && isOverruled($0)
    }
    for (place, line) in file.lines.enumerated() {
      do throws(Failure) {
        guard line.group == .options else {
          if line.group == .actions, skipsActions {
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
        if isOverruled(option) || isSetAgain {
          try unused.take(option, stored: line.value)
        } else {
          try take(option, stored: line.value)
        }
      } catch {
        throw error.at(line: line.number, of: file.name)
      }
    }
  }

  /// Those of the options that would spoil what a command line asks to see.
  private var yieldingTraits: Option.Traits {
    let namesFile: Bool =
      paths.arguments.isEmpty
      ? startName?.status != nil
      : paths.arguments.contains { PathArguments.path(from: $0).status?.isFolder != true }
    var traits: Option.Traits = namesFile || demo != nil ? .yieldsToFile : []
    if !paths.arguments.isEmpty || opensLibrary || action == .index {
      traits.insert(.yieldsToPaths)
    }
    if demo != nil, demo != .photos { traits.insert(.yieldsToDesign) }
    return traits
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
    let value: [UInt8] = option.traits.contains(.keepsQuotes) ? bytes : bytes.unquoted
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
