import Posix

/// How trashing or restoring several files went, and how to say so in one line.
struct TrashOutcome {
  var done: [TrashedFile] = []
  var failed: [(path: FilePath, error: TrashError)] = []

  var trashText: String {
    text(success: { "Moved \($0) to the trash" }, failure: { "move \($0) to the trash" })
  }

  var undoText: String { text(success: { "Restored \($0)" }, failure: { "restore \($0)" }) }

  private func text(success: (String) -> String, failure: (String) -> String) -> String {
    let good: String = success(Self.subject(done.map(\.original)))
    guard let reason = failed.first?.error.reason else { return good }
    let bad: String = Self.subject(failed.map(\.path))
    return done.isEmpty ? "Can't \(failure(bad)): \(reason)" : "\(good), but not \(bad): \(reason)"
  }

  private static func subject(_ paths: [FilePath]) -> String {
    paths.count == 1 ? paths[0].lastComponent.text : "\(paths.count) pictures"
  }
}
