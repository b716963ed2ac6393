import Model

/// Opening the panels, and keeping the info panel on the current picture.
extension Gallery {
  mutating func togglePanel(_ kind: Panel.Kind) {
    guard overlays.openPanel?.kind != kind else { return overlays.hidePanel() }
    var panel = Panel(kind: kind)
    switch kind {
    case .help:
      panel.rows = Guide.rows(for: settings, gesturesFirst: isInTouchUse)
      overlays.hideNotice()
    case .info:
      guard let index = currentPicture else { return }
      if isInGrid { grid.setFocus(index, showing: true) }
    }
    overlays.show(panel)
    layOutPanel()
  }

  /// There it tells of the cell with the focus, which a finger has no way to move.
  mutating func takeInfoToGrid() {
    guard overlays.openPanel?.kind == .info else { return }
    if isInTouchUse { overlays.hidePanel() } else { grid.showsFocus = true }
  }

  mutating func layOutPanel() {
    guard var panel = overlays.panel else { return }
    if let details = panel.details, let subject = panel.subject,
      snapshot.asset(subject)?.primary == details.location
    {
      let judgement: Judgement = snapshot.attributes[subject].judgement
      panel.rows = details.rows(
        size: factTable[subject].size?.turned(by: judgement.turns),
        duration: factTable.traits(of: subject).duration, judgement: judgement)
    }
    panel.layOut(in: viewport.size, theme: theme, measure: measure)
    overlays.panel = panel
  }

  mutating func followInfoSubject() {
    guard overlays.panelLevel.isShown, overlays.panel?.kind == .info, let id = currentID,
      id != overlays.panel?.subject
    else { return }
    overlays.panel?.subject = id
    send(.details(of: id))
  }

  mutating func show(_ details: PictureDetails, of id: AssetID) {
    take(date: details.time, of: id)
    if slideDetails[id] != nil { slideDetails[id] = details }
    guard id == overlays.panel?.subject else { return }
    overlays.panel?.details = details
    layOutPanel()
  }
}
