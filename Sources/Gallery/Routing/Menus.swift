import Layout
import Model

/// What the menus hold, and what comes of a choice or an answer.
extension Gallery {
  /// Points. A lower window is a phone's on its side.
  private static let leastDeskHeight: Double = 440

  package var showsMenu: Bool { overlays.openMenu != nil || overlays.openChooser != nil }

  /// Whether Return, Escape and the arrows are needed for steering something.
  package var isAsking: Bool { overlays.isModal || isTyping }

  var mainMenuItems: [Menu.Item] {
    var groups: [[Menu.Item]] = [hasPictures && !settings.isKiosk ? actionItems(on: nil) : []]
    if isInGrid {
      groups =
        [items(of: .marks), items(of: .grid), hasMarks && holdsFiles ? items(of: .sending) : []]
        + groups
    } else {
      // A phone has no room to say again what the button at its foot offers.
      let hasSendButton: Bool = viewer != nil && hasBars && offersSending && viewport.size.isCompact
      groups =
        (viewer == nil ? [items(of: .picture) + items(of: .compare)] : viewerGroups)
        + (hasSendButton ? [] : [items(of: .sending)] + groups)
    }
    groups += [items(of: .history), items(of: .general), isInGrid ? items(of: .destroying) : []]
    return Array(groups: groups)
  }

  /// Whoever turns a picture from a menu expects it to stay so, where it can.
  var viewerGroups: [[Menu.Item]] {
    [
      items(of: .clip), items(of: .picture) + items(of: .viewer),
      items(of: canJudge ? .rotation : .turning),
    ]
  }

  /// Those that apply now.
  func items(of group: CommandEntry.MenuGroup) -> [Menu.Item] {
    Command.allCases.filter {
      let entry: CommandEntry = $0.entry
      return entry.offer?.group == group && allows(entry) && entry.offer?.applies(self) == true
    }.map { menuItem(for: $0) }
  }

  mutating func showRateMenu() {
    showMenu(
      Array(groups: [items(of: .rating), items(of: .rotation)]), foot: isInGrid ? gridFoot : nil)
  }

  /// It acts on the current picture, whatever else is marked.
  mutating func showSendMenu() {
    let subject: AssetID? = actsOnSelection ? nil : currentID
    guard actsOnSelection || subject != nil else { return }
    let groups: [[Menu.Item]] = [
      items(of: .sending), actionItems(on: subject),
    ]
    showMenu(
      Array(groups: groups),
      foot: viewer == nil ? gridFoot : Point(x: 0, y: toolbar.frame.y - 8))
    overlays.menu?.subject = subject
  }

  /// Just above the bar of a selection.
  var gridFoot: Point {
    Point(x: viewport.size.width / 2, y: viewport.size.height - ButtonBar.tallReach)
  }

  func menuItem(for command: Command, titled title: String? = nil) -> Menu.Item {
    let entry: CommandEntry = command.entry
    var item: Menu.Item =
      entry.offer?.item(self) ?? Menu.Item(title ?? entry.title, .command(command))
    item.icon = item.icon ?? entry.icon
    item.hint = settings.keys(of: command).first ?? ""
    item.destroys = entry.traits.contains(.destroys)
    return item
  }

  mutating func showMenu(_ items: [Menu.Item], foot: Point? = nil) {
    show(Menu(items: items, window: viewport.size, foot: foot))
  }

  mutating func show(_ new: Menu) {
    var menu: Menu = new
    menu.showsKeys =
      !isInTouchUse && !viewport.size.isCompact && viewport.size.height >= Self.leastDeskHeight
    overlays.show(menu)
  }

  mutating func choose(_ index: Int?, from menu: Menu) {
    overlays.hideMenu()
    // Its picture may have gone while it was open, and left the place to another.
    guard let index, menu.subject == nil || menu.subject == pointedID else { return }
    carryOut(menu.items[index].choice)
    guard let anchor = menu.anchor, let items = overlays.openMenu?.items else { return }
    showMenu(items, beside: anchor, on: menu.subject)
  }

  mutating func carryOut(_ choice: Menu.Choice) {
    switch choice {
    case .command(let command): perform(command)
    case .action(let number): runAction(number)
    case .question(let question): overlays.show(question)
    case .request(.trash(let ids, let keepers)): trash(ids, sparing: keepers)
    case .chooser(let purpose): showChooser(for: purpose)
    case .request(.edit(let ids, let change)): edit(ids, change)
    case .request(.clearMarks): clearMarks()
    case .request(.transfer(let ids, let kind, let folder)): transfer(ids, kind, to: folder)
    case .request(let request): send(request)
    }
  }

  mutating func answer(agreeing: Bool) {
    guard let question = overlays.openQuestion else { return }
    overlays.hideQuestion()
    if agreeing { carryOut(.request(question.request)) }
  }

  func card(of question: Question) -> Question.Card {
    question.card(in: viewport.size, measure: measure)
  }

  /// On the menu, or else on the panel.
  mutating func beginOverlayTouch() {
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

}
