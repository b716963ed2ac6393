/// What the menus hold, and what comes of a choice or an answer.
extension Gallery {
  package var showsMenu: Bool { overlays.openMenu != nil || overlays.openChooser != nil }

  /// Whether Return, Escape and the arrows are needed for steering something.
  package var isAsking: Bool { overlays.isModal || isTyping }

  var mainMenuItems: [Menu.Item] {
    let actions: [Menu.Item] = settings.actions.enumerated().map {
      Menu.Item($1.title, .action($0), hint: $1.key)
    }
    return menuItems(in: isInGrid ? [.grid] : [viewer == nil ? .compare : .viewer, .picture])
      + (hasPictures && !settings.isKiosk ? actions : [])
      + menuItems(in: [.general])
  }

  func menuItems(in groups: [CommandEntry.MenuGroup]) -> [Menu.Item] {
    Command.allCases.compactMap { command in
      let entry: CommandEntry = command.entry
      guard let offer = entry.offer, groups.contains(offer.group), allows(entry),
        offer.applies(self)
      else {
        return nil
      }
      return menuItem(for: command)
    }
  }

  func menuItem(for command: Command, titled title: String? = nil) -> Menu.Item {
    let entry: CommandEntry = command.entry
    var item: Menu.Item =
      entry.offer?.item(self) ?? Menu.Item(title ?? entry.title, .command(command))
    item.hint = settings.keys(of: command).first ?? ""
    item.destroys = entry.traits.contains(.destroys)
    return item
  }

  mutating func showMenu(_ items: [Menu.Item], isAtFoot: Bool = false) {
    overlays.show(Menu(items: items, window: viewport.size, isAtFoot: isAtFoot))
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
