import Model

/// The edits that the library hasn't confirmed yet. They show at once, so that the next key acts on
/// what the user has done, however slow the disk is.
struct PendingEdits {
  private var edits: [(ids: [AssetID], edit: Edit)] = []
  private var sentCount: Int = 0

  mutating func add(_ edit: Edit, to ids: [AssetID]) {
    edits.append((ids, edit))
    sentCount += 1
  }

  /// Forgets those that the snapshot has, and adds the rest to it.
  mutating func applied(to snapshot: Snapshot) -> Snapshot {
    edits = edits.suffix(max(0, sentCount - snapshot.attributes.editCount))
    return edits.reduce(into: snapshot) { $0.apply($1.edit, to: $1.ids) }
  }
}
