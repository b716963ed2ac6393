import Layout

/// Which buttons there are, and where.
extension Gallery {
  /// Points that the header's buttons leave for its title and margins.
  private static let leastTitleRoom: Double = 136

  /// Those of the mode that can be pressed now, topmost first.
  var buttons: [Button] {
    let buttons: [Button] =
      (retryButton.map { [$0] } ?? []) + (canTouchTransport ? transportButtons : [])
    if comparison != nil { return comparisonButtons }
    guard viewer != nil else { return buttons + headerButtons + (gridBar?.buttons ?? []) }
    guard hasBars, controls.bars.isShown else {
      return transition.content == .page ? buttons + [closeButton] : buttons
    }
    return buttons + topButtons + (overlays.footCover > 0.5 ? [] : toolbarButtons) + badges + arrows
  }

  var headerButtons: [Button] {
    let window: Size = viewport.size

    func leading(_ command: Command, _ icon: Icon) -> [Button] {
      [Button(command: command, look: .icon(icon), frame: Button.slot(0, in: window))]
    }
    if browsing.isSelecting {
      return leading(.select, .close)
        + Button.trailing((canTrash && !holdsFiles ? [.trashSelection] : []) + [.menu], in: window)
    }
    if filterText != nil {
      return leading(.clearFilter, .close) + Button.trailing([.menu], in: window)
    }
    let up: [Button] =
      snapshot.query.showsOnlyMarked
      ? leading(.onlyMarked, .close) : snapshot.canGoUp ? leading(.goUp, .back) : []
    // A centred title has no room beside it for more than the menu, which holds the rest.
    guard grid.style.isEdgeToEdge else { return up + Button.trailing([.menu], in: window) }
    var buttons: [Button] = Button.trailing(
      (snapshot.count > 0 ? [.filter, .sortMenu] : []) + [.menu], in: window)
    // Each switch shows what it leads to.
    func add(_ command: Command, _ icon: Icon) {
      let frame: Rect = Button.slot(-buttons.count - 1, in: window)
      buttons.insert(Button(command: command, look: .icon(icon), frame: frame), at: 0)
    }
    let hasLibrary: Bool = snapshot.isLibrary != nil && !settings.isKiosk
    let slots: Int = buttons.count + up.count + (hasLibrary ? 2 : 1)
    if canSwitchLayout, window.width - Double(slots) * Button.side >= Self.leastTitleRoom {
      add(.mosaic, grid.style == .mosaic ? .grid : .mosaic)
    }
    if hasLibrary { add(.library, isInLibrary ? .folder : .pictures) }
    return up + buttons
  }

  func headerHas(_ command: Command) -> Bool { headerButtons.contains { $0.command == command } }

  /// The one that takes touches at the foot of the grid.
  var gridBar: ButtonBar? {
    controls.selectionLevel.isShown
      ? ButtonBar(forSelectionIn: viewport.size) : controls.marksLevel.isShown ? marksBar : nil
  }

  var marksBar: ButtonBar {
    ButtonBar(
      marks: controls.marksText, textWidth: measure(controls.marksText, .headline, 4000).width,
      window: viewport.size)
  }

  /// Fades the grid's bars in and out as they come to apply.
  mutating func followGridBars() {
    let isSelecting: Bool = holdsFiles && browsing.isSelecting
    let hasCount: Bool =
      holdsFiles && !isSelecting && !settings.isKiosk && snapshot.attributes.markedCount > 0
    controls.selectionLevel.set(shown: isSelecting)
    controls.marksLevel.set(shown: hasCount)
    if hasCount, isInGrid { controls.marksText = snapshot.allMarkedText }
    // The last row can be scrolled clear of them. The room stays, so that no row moves by itself.
    guard isSelecting || hasCount, grid.bottomInset == 0, grid.zoom == nil,
      grid.scroller.overscroll == 0
    else { return }
    grid.bottomInset = ButtonBar.tallReach
    grid.fitScroller(offset: grid.scroller.offset)
  }

  var closeButton: Button {
    let frame: Rect = Button.slot(-1, in: viewport.size).offset(by: Point(x: -4, y: 4))
    return Button(command: .back, look: .disc(.close), frame: frame)
  }

  var retryButton: Button? {
    let hasFailed: Bool =
      viewer.map {
        facts(of: $0.index).failure != nil && transition.content != .page && slideshow == nil
      }
      ?? (snapshot.capabilities.contains(.refresh) && snapshot.count == 0
        && snapshot.availability != .loading
        && !snapshot.query.isFiltered)
    let frame = Rect(
      center: viewport.frame.center + Point(x: 0, y: 96),
      size: Size(width: 120, height: Button.side))
    return hasFailed ? Button(command: .retry, look: .pill("Retry", .accent), frame: frame) : nil
  }

}
