/// The filter, the order and the way up.
extension Gallery {
  /// True while keys that print go to the filter.
  package var isTyping: Bool { browsing.typing != nil }

  /// What the filter's field holds, if it is showing.
  package var filterText: String? {
    browsing.typing ?? (catalog.filter.isEmpty ? nil : catalog.filter)
  }

  mutating func find(_ command: Command) {
    switch command {
    case .filter:
      close()
      browsing.typing = catalog.filter
      browsing.endSelecting()
    case .clearFilter:
      browsing.typing = nil
      effects.append(.filter(""))
    case .onlyMarked: effects.append(.showOnlyMarked(!catalog.showsOnlyMarked))
    case .sort(let order): effects.append(.sort(order, reversed: catalog.isReversed))
    case .reverse: effects.append(.sort(catalog.order, reversed: !catalog.isReversed))
    case .goUp where catalog.canGoUp: effects.append(.goUp)
    default: break
    }
  }

  mutating func type(_ characters: String) {
    if let typed = browsing.typing { setFilter(String((typed + characters).prefix(200))) }
  }

  /// Returns whether the command was one for the filter's field.
  mutating func performWhileTyping(_ command: Command) -> Bool {
    guard let typed = browsing.typing else { return false }
    switch command {
    case .previous: setFilter(String(typed.dropLast()))
    case .open: (browsing.typing, grid.showsFocus) = (nil, true)
    case .back: find(.clearFilter)
    case .trash: break
    default: return false
    }
    return true
  }

  /// Escape in the grid undoes one thing at a time.
  mutating func stepBack() {
    if browsing.isSelecting {
      browsing.endSelecting()
    } else if !catalog.filter.isEmpty {
      find(.clearFilter)
    } else if catalog.showsOnlyMarked {
      find(.onlyMarked)
    } else if catalog.canGoUp {
      find(.goUp)
    } else {
      grid.showsFocus = false
    }
  }

  /// Opens a picture, or enters a folder.
  mutating func activate(_ index: Int) {
    browsing.typing = nil
    guard catalog.isFolder(index) else { return open(index) }
    grid.focus = index
    effects.append(.enterFolder(index))
  }

  private mutating func setFilter(_ text: String) {
    browsing.typing = text
    effects.append(.filter(text))
  }
}
