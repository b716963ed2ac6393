import Layout
import Model

/// The outline of the pictures and their controls. It leaves out motion, so it seldom changes.
extension Gallery {
  /// A wall may have thousands in view. These many around the focus are listed.
  private static let mostCells: Int = 300

  package var outline: Outline {
    var resting: Gallery = self
    resting.grid.endZoom()
    if resting.grid.scroller.isMoving {
      resting.grid.scroller.jump(to: resting.grid.scroller.destination)
    }
    // Bars that fade for the eye's sake would only be lost to the ear.
    resting.controls.showBars()
    return resting.restingOutline
  }

  private var restingOutline: Outline {
    var parts: [Accessible] = noticeOutline + panelOutline
    parts += outlines(of: buttons, in: .controls(isInGrid ? nil : currentID))
    parts += searchOutline + pictureOutlines
    let modal: (part: Accessible, focus: Accessible.ID)? = modalOutline
    if let modal { parts = [modal.part] + parts.map(\.disabled) }
    let title: String = snapshot.title.isEmpty ? "Fluidview" : "\(snapshot.title) – Fluidview"
    return Outline(
      window: Accessible(
        id: .window, role: .window, name: title, frame: viewport.frame, children: parts),
      focus: modal?.focus ?? modeFocus)
  }

  private var modeFocus: Accessible.ID {
    if let comparison { return .pane(snapshot.ids[comparison.current]) }
    if let openID { return .picture(openID) }
    if browsing.typing != nil { return .search }
    guard !grid.layout.isTiny, let index = grid.focusInView else { return .cells }
    return .cell(snapshot.ids[index])
  }

  private var pictureOutlines: [Accessible] {
    if let comparison {
      return comparison.panes.map {
        outline(
          of: $0, as: Accessible.ID.pane, .picture,
          in: bounds(ofPane: $0, in: comparison).fitted, actions: [.open, .mark, .swap])
      }
    }
    guard let openIndex else { return [cellsOutline] }
    let frame: Rect = home(of: .page(openIndex)).pose.uprightFrame
    return [
      outline(
        of: openIndex, as: Accessible.ID.picture, .picture,
        in: frame.intersection(viewport.frame) ?? frame,
        actions: [.info, .mark, .next, .previous, .back])
    ]
  }

  private var cellsOutline: Accessible {
    var list = Accessible(
      id: .cells, role: .list, name: snapshot.title, frame: viewport.frame,
      description: emptyText ?? snapshot.summary.dotted)
    guard !grid.layout.isTiny else {
      list.description += ". Zoom in to choose a picture"
      return list
    }
    let (seen, focus): (Range<Int>, Int) = (grid.indices(), grid.focusInView ?? 0)
    let first: Int = max(
      seen.lowerBound, min(focus - Self.mostCells / 2, seen.upperBound - Self.mostCells))
    list.children = (first..<min(seen.upperBound, first + Self.mostCells)).map {
      outline(
        of: $0, as: Accessible.ID.cell, .item, in: grid.cellFrame(of: $0),
        actions: snapshot.isFolder($0) ? [.open] : [.open, .mark])
    }
    return list
  }

  private func outline(
    of index: Int, as id: (AssetID) -> Accessible.ID, _ role: Accessible.Role, in frame: Rect,
    actions: [Command]
  ) -> Accessible {
    let asset: Asset = snapshot[index]
    return Accessible(
      id: id(snapshot.ids[index]), role: role, name: asset.name, frame: frame,
      description: description(of: asset, at: index), isChecked: snapshot.isMarked(index),
      actions: actions.filter { allows($0.entry) })
  }

  /// What a key can change comes first, since a reader says it all again.
  private func description(of asset: Asset, at index: Int) -> String {
    let id: AssetID = snapshot.ids[index]
    guard !asset.isFolder else {
      return "Folder"
        + (snapshot.attributes.pictureCounts[id].map { ", \($0.counting("picture"))" } ?? "")
    }
    let traits: ShotTraits = factTable.unusualTraits(of: id) ?? ShotTraits(of: asset)
    let judgement: Judgement = snapshot.judgement(index)
    let date: String? =
      asset.date ?? date(of: id)?.dayText
      ?? factTable[id].fileDate.map {
        "modified " + (LocalTime(text: $0.utf8)?.dayText ?? $0)
      }
    let parts: [String?] = [
      snapshot.isMarked(index) ? "Marked" : nil, judgement.rating == 0 ? nil : judgement.ratingText,
      traits.kind == .video ? "Video" : traits.kind == .live ? "Live photo" : "Picture",
      traits.duration?.durationText, traits.rawText, asset.subtitle, date,
      factTable.failure(of: id, inFull: !isInGrid), snapshot.positionText(of: index),
    ]
    return parts.compactMap { $0 }.joined(separator: ", ")
  }

  private var searchOutline: [Accessible] {
    guard isInGrid, let filterText else { return [] }
    let field = Accessible(
      id: .search, role: .field, name: Command.filter.entry.title,
      frame: Button.titleRoom(between: headerButtons, in: viewport.size), text: filterText,
      actions: [.filter])
    guard controls.chipsLevel.isShown else { return [field] }
    let chips: [Accessible] = controls.chips.chips.enumerated().map { place, chip in
      Accessible(
        id: .row(place, key: chip.search ?? chip.title, in: .chips),
        role: chip.search == nil ? .button : .toggle, name: chip.title,
        frame: controls.chips.frame(of: place), isChecked: chip.isOn, actions: [.open])
    }
    return [
      field,
      Accessible(
        id: .chips, role: .toolbar, name: "Suggestions", frame: ChipRow.area(in: viewport.size),
        children: chips),
    ]
  }

  /// One for each command.
  func outlines(of buttons: [Button], in parent: Accessible.ID) -> [Accessible] {
    var seen: Set<Command> = []
    return buttons.filter { allows($0.command.entry) && seen.insert($0.command).inserted }.map {
      Accessible(
        id: .button($0.command, in: parent), role: $0.isOn == nil ? .button : .toggle,
        name: $0.spokenName, frame: $0.frame, isChecked: $0.isOn == true, actions: [$0.command])
    }
  }
}

extension Button {
  /// Its command's title, unless it says otherwise or only stands for a key.
  fileprivate var spokenName: String {
    switch (look, command) {
    case (.pill(let text, _), _), (.link(let text), .cancel): text
    case (.icon(.close), .back), (.icon(.close), .info), (.icon(.close), .help): "Close"
    case (.icon(.close), .select): "Stop selecting"
    case (.icon(.close), .onlyMarked): "Show all"
    case (.icon(.back), .first): "Places"
    default: command.entry.title
    }
  }

  /// Nil for one that shows no state. A lit star doesn't count: the rating may be higher.
  fileprivate var isOn: Bool? {
    switch (look, command) {
    case (.mark(let isOn), _): isOn
    case (.toggle(_, let lit), .reject), (.toggle(_, let lit), .favourite): lit != nil
    default: nil
    }
  }
}
