import Gallery

/// A line of the config file's `[keys]`.
struct KeyBinding {
  let keyName: String
  let key: KeyChord
  /// Nil takes the key's meaning away.
  let command: Command?
}
