import Model
import Posix

/// How trashing or restoring several shots went, and how to say so in one line.
struct TrashOutcome {
  /// Different extensions that a notice names at most.
  private static let kindLimit: Int = 4

  var done: [TrashedShot] = []
  var failed: [(path: FilePath, error: TrashError)] = []

  var trashText: String {
    text(success: { "Moved \($0) to the trash" }, failure: { "move \($0) to the trash" })
  }

  var undoText: String { text(success: { "Restored \($0)" }, failure: { "restore \($0)" }) }

  private func text(success: (String) -> String, failure: (String) -> String) -> String {
    let good: String = success(Tally.subject(done.map(\.name)) + companionsText)
    guard let reason = failed.first?.error.reason else { return good }
    let bad: String = Tally.subject(failed.map(\.path))
    return done.isEmpty ? "Can't \(failure(bad)): \(reason)" : "\(good), but not \(bad): \(reason)"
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
