import Layout
import Model

/// The menu of the right button. It acts on what was clicked, whatever else is marked.
extension Gallery {
  /// The current picture, or the folder with the focus.
  var pointedID: AssetID? { currentID ?? grid.focusInView.map { snapshot.ids[$0] } }

  mutating func showContextMenu(at point: Point) {
    pauseSlideshow()
    finishGridZoom()
    activatePane(at: point)
    if isOnFilmstrip(point) {
      guard let index = controls.filmstrip.index(atX: point.x, in: viewport.size) else { return }
      turnPage(to: index)
    }
    let isOnSomething: Bool = !isInGrid || focusCell(at: point)
    guard isOnSomething else { return showMenu(mainMenuItems, beside: point, on: nil) }
    showMenu(contextItems, beside: point, on: pointedID)
  }

  mutating func showMenu(_ items: [Menu.Item], beside point: Point, on subject: AssetID?) {
    var menu = Menu(items: items, window: viewport.size, beside: point)
    menu.subject = subject
    show(menu)
  }

  private mutating func focusCell(at point: Point) -> Bool {
    guard !grid.layout.isTiny, let index = cell(drawnAt: point) else { return false }
    if grid.scroller.overscroll == 0 { grid.scroller.jump(to: grid.scroller.offset) }
    grid.setFocus(index, showing: true)
    // As in a file manager, a click outside the selection ends that. The marks stay.
    if !snapshot.isMarked(index) || browsing.selection?.contains(snapshot.ids[index]) == false {
      browsing.selection = nil
    }
    return grid.focusInView == index
  }

  private var contextItems: [Menu.Item] {
    guard let index = currentPicture else { return [menuItem(for: .open)] }
    func offer(_ command: Command, _ title: String? = nil, when applies: Bool = true) -> [Menu.Item]
    {
      applies && allows(command.entry) ? [menuItem(for: command, titled: title)] : []
    }
    let first: [Menu.Item] =
      offer(.open, when: isInGrid) + offer(.mark, snapshot.isMarked(index) ? "Unmark" : "Mark")
    let last: [Menu.Item] =
      actsOnSelection
      ? offer(.trashSelection, "Trash the selection…", when: canTrash)
      : offer(.trash, when: canTrash)
    let actions: [Menu.Item] =
      settings.isKiosk ? [] : actionItems(on: actsOnSelection ? nil : snapshot.ids[index])
    return Array(
      groups: (viewer == nil ? [first + items(of: .picture)] : [first] + viewerGroups)
        + [items(of: .sending), actions, last])
  }

  /// Without a picture, they take what their keys would.
  func actionItems(on id: AssetID?) -> [Menu.Item] {
    settings.actions.enumerated().compactMap { number, action in
      var choice: Menu.Choice = .action(number)
      switch (action.work, id) {
      case (_, nil): break
      case (.run(let command), let id?): choice = .request(.run(command, on: .exactly([id])))
      case (.transfer(let kind, let folder), let id?):
        guard holdsFiles, !settings.isPrivate else { return nil }
        choice = .request(.transfer([id], kind, to: folder))
      }
      // With marks about, the key would take those instead.
      let hint: String = id != nil && hasMarks ? "" : action.key
      return Menu.Item(action.title, choice, icon: action.icon, hint: hint)
    }
  }
}
