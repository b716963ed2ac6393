import Model

/// The filter, the order and the way up.
extension Gallery {
  /// In characters.
  private static let longestFilter: Int = 200

  /// True while keys that print go to the filter.
  package var isTyping: Bool { browsing.typing != nil }

  /// What the filter's field holds, if it is showing.
  package var filterText: String? {
    browsing.typing ?? (snapshot.query.text.isEmpty ? nil : snapshot.query.text)
  }

  /// What stands beside the title.
  var summary: String {
    indexingProgress.map { "Indexing… \(Int($0 * 100))%" } ?? snapshot.summary
  }

  mutating func changeQuery(_ change: (inout Query) -> Void) {
    change(&query)
    send(.query(query))
  }

  mutating func beginTyping() {
    close()
    (browsing.typing, browsing.selection) = (query.text, nil)
  }

  mutating func setFilter(_ text: String) {
    let cut = String(text.prefix(Self.longestFilter))
    browsing.typing = cut
    changeQuery { $0.text = cut }
  }

  mutating func clearFilter() {
    browsing.typing = nil
    changeQuery { $0.text = "" }
  }

  mutating func goUp() {
    if snapshot.canGoUp { send(.goUp) }
  }

  /// Escape in the grid undoes one thing at a time.
  mutating func stepBack() {
    if browsing.isSelecting {
      browsing.selection = nil
    } else if !query.text.isEmpty {
      clearFilter()
    } else if query.showsOnlyMarked {
      changeQuery { $0.showsOnlyMarked = false }
    } else if snapshot.canGoUp {
      goUp()
    } else {
      grid.showsFocus = false
    }
  }

  /// Opens a picture, or enters a folder.
  mutating func activate(_ index: Int) {
    browsing.typing = nil
    guard snapshot.isFolder(index) else { return open(index) }
    grid.setFocus(index)
    send(.enter(snapshot.ids[index]))
  }

  mutating func retry() {
    let isEmptyFeed: Bool = snapshot.capabilities.contains(.refresh) && snapshot.totalCount == 0
    effects.append(isEmptyFeed ? .request(.retry) : .reloadFailedPictures)
  }
}
