import Layout
import Model

/// What the menus hold, and the keys and touches that go to a menu or a panel.
extension Gallery {
  /// The picture whose details the info panel needs.
  package var infoSubject: Int? { overlays.openPanel?.kind == .info ? currentPicture : nil }

  package var showsMenu: Bool { overlays.openMenu != nil }

  mutating func toggleOverlay(_ command: Command) {
    guard command == .info || command == .help else {
      let items: [Menu.Item] = (command == .sortMenu ? orderItems : mainItems)
        .filter { !settings.isKiosk || !$0.command.needsTrust }
      return overlays.show(Menu(items: items, window: viewport.size))
    }
    var panel = Panel(kind: command == .info ? .info : .help)
    guard overlays.openPanel?.kind != panel.kind else { return overlays.hidePanel() }
    guard panel.kind == .help || currentPicture != nil else { return }
    if panel.kind == .help {
      panel.rows = Guide.rows
      overlays.hideNotice()
    }
    if panel.kind == .info && viewer == nil { grid.showsFocus = true }
    overlays.show(panel)
    layOutPanel()
  }

  mutating func layOutPanel() {
    guard var panel = overlays.panel else { return }
    panel.layOut(in: viewport.size, theme: theme, measure: measure)
    overlays.panel = panel
  }

  /// Returns whether a menu or a panel took the command.
  mutating func performInOverlay(_ command: Command) -> Bool {
    if let menu = overlays.openMenu {
      switch command {
      case .up, .down: overlays.menu?.moveHighlight(by: command == .up ? -1 : 1)
      case .open: choose(menu.highlight, from: menu)
      default:
        overlays.hideMenu()
        return [.back, .menu, .sortMenu].contains(command)
      }
      return true
    }
    guard let panel = overlays.openPanel else { return false }
    switch command {
    case .back: overlays.hidePanel()
    // People try keys while they read about them.
    case .trash where panel.kind == .help, .trashUnmarked where panel.kind == .help: break
    case .up where panel.kind == .help, .down where panel.kind == .help:
      overlays.scroll { $0.glide(by: command == .up ? -120 : 120) }
    default: return false
    }
    return true
  }

  /// An open menu takes every touch, so that one beside it only closes it.
  func isOverOverlay(_ point: Point) -> Bool {
    overlays.openMenu != nil || overlays.openPanel?.frame.contains(point) == true
  }

  mutating func beginOverlayTouch(at point: Point) {
    if let menu = overlays.openMenu {
      guard menu.frame.contains(point) else { return overlays.hideMenu() }
      overlays.menu?.highlight = menu.index(at: point)
    }
    overlays.scroll { $0.hold() }
    touch = .overlay
  }

  mutating func routeToOverlay(_ gesture: Gesture) {
    switch gesture {
    case .tapped(let point, _):
      overlays.scroll { $0.release() }
      if let menu = overlays.openMenu { choose(menu.index(at: point), from: menu) }
    case .dragBegan: overlays.menu?.highlight = nil
    case .moved(let stroke):
      overlays.scroll { if $0.hasRoom { $0.drag(by: -stroke.translation.y) } }
    case .ended(let release):
      overlays.scroll { $0.release(velocity: $0.hasRoom ? -release.velocity.y : 0) }
    case .began, .pinchBegan: break
    }
  }

  private mutating func choose(_ index: Int?, from menu: Menu) {
    overlays.hideMenu()
    if let index { perform(menu.items[index].command) }
  }

  private var orderItems: [Menu.Item] {
    let titles: [(Catalog.Order, String)] = [
      (.name, "Name"), (.date, "Date taken"), (.modified, "Date modified"), (.size, "Size"),
      (.random, "Random"),
    ]
    return titles.map { Menu.Item(title: $1, command: .sort($0), isChecked: catalog.order == $0) }
      + [Menu.Item(title: "Reversed", command: .reverse, isChecked: catalog.isReversed)]
  }

  private var mainItems: [Menu.Item] {
    var items: [Menu.Item] = []
    func add(_ title: String, _ command: Command, _ hint: String = "", if applies: Bool = true) {
      if applies { items.append(Menu.Item(title: title, command: command, hint: hint)) }
    }
    let hasMarks: Bool = !catalog.marked.isEmpty
    let hasPictures: Bool = !catalog.pictures.isEmpty
    let others: Int = catalog.pictures.count - catalog.marked.count
    if viewer != nil {
      add("Info", .info, "i")
      add("Turn left", .turnLeft, "<")
      add("Turn right", .turnRight, ">")
      add("Copy path", .copyPath, "ctrl+c")
    } else {
      add("Select", .select, if: hasPictures && !browsing.isSelecting)
      add("Filter by name", .filter, "/", if: grid.style != .square && hasPictures)
      add("Order", .sortMenu, "shift+o", if: !headerButtons.contains { $0.command == .sortMenu })
      add("Mark all", .markAll, "ctrl+a", if: browsing.isSelecting && others > 0)
      add("Unmark all", .unmarkAll, if: hasMarks)
      add(
        catalog.showsOnlyMarked ? "Show all" : "Show only marked", .onlyMarked, "shift+m",
        if: hasMarks || catalog.showsOnlyMarked)
      add(
        "Trash \(others.grouped) unmarked", .trashUnmarked, "shift+x",
        if: hasMarks && others > 0 && catalog.holdsFiles)
    }
    for (number, action) in settings.actions.enumerated() {
      add(action.title, .action(number), action.key, if: hasPictures)
    }
    add("Undo trash", .undo, "ctrl+z", if: catalog.holdsFiles)
    add("Slideshow", .slideshow, "s", if: hasPictures)
    add("Fullscreen", .fullscreen, "f")
    add("Keys and gestures", .help, "?")
    return items
  }
}
