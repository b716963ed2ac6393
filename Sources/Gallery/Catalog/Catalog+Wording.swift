import Model

extension Catalog {
  /// What to say in place of the grid, if there is no grid to show.
  var emptyText: String? {
    guard count == 0 else { return nil }
    switch availability {
    case .loading: return "Loading…"
    case .failed(let reason): return reason
    case .ready where !filter.isEmpty: return "No name has “\(filter)” in it"
    case .ready where showsOnlyMarked: return "Nothing is marked here"
    case .ready: return "There are no pictures here"
    }
  }

  /// What stands beside the title.
  var summary: String {
    if let progress = indexingProgress { return "Reading dates… \(Int(progress * 100))%" }
    if showsOnlyMarked { return markedText }
    if pictures.isEmpty { return folderCount > 0 ? folderCount.counting("folder") : "" }
    let total: String = pictures.count.counting(holdsSymbols ? "symbol" : "picture")
    return marked.isEmpty ? total : "\(total) · \(markedText)"
  }

  var markedText: String { "\(marked.count.grouped) marked" }

  func positionText(of index: Int) -> String {
    "\(max(1, index - folderCount + 1).grouped) of \(pictures.count.grouped)"
  }
}
