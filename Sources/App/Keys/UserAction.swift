/// A shell command on a key, from `--action KEY=COMMAND`.
struct UserAction {
  let keyName: String
  let key: KeyChord
  let command: String

  init?(_ text: String) {
    // The key itself may be "=".
    guard let split = text.dropFirst().firstIndex(of: "=") else { return nil }
    keyName = String(text[..<split])
    command = String(text[split...].dropFirst())
    guard let key = KeyChord(name: keyName), !command.allSatisfy(\.isWhitespace) else {
      return nil
    }
    self.key = key
  }
}
