import Layout
import Model

/// The part of the scene that floats over the pictures.
extension Gallery {
  func gridBarDrawables(_ buttons: ButtonScene, opacity: Double) -> [Drawable] {
    var drawables: [Drawable] = []
    if controls.chipsLevel.opacity > 0 {
      let pressed: Int? = if case .chips(let place) = touch { place } else { nil }
      let row: [Drawable] = controls.chips.drawables(
        in: viewport.size, theme: theme, pressed: pressed)
      drawables.append(
        .group(
          Shape(viewport.frame), size: viewport.size,
          opacity: opacity * controls.chipsLevel.opacity, row))
    }
    if controls.marksLevel.opacity > 0 {
      drawables += buttons.drawables(of: marksBar, opacity: opacity * controls.marksLevel.opacity)
    }
    guard controls.selectionLevel.opacity > 0 else { return drawables }
    return drawables
      + buttons.drawables(
        of: ButtonBar(forSelectionIn: viewport.size),
        opacity: opacity * controls.selectionLevel.opacity)
  }

  func comparisonDrawables(_ buttons: ButtonScene) -> [Drawable] {
    guard let shown = comparison ?? leftComparison else { return [] }
    let frames: [Rect] = shown.panes.map {
      let pose: Pose = comparison == nil ? home(ofPane: $0, in: shown).pose : pose(of: .page($0))
      return magnified(pose, of: $0).window ?? pose.uprightFrame
    }
    return ComparisonScene(
      comparison: shown, snapshot: snapshot, frames: frames,
      topButtons: comparisonTopButtons(for: shown.current),
      ratingBar: ratingBar(of: shown),
      buttonScene: buttons, window: viewport.size
    ).drawables(opacity: shown.level.opacity * presence)
  }

  var zoomDrawables: [Drawable] {
    guard case let opacity = controls.zoomLevel.opacity * presence, opacity > 0,
      hasBars, let text = zoomText
    else { return [] }
    // On a phone, the badges may reach the middle.
    let x: Double = stage.size.isCompact ? stage.maxX - 46 : stage.center.x
    let frame = Rect(
      center: Point(x: x, y: CellStyle.headerHeight + 22),
      size: Size(width: 68, height: 30))
    return Label(text, .captionTitle, .white.opacity(opacity), in: frame, isCentered: true)
      .onCapsule(.black.opacity(0.6 * opacity))
  }

  func barDrawables(_ cells: CellScene, _ buttons: ButtonScene) -> [Drawable] {
    let retry: [Drawable] =
      retryButton.map { buttons.drawables(of: $0, opacity: viewer == nil ? 1 : presence) } ?? []
    let index: Int = barSubject
    guard presence > 0, snapshot.pictures.contains(index) else { return retry }
    var drawables: [Drawable] = []
    // A mark shows with the bars away too, in the place of its button.
    if snapshot.isMarked(index), !isPresenting, !settings.isKiosk, leftComparison == nil,
      let place = topButtons.first(where: { $0.command == .mark })?.frame.center
    {
      drawables += buttons.markDrawables(at: place, isOn: true, ring: .white, opacity: presence)
    }
    if case let opacity = controls.bars.opacity * presence, opacity > 0, hasBars {
      let bars = BarsScene(cells: cells, buttonScene: buttons, viewport: viewport)
      let top: [Button] = topButtons
      drawables += bars.top(title(of: index, between: top), buttons: top, opacity: opacity)
      drawables += badges.flatMap { buttons.drawables(of: $0, opacity: opacity) }
      drawables += bars.bottom(
        toolbar, buttons: toolbarButtons, filmstrip: showsFilmstrip ? controls.filmstrip : nil,
        opacity: opacity * (1 - overlays.footCover))
    }
    if case let opacity = controls.hover.arrows.opacity * presence, opacity > 0 {
      drawables += placedArrows.flatMap {
        let leadsOn: Bool = snapshot.pictures.contains(index + ($0.command == .next ? 1 : -1))
        return buttons.drawables(of: $0, opacity: opacity * (leadsOn ? 1 : 0.3))
      }
    }
    if let bar = transportBar, let transport, case let opacity = transportOpacity * presence,
      opacity > 0
    {
      drawables += TransportScene(bar: bar, transport: transport, theme: theme).drawables(
        opacity: opacity)
      drawables += transportButtons.flatMap { buttons.drawables(of: $0, opacity: opacity) }
    }
    return retry.isEmpty ? drawables : retry + drawables
  }
}
