import Gallery

/// What each key asks for. The user's actions and bindings come before the command table.
struct KeyMap {
  private static let defaults: [KeyChord: Command] = Dictionary(
    uniqueKeysWithValues: Command.allCases.flatMap { command in
      command.entry.keys.compactMap(KeyChord.init(name:)).map { ($0, command) }
    })
  /// Elsewhere this is redo, so it must not pass for undo.
  private static let redo: KeyChord? = KeyChord(name: "ctrl+shift+z")
  /// These steer a menu, a question or a text field, whatever else they have been given.
  private static let steering: [KeyChord] = [
    "Return", "Keypad Enter", "Escape", "Backspace", "Up", "Down", "Left", "Right",
  ].compactMap(KeyChord.init(name:))

  private let actions: [KeyChord]
  private let bindings: [KeyBinding]

  init(actions: [KeyChord], bindings: [KeyBinding] = []) {
    self.actions = actions.map(\.normalized)
    self.bindings = bindings
  }

  /// The keys in force for each command whose own have changed, the user's first.
  var changedKeys: [Command: [String]] {
    guard !actions.isEmpty || !bindings.isEmpty else { return [:] }
    return Command.allCases.reduce(into: [:]) { changed, command in
      let added: [String] = bindings.filter {
        $0.command == command && !actions.contains($0.key.normalized)
      }.map(\.keyName)
      let kept: [String] = command.entry.keys.filter { name in
        KeyChord(name: name).map { binding(of: $0) == nil && !actions.contains($0) } == true
      }
      guard !added.isEmpty || kept != command.entry.keys else { return }
      changed[command] = added + kept.filter { !$0.contains(" ") }
    }
  }

  /// `isAsking` while a menu, a question or a text field is open, and `isTyping` for the last.
  func input(for press: KeyPress, isAsking: Bool = false, isTyping: Bool = false) -> Input? {
    func input(_ command: Command?) -> Input? {
      command.flatMap { !press.isRepeat || $0.entry.repeats ? .command($0) : nil }
    }
    if isTyping, press.writes { return press.text.map(Input.typed) }
    if isAsking, let chord = press.chord, Self.steering.contains(chord) {
      return input(Self.defaults[chord])
    }
    for chord in [press.chord, press.typed, press.latin].compactMap({ $0 }) {
      if let number = actions.firstIndex(of: chord) {
        return press.isRepeat ? nil : .action(number)
      }
      if let binding = binding(of: chord) { return input(binding.command) }
    }
    // Text with no key may be a word that was meant for a field, so only its signs count.
    guard press.chord != nil || press.typed?.character?.isSign == true else { return nil }
    let exact: [KeyChord] = [press.typed, press.chord, press.latin].compactMap { $0 }
    let typedWithControl: KeyChord? = press.typed?.hasControl == true ? press.typed : nil
    return input(
      exact.lazy.compactMap { Self.defaults[$0] }.first
        ?? [typedWithControl, press.chord, press.latin].lazy.compactMap {
          $0.flatMap(command(near:))
        }.first)
  }

  private func binding(of chord: KeyChord) -> KeyBinding? {
    bindings.first { $0.key.normalized == chord }
  }

  private func command(on chord: KeyChord) -> Command? {
    binding(of: chord).map(\.command) ?? Self.defaults[chord]
  }

  /// A shift that means nothing is ignored, and so is ctrl on the keys that move and zoom.
  private func command(near chord: KeyChord) -> Command? {
    for hasShift in chord == Self.redo ? [] : [chord.hasShift, false] {
      var key: KeyChord = chord
      key.hasShift = hasShift
      // With shift, the key of one sign types another.
      if let command = command(on: key), key.character?.isSign != true || command.entry.repeats {
        return command
      }
      key.hasControl = false
      if let command = command(on: key), command.entry.repeats { return command }
    }
    return nil
  }
}
