import Gallery
import Layout
import Model

/// One row of the table that feeds the parser, the config file and the help.
struct Option: Sendable {
  /// How the config file treats it.
  struct Traits: OptionSet {
    /// The file may not hold it.
    static let onlyAsArgument: Traits = Traits(rawValue: 1)
    /// Quotes around its value are part of that.
    static let keepsQuotes: Traits = Traits(rawValue: 2)
    /// A flag that a command with no arguments turns on, unless the file sets it.
    static let onWhenBare: Traits = Traits(rawValue: 4)
    /// Its value is `KEY=COMMAND`, as a line of `[actions]` is.
    static let bindsCommand: Traits = Traits(rawValue: 8)
    /// Its value is `KEY=FOLDER`.
    static let bindsFolder: Traits = Traits(rawValue: 16)
    /// The file's word doesn't count where the command line names a file, an address or a demo.
    static let yieldsToFile: Traits = Traits(rawValue: 32)
    /// The same, where it names any path or the library.
    static let yieldsToPaths: Traits = Traits(rawValue: 64)
    /// The same, where it names a demo with a design of its own.
    static let yieldsToDesign: Traits = Traits(rawValue: 128)

    let rawValue: Int
  }

  var name: String
  /// Each is a short form. A second one is feh's.
  var letters: String = ""
  /// Nil for a flag.
  var valueName: String?
  /// The values allowed, where `valueName` doesn't list them.
  var expectation: String?
  /// The value when none follows.
  var fallback: String?
  var help: String
  var traits: Traits = []
  /// Returns false for a wrong value.
  var apply: @Sendable (inout Options, [UInt8]) -> Bool

  /// Whether the config file may hold it.
  var isSetting: Bool { !traits.contains(.onlyAsArgument) }

  /// Whether each use adds to the last.
  var isRepeatable: Bool { !traits.isDisjoint(with: [.bindsCommand, .bindsFolder]) }

  func with(_ traits: Traits) -> Option {
    var option: Option = self
    option.traits.formUnion(traits)
    return option
  }

  static func named(_ name: String) throws(Failure) -> Option {
    if let option = all.first(where: { $0.name == name }) { return option }
    let hint: String =
      name.nearest(among: all.map(\.name)).map { "did you mean --\($0)?" } ?? "see --help"
    throw .misuse("unknown option --\(name) (\(hint))")
  }

  static func flag(
    _ name: String, _ letters: String?, _ help: String,
    set: @escaping @Sendable (inout Options) -> Void
  ) -> Option {
    Option(name: name, letters: letters ?? "", help: help) { (options: inout Options, _) -> Bool in
      set(&options)
      return true
    }
  }

  static func binding(
    _ name: String, _ valueName: String, _ example: String, _ help: String,
    transfer: Request.Transfer? = nil
  ) -> Option {
    Option(
      name: name, valueName: "KEY=\(valueName)", expectation: "a key's name, = and \(example)",
      help: help, traits: transfer == nil ? .bindsCommand : .bindsFolder
    ) {
      guard let action = UserAction($1, transfer: transfer) else { return false }
      $0.actions.append(action)
      return true
    }
  }

  static func parsed<Value>(
    _ name: String, letters: String = "", _ valueName: String, _ expectation: String?,
    _ help: String,
    parse: @escaping @Sendable (String) -> Value?,
    set: @escaping @Sendable (inout Options, Value) -> Void
  ) -> Option {
    Option(name: name, letters: letters, valueName: valueName, expectation: expectation, help: help)
    {
      guard let value = parse(String(decoding: $1, as: UTF8.self)) else { return false }
      set(&$0, value)
      return true
    }
  }

  static func choice<Value: RawRepresentable<String> & CaseIterable & Sendable>(
    _ name: String, fallback: String? = nil, _ help: String,
    set: @escaping @Sendable (inout Options, Value) -> Void
  ) -> Option {
    let names: String = Value.allCases.map(\.rawValue).joined(separator: "|")
    var option: Option = parsed(name, names, nil, help, parse: { Value(rawValue: $0) }, set: set)
    option.fallback = fallback
    return option
  }

  static func count(
    _ name: String, upTo limit: Int, _ help: String,
    set: @escaping @Sendable (inout Options, Int) -> Void
  ) -> Option {
    parsed(
      name, "N", "a whole number from 1 to \(limit)", help,
      parse: { Int($0).flatMap { (1...limit).contains($0) ? $0 : nil } }, set: set)
  }

  static func number(in range: ClosedRange<Double>) -> @Sendable (String) -> Double? {
    { Double($0).flatMap { range.contains($0) ? $0 : nil } }
  }

  static func captions(_ text: String) -> [CaptionPart]? {
    let named: [CaptionPart?] = text.lowercased().split(whereSeparator: ", ".contains).map {
      CaptionPart(rawValue: String($0))
    }
    var seen: Set<CaptionPart> = []
    return named.isEmpty || named.contains(nil)
      ? nil : named.compactMap { $0 }.filter { seen.insert($0).inserted }
  }

  static func geometry(_ text: String) -> (size: Size?, place: WindowPlace?)? {
    let sides: Substring = text.prefix { !"+-".contains($0) }
    let rest: Substring = text.dropFirst(sides.count)
    let (size, place) = (size(String(sides)), WindowPlace(rest))
    return !text.isEmpty && sides.isEmpty == (size == nil) && rest.isEmpty == (place == nil)
      ? (size, place) : nil
  }

  static func size(_ text: String) -> Size? {
    let sides: [Int] = text.split(separator: "x", omittingEmptySubsequences: false)
      .map { Int($0) ?? 0 }
    guard sides.count == 2, sides.allSatisfy(Options.sideRange.contains) else { return nil }
    return Size(width: Double(sides[0]), height: Double(sides[1]))
  }
}
