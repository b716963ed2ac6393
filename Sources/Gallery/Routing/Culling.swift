import Layout
import Model

/// Marking, trashing and handing on pictures.
extension Gallery {
  /// The picture that is open, or else the one with the focus.
  package var currentPicture: Int? {
    (viewer?.index ?? grid.focusInView).flatMap { catalog.pictures.contains($0) ? $0 : nil }
  }

  mutating func cull(_ command: Command) {
    switch command {
    case .mark:
      guard let index = currentPicture else { return }
      if viewer == nil { (grid.focus, grid.showsFocus) = (index, true) }
      toggleMark(of: index)
    case .markAll: effects.append(.mark(Array(catalog.pictures), true))
    case .unmarkAll: effects.append(.mark(catalog.marked.sorted(), false))
    case .select:
      if browsing.isSelecting {
        browsing.endSelecting()
      } else {
        browsing.beginSelecting(marked: catalog.marked)
      }
    case .trash where browsing.isSelecting && viewer == nil: trashSelection()
    case .trash: trash(subjects)
    case .trashMarked: trash(catalog.marked.sorted())
    case .trashNewlyMarked: trash(newlyMarked)
    case .trashUnmarked where catalog.marked.isEmpty:
      overlays.show(Notice("Mark the pictures to keep first"))
    case .trashUnmarked:
      effects.append(.trash(catalog.pictures.filter { !catalog.marked.contains($0) }))
    case .undo:
      overlays.hideNotice()
      effects.append(.undo)
    case .copyPath where !subjects.isEmpty: effects.append(.copyPaths(subjects))
    case .action(let number): effects.append(.runAction(number, orOn: currentPicture))
    default: break
    }
  }

  mutating func toggleMark(of index: Int) {
    browsing.lastMarked = index
    effects.append(.mark([index], !catalog.marked.contains(index)))
  }

  /// A click with ctrl marks one picture, and with shift all from the last one.
  mutating func click(at point: Point, extends: Bool) {
    guard !settings.isKiosk, viewer == nil, let index = grid.index(at: point),
      !catalog.isFolder(index)
    else { return }
    browsing.beginSelecting(marked: catalog.marked)
    guard extends, let last = browsing.lastMarked else { return toggleMark(of: index) }
    effects.append(.mark(Array(min(last, index)...max(last, index)), true))
  }

  /// Returns false if nothing can be marked there.
  @discardableResult mutating func beginSweep(at index: Int) -> Bool {
    guard !settings.isKiosk, !catalog.isFolder(index) else { return false }
    var sweep = Sweep(from: index, marked: catalog.marked)
    browsing.beginSelecting(marked: catalog.marked)
    browsing.lastMarked = index
    controls.releaseCell()
    grid.scroller.release()
    effects += sweep.reach(index)
    touch = .sweep(sweep)
    return true
  }

  mutating func move(_ sweep: Sweep, to finger: Point?) {
    guard let finger, let cell = grid.anchor(at: finger)?.index,
      let index = catalog.picture(nearest: cell)
    else { return }
    var moved: Sweep = sweep
    moved.finger = finger
    effects += moved.reach(index)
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

  mutating func showRestored(_ index: Int) {
    guard catalog.pictures.contains(index) else { return }
    if viewer != nil { return turnPage(to: index) }
    grid.focus = index
    grid.scroller.glide(to: grid.offset(revealing: index, from: grid.scroller.destination))
  }

  private mutating func trash(_ indices: [Int]) {
    guard !indices.isEmpty else { return }
    effects.append(.trash(indices))
    browsing.endSelecting()
  }

  /// Marks from before this selection are likely to be keepers, so those go only if that is chosen.
  private mutating func trashSelection() {
    let (new, all): (Int, Int) = (newlyMarked.count, catalog.marked.count)
    guard new < all else { return trash(newlyMarked) }
    let choices: [Menu.Item] = [
      Menu.Item(title: "Trash the \(new.grouped) just selected", command: .trashNewlyMarked),
      Menu.Item(title: "Trash all \(all.grouped) marked", command: .trashMarked),
    ]
    overlays.show(Menu(items: Array(choices.dropFirst(new == 0 ? 1 : 0)), window: viewport.size))
  }

  private var newlyMarked: [Int] {
    catalog.marked.subtracting(browsing.earlierMarks ?? []).sorted()
  }

  /// The marked pictures while selecting, and otherwise the current one.
  private var subjects: [Int] {
    browsing.isSelecting && viewer == nil
      ? catalog.marked.sorted() : currentPicture.map { [$0] } ?? []
  }
}
