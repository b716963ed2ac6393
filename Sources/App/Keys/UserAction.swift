import Gallery
import Model
import Posix

/// What `--action`, `--copy-to` or `--move-to`, or a line of `[actions]`, puts on a key.
struct UserAction {
  let keyName: String
  let key: KeyChord
  let work: Settings.Action.Work
}

extension UserAction {
  /// Reads `KEY=COMMAND`, or with a `transfer`, `KEY=FOLDER`.
  init?(_ bytes: [UInt8], transfer: Request.Transfer? = nil) {
    // The key itself may be "=".
    guard let split = bytes.dropFirst().firstIndex(of: UInt8(ascii: "=")) else { return nil }
    let value = Array(bytes[(split + 1)...])
    keyName = String(decoding: bytes[..<split], as: UTF8.self)
    guard let key = KeyChord(name: keyName), value.contains(where: { $0 > UInt8(ascii: " ") })
    else { return nil }
    self.key = key
    work =
      transfer.map { .transfer($0, to: Self.folder(value)) }
      ?? .run(String(decoding: value, as: UTF8.self))
  }

  /// A shell leaves a tilde alone in the middle of a word.
  private static func folder(_ name: [UInt8]) -> FilePath {
    guard (name + "/".utf8).starts(with: "~/".utf8), let home = FilePath(environment: "HOME") else {
      return (FileURI.decode(name) ?? FilePath(bytes: name)).absolute
    }
    return home.appending(name.dropFirst(2)).absolute
  }
}
