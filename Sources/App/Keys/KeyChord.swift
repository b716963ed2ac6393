import CSDL2

/// A key with its modifiers, as scripts, `--action` and the config file name it.
struct KeyChord: Hashable {
  /// What shift makes of each on a US keyboard.
  private static let shifted: [Character: Character] = Dictionary(
    uniqueKeysWithValues: zip("`1234567890-=[]\\;',./", "~!@#$%^&*()_+{}|:\"<>?"))
  /// Names that SDL lacks: for what can't begin a line of the config file, and as X11 spells them.
  static let aliases: [String: String] = [
    "equal": "=", "bracketleft": "[", "bracketright": "]", "numbersign": "#", "plus": "+",
    "minus": "-", "comma": ",", "period": ".", "slash": "/", "backslash": "\\", "semicolon": ";",
    "question": "?", "less": "<", "greater": ">", "enter": "Return", "esc": "Escape",
    "del": "Delete",
  ]

  var code: SDL_Keycode
  var hasControl: Bool = false
  var hasShift: Bool = false
  var hasAlt: Bool = false

  /// The character on the key, if it is one that prints.
  var character: Character? {
    guard code >= 0x20, code != 0x7F else { return nil }
    return Unicode.Scalar(UInt32(code)).map(Character.init)
  }

  /// What it types, on a US keyboard.
  var text: String? {
    guard !hasControl, let character else { return nil }
    return hasShift
      ? Self.shifted[character].map(String.init) ?? character.uppercased() : String(character)
  }

  /// Punctuation lies on other keys in each layout, so `shift+/` is known as `?`.
  var normalized: KeyChord {
    guard character?.isSign == true, var typed = text.flatMap(KeyChord.init(typing:)) else {
      return self
    }
    typed.hasAlt = hasAlt
    return typed
  }
}

extension KeyChord {
  /// Nil unless the text is one digit or sign.
  init?(typing text: String) {
    guard text.unicodeScalars.count == 1, let scalar = text.unicodeScalars.first,
      Character(scalar).isSign || ("0"..."9").contains(scalar)
    else { return nil }
    self.init(code: SDL_Keycode(scalar.value))
  }

  /// An SDL key name, with any of `ctrl+`, `shift+` and `alt+` before it.
  init?(name: String) {
    self.init(code: 0)
    var rest: String = name
    while let prefix = ["ctrl+", "shift+", "alt+"].first(where: rest.lowercased().hasPrefix) {
      rest.removeFirst(prefix.count)
      switch prefix {
      case "ctrl+": hasControl = true
      case "alt+": hasAlt = true
      default: hasShift = true
      }
    }
    // SDL writes every letter's name as a capital, but `g` and `G` are two commands.
    if rest == "G" { hasShift = true }
    code = SDL_GetKeyFromName(Self.aliases[rest.lowercased()] ?? rest)
    guard code != 0, rest.count == 1 || rest.allSatisfy(\.isASCII) else { return nil }
  }

  /// With the sign in place of its alias.
  static func shownName(_ name: String) -> String {
    let key: Substring = name.split(separator: "+").last ?? ""
    return aliases[key.lowercased()].map { name.dropLast(key.count) + $0 } ?? name
  }

  /// A name as the config file can hold it.
  static func storedName(_ name: String) -> String {
    aliases.first { "=[]#".contains($0.value) && name == $0.value }?.key ?? name
  }

  /// Every name of more than one character, in small letters.
  static var names: [String] {
    let own: [String] = (0..<SDL_NUM_SCANCODES.rawValue).map {
      String(cString: SDL_GetScancodeName(SDL_Scancode($0))).lowercased()
    }
    return own.filter { $0.count > 1 } + aliases.keys.sorted()
  }
}

extension Character {
  var isSign: Bool { isPunctuation || isSymbol }
}
