import Model

/// Trashing and handing on pictures. The library has the last word on what is trashed.
extension Gallery {
  private enum SelectionPart {
    /// There are no other marks, so no menu was needed.
    case whole
    case justSelected, allMarked
  }

  var canTrash: Bool { snapshot.capabilities.contains(.trash) }

  /// What is sure to go leaves at once, so that the next key means the next picture. Where the
  /// saved marks have a say, nothing seems to go until they have had it.
  mutating func trash(_ ids: [AssetID], sparing keepers: Request.Keepers) {
    if keepers != .all { browsing.selection = nil }
    send(.trash(ids, sparing: keepers))
    takeOut(keepers == .none && canTrash ? ids : [])
  }

  /// For each request to trash or to move.
  mutating func takeOut(_ leaving: [AssetID]) {
    pendingEdits.add(.removal(leaving))
    guard !leaving.isEmpty else { return }
    var rest: Snapshot = snapshot
    rest.remove(leaving)
    rest.change = .rearranged(reloaded: [])
    adopt(rest)
  }

  mutating func trashCurrent() {
    if actsOnSelection { return trashSelection(asksFirst: isInLibrary) }
    guard confirmFocus(), let currentID else { return }
    trash([currentID], sparing: .none)
  }

  mutating func trashSelection(asksFirst: Bool) {
    offerSelection(verb: "Trash") { ids, part in
      if part == .allMarked { return .question(Question(trashing: ids, "marked", sparing: .none)) }
      return ids.count > 1 && (asksFirst || part == .justSelected)
        ? .question(Question(trashing: ids, "selected", sparing: .outsideSelection))
        : .request(.trash(ids, sparing: .outsideSelection))
    }
  }

  mutating func trashUnmarked() {
    guard hasMarks else { return overlays.show(Notice("Mark the pictures to keep first")) }
    let ids: [AssetID] = snapshot.pictureIDs(marked: false)
    // One slip of a key in the library would take a life's pictures.
    guard isInLibrary, !ids.isEmpty else { return trash(ids, sparing: .all) }
    overlays.show(Question(trashing: ids, "unmarked", sparing: .all))
  }

  var trashUnmarkedItem: Menu.Item? {
    let ids: [AssetID] = snapshot.pictureIDs(marked: false)
    return Menu.Item(
      "Trash \(ids.count.grouped) unmarked",
      .question(Question(trashing: ids, "unmarked", sparing: .all)))
  }

  mutating func undo() {
    overlays.hideNotice()
    send(.undo)
  }

  mutating func showRestored(_ index: Int) {
    if viewer != nil { return turnPage(to: index) }
    if comparison != nil { return showInPane(index) }
    finishGridZoom()
    grid.scroller.glide(to: grid.offset(revealing: index, from: grid.scroller.destination))
    grid.setFocus(index)
  }

  mutating func runAction(_ number: Int) {
    guard !settings.isKiosk, !waitsForSearch() else { return }
    pauseSlideshow()
    switch settings.actions[number].work {
    case .run(let command): run(command)
    case .transfer(let kind, let folder):
      guard !refuses(to: kind.title) else { return }
      // In a tree that holds the folder, what was sent there is still shown and marked.
      let marked: [AssetID] = snapshot.pictureIDs(marked: true).filter {
        snapshot.asset($0)?.primary.path?.parent != folder
      }
      if actsOnSelection || marked.isEmpty {
        offerSubjects(verb: kind.title) { .request(.transfer($0, kind, to: folder)) }
      } else {
        transfer(marked, kind, to: folder)
      }
    }
  }

  /// Acts on the selection while there is one, and else on the current picture.
  mutating func offerSubjects(verb: String, choice: ([AssetID]) -> Menu.Choice) {
    guard !waitsForSearch() else { return }
    guard actsOnSelection else {
      if confirmFocus(), let currentID { carryOut(choice([currentID])) }
      return
    }
    let marked: [AssetID] = snapshot.pictureIDs(marked: true)
    guard !marked.isEmpty else { return overlays.show(Notice("Select some pictures first")) }
    // With nothing newly chosen, the marks are all that can be meant.
    guard marked.contains(where: { browsing.selection?.contains($0) == true }) else {
      return carryOut(choice(marked))
    }
    offerSelection(verb: verb) { ids, _ in choice(ids) }
  }

  /// The same, but in a grid with other marks it asks which are meant, the marked first.
  mutating func offerSubjectsOrMarks(verb: String, choice: ([AssetID]) -> Menu.Choice) {
    guard isInGrid, !actsOnSelection, hasMarks, !waitsForSearch(),
      case let marked = snapshot.pictureIDs(marked: true), marked != [currentID]
    else { return offerSubjects(verb: verb, choice: choice) }
    let all = Menu.Item("\(verb) all \(marked.count.grouped) marked", choice(marked))
    guard let index = currentPicture else { return carryOut(all.choice) }
    grid.setFocus(index, showing: true)
    let one = Menu.Item("\(verb) only \(snapshot[index].name)", choice([snapshot.ids[index]]))
    showMenu([all, one], foot: gridFoot)
    overlays.menu?.highlight = 0
  }

  private mutating func run(_ command: String) {
    if actsOnSelection {
      guard hasMarks else { return overlays.show(Notice("Select some pictures first")) }
      offerSelection(verb: "Run on") { ids, _ in .request(.run(command, on: .exactly(ids))) }
    } else if hasMarks {
      send(.run(command, on: .marked(orElse: nil)))
    } else if confirmFocus() {
      send(.run(command, on: .marked(orElse: currentID)))
    }
  }

  mutating func copyPaths() {
    let ids: [AssetID] =
      actsOnSelection ? snapshot.pictureIDs(marked: true) : currentID.map { [$0] } ?? []
    if !ids.isEmpty { effects.append(.copyPaths(ids.compactMap { snapshot.asset($0)?.primary })) }
  }

  var actsOnSelection: Bool { browsing.isSelecting && isInGrid }

  /// Returns false when the user couldn't tell which picture a key would take, and shows them.
  private mutating func confirmFocus() -> Bool {
    guard isInGrid, let index = grid.focusInView else { return true }
    guard !grid.layout.isTiny else {
      overlays.show(Notice("Zoom in to choose a picture"))
      return false
    }
    defer { grid.setFocus(index, showing: true) }
    return grid.isFocusEvident
  }

  /// Acts on what was just selected. Where there are other marks too, a menu asks which are meant.
  private mutating func offerSelection(
    verb: String, choice: (_ ids: [AssetID], _ part: SelectionPart) -> Menu.Choice
  ) {
    let all: [AssetID] = snapshot.pictureIDs(marked: true)
    let new: [AssetID] = all.filter { browsing.selection?.contains($0) == true }
    guard !all.isEmpty else { return overlays.show(Notice("Select some pictures first")) }
    guard new.count < all.count else { return carryOut(choice(new, .whole)) }
    let items: [Menu.Item] = [
      Menu.Item("\(verb) the \(new.count.grouped) just selected", choice(new, .justSelected)),
      Menu.Item("\(verb) all \(all.count.grouped) marked", choice(all, .allMarked)),
    ]
    showMenu(Array(items.dropFirst(new.isEmpty ? 1 : 0)), foot: holdsFiles ? gridFoot : nil)
  }
}
