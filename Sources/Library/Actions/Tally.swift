import Model
import Posix

/// How one deed went for several shots, and how to say so in one line.
struct Tally: Sendable {
  /// In characters. A longer one would push the reason out of a notice.
  private static let longestName: Int = 60

  /// Such as "copy" and "Copied".
  var verbs: (plain: String, past: String) = ("", "")
  /// What follows the pictures, such as " to Keepers".
  var place: String = ""
  /// What follows those that it worked for, such as " and 1 other file (xmp)".
  var companions: String = ""
  var done: [FilePath] = []
  var failed: [(picture: FilePath, reason: String)] = []

  var hasFailed: Bool { !failed.isEmpty }

  var text: String {
    let good: String = "\(verbs.past) \(Self.subject(done))\(companions)\(place)"
    guard let reason = failed.first?.reason else { return good }
    let bad: String = Self.subject(failed.map(\.picture))
    return done.isEmpty
      ? "Can't \(verbs.plain) \(bad)\(place): \(reason)" : "\(good), but not \(bad): \(reason)"
  }

  static func subject(_ paths: [FilePath]) -> String {
    let noun: String = paths.contains { FileNameHint($0) == .sidecar } ? "file" : "picture"
    guard paths.count == 1 else { return paths.count.counting(noun) }
    let name: String = paths[0].lastComponent.text
    return name.count <= longestName
      ? name : "\(name.prefix(longestName / 2))…\(name.suffix(longestName / 2 - 1))"
  }
}
