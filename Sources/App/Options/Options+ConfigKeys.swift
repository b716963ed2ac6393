import Gallery
import Posix

/// The lines of a config file that give a key a meaning. A later one replaces an earlier one.
extension Options {
  /// Of `[keys]` or `[actions]`.
  mutating func takeKey(from line: ConfigFile.Line) throws(Failure) {
    let name: String = Self.keyName(stored: line.name)
    guard let key = KeyChord(name: name) else {
      let isCutShort: Bool = name.hasSuffix("+") && line.value.first == UInt8(ascii: "=")
      throw isCutShort ? .misuse("write equal for the key =") : .unknownKey(line.name)
    }
    actions.removeAll { $0.key.normalized == key.normalized }
    let shown: String = KeyChord.shownName(name)
    if line.group == .actions {
      let text = String(decoding: Self.command(stored: line.value), as: UTF8.self)
      guard !text.isEmpty else { throw .misuse("\(line.name) needs a command, such as gimp") }
      return actions.append(UserAction(keyName: shown, key: key, work: .run(text)))
    }
    let text = String(decoding: line.value.unquoted, as: UTF8.self)
    let command: Command? = Command(rawValue: text.lowercased())
    guard command != nil || text.isEmpty || text.lowercased() == "none" else {
      let isReversed: Bool = Command(rawValue: line.name) != nil && KeyChord(name: text) != nil
      throw isReversed
        ? .misuse("the key comes first: \(text)=\(line.name)") : .unknownCommand(text)
    }
    bindings.removeAll { $0.key.normalized == key.normalized }
    bindings.append(KeyBinding(keyName: shown, key: key, command: command))
  }

  /// Of `action`, `copy-to` or `move-to`, whose value is `KEY=…` in turn.
  mutating func takeAction(_ option: Option, stored bytes: [UInt8]) throws(Failure) {
    guard let split = bytes.dropFirst().firstIndex(of: UInt8(ascii: "=")) else {
      return try take(option, value: bytes, spelled: option.name)
    }
    let name: String = Self.keyName(
      stored: String(decoding: bytes[..<split].withoutPadding, as: UTF8.self))
    let written = Array(bytes[(split + 1)...].withoutPadding)
    let isFolder: Bool = option.traits.contains(.bindsFolder)
    let value: [UInt8] = isFolder ? written.unquoted : Self.command(stored: written)
    let hasComment: Bool = zip(value, value.dropFirst()).contains {
      $0.isBlank && $1 == UInt8(ascii: "#")
    }
    guard !isFolder || !hasComment || value != written else {
      throw .misuse("put a comment on a line of its own, or quotes around a folder with a #")
    }
    let key: KeyChord? = KeyChord(name: name)?.normalized
    actions.removeAll { $0.key.normalized == key }
    try take(option, value: Array("\(name)=".utf8) + value, spelled: option.name)
  }

  /// A capital alone has shift.
  private static func keyName(stored name: String) -> String {
    name.count == 1 && name.first?.isUppercase == true ? "shift+" + name.lowercased() : name
  }

  /// Quotes around a path with blanks in it are the shell's. Around anything else they are not.
  private static func command(stored bytes: [UInt8]) -> [UInt8] {
    bytes.prefix { !$0.isBlank }.contains(UInt8(ascii: "/")) ? bytes : bytes.unquoted
  }
}

extension [UInt8] {
  /// Without one pair of quotes that hold all of it.
  var unquoted: [UInt8] {
    guard count > 1, let quote = first, quote == last, "\"'".utf8.contains(quote) else {
      return self
    }
    let inner: [UInt8] = Array(dropFirst().dropLast())
    return inner.contains(quote) ? self : inner
  }
}

extension UInt8 {
  fileprivate var isBlank: Bool { self == UInt8(ascii: " ") || self == UInt8(ascii: "\t") }
}
