import CSDL2

/// A key with its modifiers, as scripts and `--action` name it.
struct KeyChord: Hashable {
  var code: SDL_Keycode
  var hasControl: Bool = false
  var hasShift: Bool = false

  /// The character that it types, on a US keyboard.
  var text: String? {
    guard !hasControl, code >= 0x20, code != 0x7F,
      let scalar = Unicode.Scalar(UInt32(code))
    else { return nil }
    let plain = String(scalar)
    return hasShift
      ? ["/": "?", ",": "<", ".": ">", "=": "+", "-": "_"][plain] ?? plain.uppercased() : plain
  }

  /// Punctuation lies on other keys in each layout, so it is known by what is typed.
  var isKnownByText: Bool { text?.first.map { $0.isPunctuation || $0.isSymbol } ?? false }
}

extension KeyChord {
  init(_ key: SDL_Keysym) {
    self.init(
      code: key.sym, hasControl: UInt32(key.mod) & KMOD_CTRL.rawValue != 0,
      hasShift: UInt32(key.mod) & KMOD_SHIFT.rawValue != 0)
  }

  /// An SDL key name, with optional `ctrl+` or `shift+`.
  init?(name: String) {
    self.init(code: 0)
    var rest: String = name
    while let prefix = ["ctrl+", "shift+"].first(where: rest.lowercased().hasPrefix) {
      rest.removeFirst(prefix.count)
      if prefix == "ctrl+" { hasControl = true } else { hasShift = true }
    }
    // SDL writes every letter's name as a capital, but `g` and `G` are two commands.
    if rest == "G" { hasShift = true }
    code = SDL_GetKeyFromName(rest)
    guard code != 0, rest.count == 1 || rest.allSatisfy(\.isASCII) else { return nil }
  }
}
