/// An open question takes everything until it is answered, but for quitting.
struct QuestionLayer: InputLayer {
  func take(_ event: UserEvent, in gallery: inout Gallery) -> Bool {
    guard let question = gallery.overlays.openQuestion else { return false }
    switch event {
    case .command(.open): gallery.answer(agreeing: true)
    case .command(.back): gallery.answer(agreeing: false)
    case .command(.quit): return false
    case .touch(let point):
      // The second half of a double tap on what asked it must not answer it.
      guard gallery.overlays.questionLevel.opacity > 0.99 else { break }
      let card: Question.Card = gallery.card(of: question)
      if !gallery.offer(event, to: { _ in card.buttons }), !card.frame.contains(point) {
        gallery.answer(agreeing: false)
      }
    case .command, .action, .text, .wheel, .hover, .markingClick, .swipe, .menuClick: break
    }
    return true
  }
}

/// An open menu takes every pointer, so that a touch beside it only closes it. A key that it has
/// no use for closes it, and goes on.
struct MenuLayer: InputLayer {
  func take(_ event: UserEvent, in gallery: inout Gallery) -> Bool {
    guard let menu = gallery.overlays.openMenu else { return false }
    switch event {
    case .command(.up): gallery.overlays.menu?.moveHighlight(by: -1)
    case .command(.down): gallery.overlays.menu?.moveHighlight(by: 1)
    case .command(.open): gallery.choose(menu.highlight, from: menu)
    case .command(.back), .command(.menu), .command(.sortMenu): gallery.overlays.hideMenu()
    case .menuClick(let point) where menu.frame.contains(point): break
    case .swipe: gallery.beginOverlayTouch()
    case .command, .action, .text, .menuClick:
      gallery.overlays.hideMenu()
      return false
    case .wheel(let notches, _, _): gallery.overlays.scroll(steps: -notches.y)
    case .hover(let point): gallery.overlays.menu?.highlight = menu.index(at: point)
    case .touch(let point) where menu.frame.contains(point):
      guard !gallery.isStray(onControlAt: menu.frame) else { break }
      gallery.overlays.menu?.highlight = menu.index(at: point)
      gallery.beginOverlayTouch()
    case .touch(let point), .markingClick(let point, _):
      if !menu.frame.contains(point) { gallery.overlays.hideMenu() }
    }
    return true
  }
}

/// An open chooser takes everything, but for quitting.
struct ChooserLayer: InputLayer {
  func take(_ event: UserEvent, in gallery: inout Gallery) -> Bool {
    guard let chooser = gallery.overlays.openChooser else { return false }
    switch event {
    // Beside a search that is being typed, its key is more likely a letter.
    case .command(.quit): return gallery.browsing.typing != nil
    case .command(let command): gallery.steer(chooser, with: command)
    case .text(let characters): gallery.typeFolderName(characters)
    case .wheel(let notches, _, _):
      gallery.overlays.chooser?.scroller.glide(by: -notches.y * Scroller.step)
    case .hover(let point): gallery.overlays.chooser?.highlight = chooser.index(at: point)
    case .touch(let point):
      // The second half of a double tap on what opened it must not choose anything.
      guard gallery.overlays.chooserLevel.opacity > 0.9,
        !gallery.offer(event, to: { _ in chooser.buttons })
      else { break }
      guard chooser.frame.contains(point) else {
        gallery.overlays.hideChooser()
        break
      }
      let isStill: Bool = abs(chooser.scroller.velocity) < Gallery.stoppingSpeed
      gallery.overlays.chooser?.highlight = isStill ? chooser.index(at: point) : nil
      gallery.overlays.chooser?.scroller.hold()
      gallery.touch = .chooser
    case .swipe:
      gallery.overlays.chooser?.scroller.hold()
      gallery.touch = .chooser
    case .action, .markingClick, .menuClick: break
    }
    return true
  }
}

/// Only a notice's button takes input, so that a notice never gets in a gesture's way.
struct NoticeLayer: InputLayer {
  func take(_ event: UserEvent, in gallery: inout Gallery) -> Bool {
    guard let notice = gallery.overlays.openNotice else { return false }
    let undo: Button? = gallery.overlays.undoButton(
      in: gallery.viewport.size, measure: gallery.measure)
    if gallery.offer(event, to: { _ in undo.map { [$0] } ?? [] }) { return true }
    // A button that it hides isn't pressed. The touch sends the notice away instead.
    guard case .touch(let point) = event,
      gallery.buttons.contains(where: { $0.frame.contains(point) }),
      gallery.overlays.frame(of: notice, in: gallery.viewport.size, measure: gallery.measure)
        .contains(point)
    else { return false }
    gallery.overlays.hideNotice()
    return true
  }
}

/// A panel takes the pointers that are on it, and Escape. The guide takes the keys that scroll.
struct PanelLayer: InputLayer {
  func take(_ event: UserEvent, in gallery: inout Gallery) -> Bool {
    guard let panel = gallery.overlays.openPanel else { return false }
    let isHelp: Bool = panel.kind == .help
    switch event {
    case .command(.back): gallery.overlays.hidePanel()
    case .command(.up) where isHelp: gallery.overlays.scroll(steps: -1)
    case .command(.down) where isHelp: gallery.overlays.scroll(steps: 1)
    case .command(let command) where isHelp && [.pageUp, .pageDown].contains(command):
      let page: Double = 0.85 * (panel.frame.height - Panel.titleHeight)
      gallery.overlays.scroll { $0.glide(by: command == .pageUp ? -page : page) }
    case .command(let command) where isHelp && [.first, .last].contains(command):
      gallery.overlays.scroll { $0.glide(to: command == .first ? 0 : $0.range.upperBound) }
    // People try keys while they read about them.
    case .command(let command): return isHelp && command.entry.traits.contains(.destroys)
    case .wheel(let notches, let point, _) where panel.frame.contains(point):
      gallery.overlays.scroll(steps: -notches.y)
    case .touch(let point) where panel.frame.contains(point):
      if !gallery.offer(event, to: { _ in [panel.closeButton] }) { gallery.beginOverlayTouch() }
    case .swipe(let point) where panel.frame.contains(point): gallery.beginOverlayTouch()
    case .markingClick(let point, _), .menuClick(let point): return panel.frame.contains(point)
    case .action, .text, .wheel, .hover, .touch, .swipe: return false
    }
    return true
  }
}
