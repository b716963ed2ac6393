import Library
import Posix

extension Options {
  /// `defaultConfig` is read if it is there, and the arguments name no other.
  init(arguments: [[UInt8]], defaultConfig: FilePath? = nil) throws(Failure) {
    var given = Options()
    try given.take(arguments)
    self = given
    let file: ConfigFile? = try given.configFile(usually: defaultConfig)
    if let file {
      self = try Options(file, beneath: given)
      let stored: [UserAction] = exchange(&actions, with: [])
      try take(arguments)
      actions += stored.filter { old in
        !actions.contains { $0.key.normalized == old.key.normalized }
      }
    }
    // Choosing the config file leaves a bare command bare.
    let isBare: Bool =
      arguments.count
      == (given.config == .usual ? 0 : arguments.first == Array("--config".utf8) ? 2 : 1)
    if isBare, demo == nil {
      for option in Option.all
      where option.traits.contains(.onWhenBare) && file?.sets(option.name) != true {
        _ = option.apply(&self, [])
      }
    }
    // As in feh, a file to start at is also what to open.
    if paths.arguments.isEmpty, demo == nil, !opensLibrary, let name = startName, name.status != nil
    {
      (paths.arguments, startName) = ([name.bytes], nil)
    }
    paths.allowsMissing = isKiosk
    try refuseContradictions()
  }

  private func configFile(usually path: FilePath?) throws(Failure) -> ConfigFile? {
    guard action == .show || action == .index, usesStoredSettings else { return nil }
    switch config {
    case .none: return nil
    case .file(let named): return try ConfigFile(path: named)
    case .usual:
      guard let path, path.linkStatus != nil else { return nil }
      return try ConfigFile(path: path)
    }
  }

  private func refuseContradictions() throws(Failure) {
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

  private mutating func take(_ arguments: [[UInt8]]) throws(Failure) {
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
  }

  private mutating func takeLongOption(_ word: ArraySlice<UInt8>, rest: inout ArraySlice<[UInt8]>)
    throws(Failure)
  {
    let name: ArraySlice<UInt8> = word.prefix { $0 != UInt8(ascii: "=") }
    let spelled = String(decoding: name, as: UTF8.self)
    if spelled.hasPrefix("no-"), name.count == word.count,
      let negated = Option.all.first(where: { $0.isSetting && "no-" + $0.name == spelled })
    {
      overruled.insert(negated.name)
      return
    }
    let option: Option = try Option.named(spelled)
    let attached: [UInt8]? = name.count < word.count ? Array(word.dropFirst(name.count + 1)) : nil
    try take(option, attached: attached, rest: &rest)
  }

  private mutating func takeShortOptions(
    _ letters: ArraySlice<UInt8>, rest: inout ArraySlice<[UInt8]>
  ) throws(Failure) {
    for (place, letter) in letters.enumerated() {
      guard let option = Option.all.first(where: { $0.letters.utf8.contains(letter) }) else {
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
    try take(option, value: value, spelled: "--" + option.name)
  }

  mutating func take(_ option: Option, value: [UInt8], spelled: String) throws(Failure) {
    guard !option.apply(&self, value) else { return }
    let given = String(decoding: value, as: UTF8.self)
    throw .misuse(
      "\(spelled) takes \(option.expectation ?? option.valueName ?? "nothing"), not '\(given)'")
  }
}
