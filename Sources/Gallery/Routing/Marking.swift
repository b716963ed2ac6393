import Layout
import Model

/// Marking pictures, by key, click and sweep.
extension Gallery {
  /// The picture that is open, or else the one with the focus, unless that is too small to see.
  var currentPicture: Int? {
    (openIndex ?? comparison?.current ?? (grid.layout.isTiny ? nil : grid.focusInView)).flatMap {
      snapshot.pictures.contains($0) ? $0 : nil
    }
  }

  var currentID: AssetID? { currentPicture.map { snapshot.ids[$0] } }
  var hasPictures: Bool { !snapshot.pictures.isEmpty }
  var hasMarks: Bool { snapshot.markedCount > 0 }
  var unmarkedCount: Int { snapshot.pictures.count - snapshot.markedCount }

  mutating func edit(_ ids: [AssetID], _ edit: Edit) {
    guard !ids.isEmpty else { return }
    if case .mark = edit {
      snapshot.apply(edit, to: ids)
    } else {
      var edited: Snapshot = snapshot
      edited.apply(edit, to: ids)
      takeAttributes(of: edited)
    }
    pendingEdits.add(.edit(ids, edit))
    send(.edit(ids, edit))
  }

  private mutating func mark(_ ids: [AssetID], _ isMarked: Bool) {
    if isMarked { browsing.selection?.choose(ids, in: snapshot) }
    edit(ids, .mark(isMarked))
  }

  mutating func markCurrent() {
    guard let index = currentPicture else { return }
    if isInGrid { grid.setFocus(index, showing: true) }
    toggleMark(of: index)
  }

  mutating func markAll(_ isMarked: Bool) {
    browsing.markingAll = isMarked ? query : nil
    if isMarked { followMarkingAll() } else { mark(snapshot.pictureIDs(marked: true), false) }
  }

  /// A key may come before the search that was typed ahead of it has found all, or anything.
  mutating func followMarkingAll() {
    guard let asked = browsing.markingAll, !showsStaleResults || asked != query else { return }
    if asked != query || !snapshot.isSearching { browsing.markingAll = nil }
    if asked == query, unmarkedCount > 0 { mark(snapshot.pictureIDs(marked: false), true) }
  }

  /// Those that a filter hides too.
  mutating func clearMarks() {
    browsing.markingAll = nil
    let shown: [AssetID] = snapshot.pictureIDs(marked: true)
    snapshot.apply(.mark(false), to: shown)
    pendingEdits.add(.edit(shown, .mark(false)))
    send(.clearMarks)
  }

  mutating func toggleSelecting() {
    browsing.selection = browsing.isSelecting ? nil : Selection(in: snapshot)
  }

  mutating func toggleMark(of index: Int) {
    browsing.markingAll = nil
    browsing.lastMarked = snapshot.ids[index]
    mark([snapshot.ids[index]], !snapshot.isMarked(index))
  }

  /// A click with ctrl marks one picture, and with shift all from the last one.
  mutating func click(at point: Point, extends: Bool) {
    guard !settings.isKiosk, !grid.layout.isTiny, let index = grid.index(at: point),
      !snapshot.isFolder(index)
    else {
      return
    }
    browsing.beginSelecting(in: snapshot)
    guard extends, let last = browsing.lastMarked.flatMap(snapshot.index) else {
      return toggleMark(of: index)
    }
    mark(Array(snapshot.ids[min(last, index)...max(last, index)]), true)
  }

  /// Returns false if nothing can be marked there.
  @discardableResult mutating func beginSweep(at index: Int) -> Bool {
    guard !settings.isKiosk, !snapshot.isFolder(index) else { return false }
    var sweep = Sweep(from: index, in: snapshot)
    browsing.beginSelecting(in: snapshot)
    browsing.lastMarked = snapshot.ids[index]
    controls.releaseCell()
    grid.scroller.release()
    for change in sweep.reach(index) { mark(change.ids, change.isMarked) }
    touch = .sweep(sweep)
    return true
  }

  mutating func move(_ sweep: Sweep, to finger: Point?) {
    guard let finger, let cell = grid.anchor(at: finger)?.index,
      let index = snapshot.picture(nearest: cell)
    else { return }
    var moved: Sweep = sweep
    moved.finger = finger
    for change in moved.reach(index) { mark(change.ids, change.isMarked) }
    touch = .sweep(moved)
  }

  /// Points a second at which a sweep near an edge scrolls the grid, while there is more.
  var sweepScrollSpeed: Double {
    guard case .sweep(let sweep) = touch else { return 0 }
    let speed: Double = sweep.scrollSpeed(in: viewport.size)
    let end: Double = speed > 0 ? grid.scroller.range.upperBound : 0
    return grid.scroller.offset == end ? 0 : speed
  }

  mutating func advanceCulling(by seconds: Double) {
    if browsing.longPress.advance(by: seconds), case .grid(opens: let index?) = touch {
      beginSweep(at: index)
    } else if case .sweep(let sweep) = touch, sweepScrollSpeed != 0 {
      grid.scroller.jump(to: grid.scroller.offset + sweepScrollSpeed * seconds)
      move(sweep, to: sweep.finger)
    }
  }

}
