import Model
import Posix

/// How trashing or restoring several shots went, and how to say so in one line.
struct TrashOutcome {
  /// Different extensions that a notice names at most.
  private static let kindLimit: Int = 4

  var done: [TrashedShot] = []
  var failed: [(path: FilePath, error: TrashError)] = []

  var trashText: String { text(verbs: ("move", "Moved"), place: " to the trash") }
  var undoText: String { text(verbs: ("restore", "Restored"), place: "") }

  private func text(verbs: (plain: String, past: String), place: String) -> String {
    Tally(
      verbs: verbs, place: place, companions: companionsText, done: done.map(\.name),
      failed: failed.map { ($0.path, $0.error.reason) }
    ).text
  }

  /// Such as " and its 2 other files (NEF, xmp)".
  private var companionsText: String {
    let files: [FilePath] = done.flatMap { $0.files.dropFirst().map(\.original) }
    guard !files.isEmpty else { return "" }
    let kinds = Set(files.compactMap { $0.lastComponent.text.split(separator: ".").last })
    let list: String = kinds.sorted().prefix(Self.kindLimit).joined(separator: ", ")
    let others: String =
      files.count == 1
      ? "1 other file" : "\(done.count == 1 ? "its" : "their") \(files.count.grouped) other files"
    return " and \(others) (\(list))"
  }
}
