import Layout
import Model

/// The outline of what lies over the pictures.
extension Gallery {
  /// The question, menu or chooser that has the keys.
  var modalOutline: (part: Accessible, focus: Accessible.ID)? {
    overlays.openQuestion.map(outline) ?? overlays.openMenu.map(outline)
      ?? overlays.openChooser.map(outline)
  }

  var noticeOutline: [Accessible] {
    guard let notice = overlays.openNotice else { return [] }
    // Progress rewrites its text, and is still the same notice.
    let id: Accessible.ID = .notice(notice.progress == nil ? notice.text : "")
    let button: Button? = overlays.undoButton(in: viewport.size, measure: measure)
    return [
      Accessible(
        id: id, role: .status, name: notice.text,
        frame: overlays.frame(of: notice, in: viewport.size, measure: measure),
        children: outlines(of: button.map { [$0] } ?? [], in: id))
    ]
  }

  var panelOutline: [Accessible] {
    guard let panel = overlays.openPanel else { return [] }
    let id: Accessible.ID = .panel(panel.title)
    let origin: Point =
      panel.frame.origin + Point(x: 0, y: Panel.titleHeight - panel.scroller.destination)
    // A heading has one label, and any other row two.
    var labels: ArraySlice<Label> = panel.labels[...]
    let rows: [Accessible] = panel.rows.enumerated().map { place, row in
      let frames: [Rect] = labels.prefix(row.value.isEmpty ? 1 : 2).map(\.frame)
      labels = labels.dropFirst(frames.count)
      let frame = Rect(
        x: 0, y: frames.first?.y ?? 0, width: panel.frame.width,
        height: frames.map(\.height).max() ?? 0)
      return Accessible(
        id: .row(place, key: row.name, in: id), role: .label, name: row.spokenText,
        frame: frame.offset(by: origin))
    }
    return [
      Accessible(
        id: id, role: .panel, name: panel.title, frame: panel.frame,
        children: outlines(of: [panel.closeButton], in: id) + rows)
    ]
  }

  /// Return agrees, so that button has the focus.
  private func outline(of question: Question) -> (Accessible, Accessible.ID) {
    let (id, card): (Accessible.ID, Question.Card) = (
      .question(question.text, currentID), card(of: question)
    )
    let dialog = Accessible(
      id: id, role: .dialog, name: question.text, frame: card.frame,
      children: outlines(of: card.buttons, in: id))
    return (dialog, .button(.open, in: id))
  }

  private func outline(of menu: Menu) -> (Accessible, Accessible.ID) {
    let id: Accessible.ID = .menu(currentID)
    let origin: Point =
      menu.frame.origin + Point(x: 0, y: menu.scroller.offset - menu.scroller.destination)
    let items: [Accessible] = menu.items.enumerated().map { place, item in
      let action: Command = if case .command(let command) = item.choice { command } else { .open }
      return Accessible(
        id: .row(place, key: item.title, in: id),
        role: item.isChecked ? .checkedMenuItem : .menuItem, name: item.title,
        frame: menu.row(place).offset(by: origin), shortcut: item.hint, isChecked: item.isChecked,
        actions: [action])
    }
    let whole = Accessible(
      id: id, role: .menu, name: Command.menu.entry.title, frame: menu.frame, children: items)
    return (whole, menu.highlight.map { items[$0].id } ?? id)
  }

  private func outline(of moving: Chooser) -> (Accessible, Accessible.ID) {
    var chooser: Chooser = moving
    chooser.scroller.jump(to: chooser.scroller.destination)
    let id: Accessible.ID = .chooser(chooser.title, chooser.folder)
    var dialog = Accessible(
      id: id, role: .dialog, name: chooser.title, frame: chooser.frame,
      description: [chooser.subtitle, chooser.message].compactMap { $0 }.joined(separator: ". "),
      children: outlines(of: chooser.buttons, in: id))
    if let name = chooser.newName {
      dialog.children.append(
        Accessible(
          id: .folderName, role: .field, name: Chooser.usualName, frame: chooser.field, text: name,
          actions: [.open]))
      return (dialog, .folderName)
    }
    var focus: Accessible.ID = id
    for (place, row) in chooser.rows.enumerated()
    where chooser.row(place).intersection(chooser.list) != nil || place == chooser.highlight {
      let item = Accessible(
        id: .row(place, key: row.target.key, in: id), role: .item, name: row.title,
        frame: chooser.row(place), description: row.detail, actions: [.open])
      dialog.children.append(item)
      if place == chooser.highlight { focus = item.id }
    }
    return (dialog, focus)
  }
}

extension PanelRow {
  var spokenText: String { value.isEmpty ? name : "\(name): \(value)" }
}

extension Listing.Target {
  fileprivate var key: String {
    switch self {
    case .folder(let path), .trashed(let path): path.text
    case .application(let text), .search(let text): text
    }
  }
}
