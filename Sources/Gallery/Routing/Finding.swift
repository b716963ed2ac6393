import Model

/// The search, the order and the way up.
extension Gallery {
  /// In characters.
  private static let longestFilter: Int = 200

  /// True while keys that print go to the search, or to the name of a new folder.
  package var isTyping: Bool {
    overlays.openChooser.map { $0.newName != nil } ?? (browsing.typing != nil)
  }

  /// What the filter's field holds, if it is showing.
  package var filterText: String? {
    browsing.typing ?? (snapshot.query.text.isEmpty ? nil : snapshot.query.text)
  }

  /// True until the library has answered the latest search.
  var showsStaleResults: Bool {
    query.text != snapshot.query.text || query.showsOnlyMarked != snapshot.query.showsOnlyMarked
  }

  /// Returns true, and says why, where a key would take other pictures than the user has asked for.
  mutating func waitsForSearch() -> Bool {
    guard showsStaleResults || browsing.markingAll != nil else { return false }
    overlays.show(Notice("Still searching. Try again in a moment"))
    return true
  }

  var summary: [String] {
    indexingProgress.map { ["Indexing… \(Int($0 * 100))%"] } ?? snapshot.summary
  }

  mutating func changeQuery(_ change: (inout Query) -> Void) {
    change(&query)
    send(.query(query))
  }

  mutating func beginTyping() {
    leaveComparison(toViewer: false)
    close()
    (browsing.typing, browsing.selection) = (query.text, nil)
  }

  mutating func setFilter(_ text: String) {
    let cut = String(text.prefix(Self.longestFilter))
    browsing.typing = cut
    changeQuery { $0.text = cut }
  }

  mutating func clearFilter() {
    // Chips are also a way to jump to a date.
    if browsing.hasTappedChip { placeBeforeSearch = nil }
    (browsing.typing, browsing.hasTappedChip) = (nil, false)
    changeQuery { $0.text = "" }
  }

  /// Shows the chips, and has the library keep them up, for as long as there is a search.
  mutating func followSearch() {
    let showsChips: Bool = holdsFiles && (browsing.typing != nil || !query.text.isEmpty)
    guard showsChips != controls.chipsLevel.isShown, grid.zoom == nil else { return }
    controls.chipsLevel.set(shown: showsChips)
    if showsChips { controls.chips = ChipRow() }
    send(.suggest(showsChips))
    let (contents, keepsEnd) = (
      gridContents(for: grid.style), grid.isAtEnd && grid.scroller.offset > 0
    )
    reflow {
      $0.set(contents: contents, keeping: .init(rowStarts: $0.rowStartsInView))
      if keepsEnd { $0.fitScroller(offset: .infinity) }
    }
  }

  mutating func routeToChips(_ gesture: Gesture) {
    switch gesture {
    case .tapped(let point, _):
      controls.chips.scroller.release()
      guard case .chips(pressed: _?) = touch, let place = controls.chips.place(atX: point.x) else {
        return
      }
      guard let text = controls.chips.chips[place].search else { return showChooser(for: .keyword) }
      takeChip(giving: text)
    case .dragBegan, .pinchBegan: touch = .chips(pressed: nil)
    case .moved(let stroke): controls.chips.scroller.drag(by: -stroke.translation.x)
    case .ended(let release): controls.chips.scroller.release(velocity: -release.velocity.x)
    case .began: break
    }
  }

  mutating func takeChip(giving text: String) {
    browsing.hasTappedChip = !text.isEmpty
    if browsing.typing != nil || text.isEmpty {
      setFilter(text)
    } else {
      changeQuery { $0.text = text }
    }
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
    if transport?.hasFailed == true { transport?.play() }
  }
}
