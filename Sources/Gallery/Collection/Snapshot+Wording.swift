import Model

extension Snapshot {
  /// What to say in place of the grid, if there is no grid to show.
  func emptyText(isKiosk: Bool) -> String? {
    guard count == 0 else { return nil }
    switch availability {
    case .loading: return "Loading…"
    case .failed(let reason): return reason
    case .ready where isSearching: return "Searching…"
    case .ready where !query.text.isEmpty:
      return "Nothing matches “\(query.text.split(separator: " ").joined(separator: " "))”"
    case .ready where query.showsOnlyMarked: return "Nothing is marked here"
    case .ready: return isKiosk && !canGoUp ? "Waiting for pictures" : "There are no pictures here"
    }
  }

  /// The parts of what stands beside the title.
  var summary: [String] {
    if query.showsOnlyMarked { return [markedText] }
    if pictures.isEmpty { return folderCount > 0 ? [folderCount.counting("folder")] : [] }
    return [pictures.count.counting(style.noun)] + (markedCount == 0 ? [] : [markedText])
  }

  /// Those that a filter hides too.
  var allMarkedText: String {
    let hidden: Int = attributes.markedCount - markedCount
    return "\(attributes.markedCount.grouped) marked"
      + (hidden > 0 ? ", \(hidden.grouped) hidden" : "")
  }

  var markedText: String { "\(markedCount.grouped) marked" }

  func positionText(of index: Int) -> String {
    "\(max(1, index - folderCount + 1).grouped) of \(pictures.count.grouped)"
  }
}
