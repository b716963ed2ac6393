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
    switch transition.content {
    case .pictureWithControls:
      return controls.bars.isShown
        ? buttons + viewerButtons + badges + (ratingBar?.buttons ?? []) + arrows : buttons
    case .barePicture: return buttons
    case .page: return buttons + [closeButton]
    }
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

  var viewerButtons: [Button] {
    topButtons(for: viewer?.index ?? controls.filmstrip.index, inKiosk: [.slideshow])
  }

  /// Those above a picture that is open or being compared.
  func topButtons(for index: Int, inKiosk kioskTools: [Command] = []) -> [Button] {
    let tools: [Command] = settings.isKiosk ? kioskTools : canTrash ? [.trash, .mark] : [.mark]
    return [Button(command: .back, look: .icon(.back), frame: Button.slot(0, in: viewport.size))]
      + Button.trailing(tools + [.menu], isMarked: snapshot.isMarked(index), in: viewport.size)
  }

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

  /// Where the viewer's lowest bar ends.
  var viewerBarBottom: Double {
    overlays.raised(
      showsFilmstrip ? Filmstrip.area(in: viewport.size).y : viewport.size.height - ButtonBar.margin
    )
  }

  var ratingBar: ButtonBar? {
    guard canJudge, transition.content == .pictureWithControls else { return nil }
    return ButtonBar(
      rating: snapshot.judgement(openIndex ?? controls.filmstrip.index).rating, last: .rotateLeft,
      bottom: viewerBarBottom - (transportBar == nil ? 0 : ButtonBar.reach),
      right: ButtonBar.fitsInCorner(of: viewport.size)
        ? viewport.size.width - ButtonBar.margin : nil,
      window: viewport.size, theme: theme)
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
