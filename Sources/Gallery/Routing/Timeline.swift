import Layout
import Model

/// The library's timeline: going to it and from it, and keeping the user's place there.
extension Gallery {
  /// How far from where it was a picture is looked for, on coming back from the folders.
  private static let searchReach: Int = 2000

  var isInLibrary: Bool { snapshot.isLibrary == true }

  /// True while the library rests on its newest pictures, and should stay there as things change.
  var isAtNewest: Bool {
    isInLibrary && snapshot.order == .date && !snapshot.query.isReversed && grid.isAtEnd
      && !snapshot.query.isFiltered && viewer == nil && !grid.scroller.isHeld
  }

  /// How the library is now, or was when it was last left. Nil if it was never open.
  package var bookmark: Bookmark? {
    guard isInLibrary else { return leftLibrary?.bookmark }
    var grid: Grid = self.grid
    grid.endZoom()
    var bookmark = Bookmark()
    bookmark.isMosaic = grid.style == .mosaic
    switch grid.density {
    case .natural, .columns: bookmark.zoom = .natural
    case .columnWidth(let width): bookmark.zoom = .columnWidth(width)
    case .whole: bookmark.zoom = .whole
    }
    guard let index = grid.firstWholeCell, !grid.isAtEnd || snapshot.query.isFiltered else {
      return bookmark
    }
    bookmark.place = .init(picture: snapshot[index].primary, y: grid.plane.frame(of: index).y)
    return bookmark
  }

  mutating func toggleLibrary() {
    if let isLibrary = snapshot.isLibrary { send(.showLibrary(!isLibrary)) }
  }

  /// Before another collection takes the library's place.
  mutating func leaveLibrary() {
    guard isInLibrary, let bookmark else { return }
    leftLibrary = (bookmark, grid.firstWholeCell ?? 0)
    grid.density = settings.columns.map(Grid.Density.columns) ?? .natural
  }

  /// Goes to the remembered place, or else to the newest pictures. Returns false if the snapshot
  /// begins at a picture that was asked for in its own right.
  mutating func returnToLibrary(start: Int?) -> Bool {
    let bookmark: Bookmark = leftLibrary?.bookmark ?? settings.bookmark ?? Bookmark()
    switch bookmark.zoom {
    case _ where leftLibrary == nil && settings.columns != nil, .natural: break
    case .columnWidth(let width): grid.density = .columnWidth(width)
    case .whole: grid.density = .whole
    }
    let hint: Int? = start ?? leftLibrary?.index
    let index: Int? = hint.flatMap { hint in
      let reach: Int = start == nil ? Self.searchReach : 0
      return (0...reach).lazy.flatMap { [hint + $0, hint - $0] }.first {
        snapshot.indices.contains($0) && snapshot[$0].primary == bookmark.place?.picture
      }
    }
    if let index, let place = bookmark.place {
      let anchor = ScrollAnchor(index: index, fraction: .zero, viewportY: place.y)
      grid.relayout(keeping: .init(anchor: anchor, rowStarts: [index]))
      grid.setFocus(index)
      return true
    }
    grid.relayout(keeping: .init())
    if start == nil, snapshot.order == .date, !snapshot.query.isReversed {
      grid.scroller.jump(to: .infinity)
      grid.setFocus(max(0, snapshot.count - 1))
    }
    return start == nil
  }
}
