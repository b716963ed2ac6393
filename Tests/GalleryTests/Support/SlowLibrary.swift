@testable import Gallery
@testable import Model

/// Marks, trashes and undoes as the library does, but only when it is told to get on.
struct SlowLibrary {
  var waiting: [Request] = []
  private(set) var trashedCount = 0
  private(set) var restoredCount = 0
  /// Pictures that a trash of the unmarked asked for although they were marked by then.
  private(set) var keepersAskedFor: [AssetID] = []
  private(set) var shown: Snapshot
  private var table = AttributeTable()
  private var steps: [[AssetID]] = []

  init(_ first: Snapshot) { shown = first }

  mutating func show(_ ids: [AssetID], sections: [Snapshot.Section] = []) -> Update {
    let capabilities = shown.capabilities
    shown = .photos(ids)
    shown.capabilities = capabilities
    shown.sections = sections
    shown.setAttributes(table)
    return .snapshot(shown)
  }

  /// Carries out the oldest request.
  mutating func answer() -> [Update] {
    switch waiting.isEmpty ? nil : waiting.removeFirst() {
    case .edit(let ids, let edit):
      for id in ids { edit.apply(to: &table[id]) }
      table.editCount += 1
      shown.setAttributes(table)
      return [.attributes(shown)]
    case .trash(let ids, let keepers):
      let gone = ids.filter { shown.index(of: $0) != nil }
      if keepers == .all { keepersAskedFor += gone.filter { table[$0].isMarked } }
      steps.append(gone)
      table.editCount += 1
      trashedCount += gone.count
      return [
        show(shown.ids.filter { !gone.contains($0) }), .notice(Notice("Moved", canUndo: true)),
      ]
    case .clearMarks:
      for id in shown.ids { table[id].isMarked = false }
      table.editCount += 1
      shown.setAttributes(table)
      return [.attributes(shown)]
    case .undo:
      let back = steps.popLast() ?? []
      restoredCount += back.count
      return [show((shown.ids + back).sorted()), .notice(Notice("Restored", restored: back.first))]
    default: return []
    }
  }
}
