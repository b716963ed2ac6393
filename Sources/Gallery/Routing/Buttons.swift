import Layout

/// Which buttons there are, and where.
extension Gallery {
  /// Those that can be pressed now, topmost first.
  var buttons: [Button] {
    var buttons: [Button] = overlays.openNotice.flatMap(undoButton).map { [$0] } ?? []
    if let panel = overlays.openPanel { buttons.append(panel.closeButton) }
    if let retry = retryButton { buttons.append(retry) }
    guard viewer != nil else { return buttons + headerButtons }
    switch transition.content {
    case .pictureWithControls: return controls.bars.isShown ? buttons + viewerButtons : buttons
    case .barePicture: return buttons
    case .page: return buttons + [closeButton]
    }
  }

  var headerButtons: [Button] {
    let window: Size = viewport.size
    let more: (Command, Button.Look) = (.menu, .icon(.more))
    func leading(_ command: Command, _ icon: Icon) -> [Button] {
      [Button(command: command, look: .icon(icon), frame: Button.slot(0, in: window))]
    }
    if browsing.isSelecting {
      return leading(.select, .close)
        + Button.trailing(trashButton + [more], in: window)
    }
    if filterText != nil {
      return leading(.clearFilter, .close) + Button.trailing([more], in: window)
    }
    let up: [Button] =
      catalog.showsOnlyMarked
      ? leading(.onlyMarked, .close) : catalog.canGoUp ? leading(.goUp, .back) : []
    // A centred title has no room beside it for more than the menu, which holds the rest.
    let tools: [(Command, Button.Look)] =
      grid.style == .square && catalog.count > 0
      ? [(.filter, .icon(.search)), (.sortMenu, .icon(.sort))] : []
    return up + Button.trailing(tools + [more], in: window)
  }

  var viewerButtons: [Button] {
    let index: Int = viewer?.index ?? controls.filmstrip.index
    let culling: [(Command, Button.Look)] =
      settings.isKiosk
      ? [(.slideshow, .icon(.play))]
      : trashButton + [(.mark, .mark(isOn: catalog.marked.contains(index)))]
    return [Button(command: .back, look: .icon(.back), frame: Button.slot(0, in: viewport.size))]
      + Button.trailing(culling + [(.menu, .icon(.more))], in: viewport.size)
  }

  var closeButton: Button {
    let frame: Rect = Button.slot(-1, in: viewport.size).offset(by: Point(x: -4, y: 4))
    return Button(command: .back, look: .disc(.close), frame: frame)
  }

  var retryButton: Button? {
    let hasFailed: Bool =
      viewer.map {
        catalog[$0.index].failure != nil && transition.content != .page && slideshow == nil
      }
      ?? (catalog.isFeed && catalog.count == 0 && catalog.availability != .loading
        && !catalog.isFiltered)
    let frame = Rect(
      center: viewport.frame.center + Point(x: 0, y: 96),
      size: Size(width: 120, height: Button.side))
    return hasFailed ? Button(command: .retry, look: .pill("Retry"), frame: frame) : nil
  }

  /// Where a notice rests: clear of the filmstrip and the info panel, and no wider than it needs.
  func frame(of notice: Notice) -> Rect {
    let extra: Double = 36 + (notice.canUndo ? Self.undoWidth - 10 : 0)
    let text: Size = measure(notice.text, .subhead, min(560, viewport.size.width - 24) - extra)
    let size = Size(width: text.width + extra + 1, height: max(48, min(text.height, 80) + 24))
    var bottom: Double = Filmstrip.area(in: viewport.size).y - 8
    if let panel = overlays.panel, panel.kind == .info, panel.exit.y > 0 {
      bottom += min(0, panel.frame.y - 8 - bottom) * overlays.panelLevel.opacity
    }
    return Rect(center: Point(x: viewport.frame.center.x, y: bottom - size.height / 2), size: size)
  }

  func undoButton(on notice: Notice) -> Button? {
    guard notice.canUndo else { return nil }
    let frame: Rect = frame(of: notice)
    return Button(
      command: .undo, look: .link("Undo"),
      frame: Rect(
        x: frame.maxX - Self.undoWidth, y: frame.y, width: Self.undoWidth, height: frame.height))
  }

  private var trashButton: [(Command, Button.Look)] {
    catalog.holdsFiles ? [(.trash, .icon(.trash))] : []
  }

  private static let undoWidth: Double = 76
}
