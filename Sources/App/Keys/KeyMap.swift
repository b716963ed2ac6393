import Gallery

/// What each key asks for. The user's own actions come before the command table.
struct KeyMap {
  private static let commands: [KeyChord: Command] = Dictionary(
    uniqueKeysWithValues: Command.allCases.flatMap { command in
      command.entry.keys.compactMap(KeyChord.init(name:)).map { ($0, command) }
    })
  /// Elsewhere this is redo, so it must not pass for undo.
  private static let redo: KeyChord? = KeyChord(name: "ctrl+shift+z")

  let actions: [KeyChord]

  func input(for chord: KeyChord, isRepeat: Bool) -> Input? {
    if let number = actions.firstIndex(of: chord) {
      return isRepeat || chord.isKnownByText ? nil : .action(number)
    }
    guard let command = Self.command(for: chord), !isRepeat || command.entry.repeats else {
      return nil
    }
    return .command(command)
  }

  func input(forTyped text: String) -> Input? {
    if let number = actions.firstIndex(where: { $0.isKnownByText && $0.text == text }) {
      return .action(number)
    }
    return Command.allCases.first { $0.entry.typed == text }.map(Input.command)
  }

  /// A shift that means nothing is ignored, and so is ctrl on the keys that move and zoom.
  private static func command(for chord: KeyChord) -> Command? {
    for hasShift in chord == redo ? [] : [chord.hasShift, false] {
      var key = KeyChord(code: chord.code, hasControl: chord.hasControl, hasShift: hasShift)
      if let command = commands[key] { return command }
      key.hasControl = false
      if let command = commands[key], command.entry.repeats { return command }
    }
    return nil
  }
}
