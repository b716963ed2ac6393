import Model

/// The edits and trashes that the library hasn't confirmed yet. They show at once, so that the next
/// key acts on what the user has done, however slow the disk is.
struct PendingEdits {
  enum Change {
    case edit([AssetID], Edit)
    case removal([AssetID])

    func apply(to snapshot: inout Snapshot) {
      switch self {
      case .edit(let ids, let edit): snapshot.apply(edit, to: ids)
      case .removal(let ids): snapshot.remove(ids)
      }
    }
  }

  private var changes: [Change] = []
  private var sentCount: Int = 0

  /// One for each request to edit, trash or move.
  mutating func add(_ change: Change) {
    changes.append(change)
    sentCount += 1
  }

  /// Forgets those that the snapshot has, and adds the rest to it.
  mutating func applied(to snapshot: Snapshot) -> Snapshot {
    changes = changes.suffix(max(0, sentCount - snapshot.attributes.editCount))
    return changes.reduce(into: snapshot) { $1.apply(to: &$0) }
  }
}
