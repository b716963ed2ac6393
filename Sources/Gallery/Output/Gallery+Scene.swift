import Layout
import Model

/// Hands each builder in the Scene folder the parts that it draws from.
extension Gallery {
  package var scene: Scene {
    let cells: CellScene = cellScene
    var buttons = ButtonScene(theme: theme)
    if case .button(let button, isInside: true) = touch { buttons.pressed = button.frame }
    var drawables: [Drawable] = isGridCovered ? [] : gridDrawables
    drawables += aloftDrawables(cells, buttons)
    // The header lies over a flying picture and fades with the backdrop, so the picture passes
    // beneath it as it lands.
    if morph.backdrop < 1 {
      drawables += HeaderScene(
        snapshot: snapshot, summary: summary, filterText: filterText, browsing: browsing,
        indexingProgress: indexingProgress, centersTitle: !grid.style.isEdgeToEdge,
        buttons: headerButtons,
        buttonScene: buttons, viewport: viewport, measure: measure
      ).drawables(opacity: 1 - morph.backdrop)
    }
    drawables += barDrawables(cells, buttons)
    drawables +=
      OverlayScene(
        overlays: overlays, buttonScene: buttons, viewport: viewport,
        reducesMotion: settings.reducesMotion, measure: measure
      ).drawables
    return Scene(ground: isGridCovered ? theme.backdrop : theme.ground, drawables: drawables)
  }

  /// The grid at the level that shows most, with its titles.
  var levelDrawables: [Drawable] {
    let leavesHoles: Bool = transition.origin == .cell
    let cells = GridScene(
      cells: cellScene, morph: morph, order: grid.layout.isWall ? [] : cellsInView, home: home(of:),
      leavesHoles: leavesHoles, lifted: leavesHoles && !settings.reducesMotion ? openIndex : nil,
      showsFocus: grid.showsFocus && openIndex == nil)
    let titles = TimelineScene(
      snapshot: snapshot, grid: grid, morph: morph, theme: theme, measure: measure)
    return cells.drawables + titles.drawables
  }

  private var cellScene: CellScene {
    CellScene(
      snapshot: snapshot, factTable: factTable, grid: grid, theme: theme, scale: viewport.scale,
      isSelecting: browsing.isSelecting, pressedCell: controls.pressedCell,
      pressOpacity: controls.press.opacity)
  }

  private var gridDrawables: [Drawable] {
    var drawables: [Drawable] = levelDrawables
    if let (fading, opacity) = grid.fadingLevel {
      var other: Gallery = self
      other.grid = fading
      drawables.append(.layer(ground: theme.ground, opacity: opacity, other.levelDrawables))
    }
    for dissolve in morph.dissolves.all {
      let scrolled = Point(
        x: 0, y: grid.zoom == nil ? dissolve.scrollOffset - grid.scroller.offset : 0)
      let old: Drawable = .group(
        Shape(viewport.frame.offset(by: scrolled)), size: viewport.size, opacity: 1,
        dissolve.drawables)
      drawables.append(.layer(ground: theme.ground, opacity: dissolve.opacity.value, [old]))
    }
    if let scrubber {
      let isScrubbing: Bool = if case .scrubber = touch { true } else { false }
      drawables +=
        ScrubberScene(
          scrubber: scrubber, snapshot: snapshot, grid: grid, controls: controls,
          isScrubbing: isScrubbing, theme: theme, measure: measure
        ).drawables
    }
    // Under a page the list stays in view, only dimmed.
    let cover: Color = transition.content == .page ? Color.black.opacity(0.5) : theme.backdrop
    drawables.append(.fill(Shape(viewport.frame), cover.opacity(morph.backdrop)))
    return drawables
  }

  private func aloftDrawables(_ cells: CellScene, _ buttons: ButtonScene) -> [Drawable] {
    var pages: AloftScene.Pages?
    if transition.content == .page {
      pages = AloftScene.Pages(
        layout: detailPage(of:),
        scroll: {
          $0 != .page($0.index)
            ? closedReaderOffset : $0.index == openIndex ? viewer?.reader.offset ?? 0 : 0
        },
        closeButton: isPresenting ? [] : buttons.drawables(of: closeButton))
    }
    let aloft = AloftScene(cells: cells, morph: morph, pages: pages)
    var drawables: [Drawable] = morph.returning.flatMap {
      aloft.drawables(of: $0, at: pose(of: $0))
    }
    if let slideshow, let previous = slideshow.previous?.index {
      drawables += aloft.drawables(
        of: .ghost(previous), at: previousSlidePose(of: previous, in: slideshow))
    }
    for index in pagesInView {
      var pose: Pose = index == openIndex ? pose(of: .page(index)) : neighbourPose(of: index)
      pose.opacity *= slideshow?.crossfade ?? 1
      drawables += aloft.drawables(of: .page(index), at: pose)
    }
    drawables += cells.drawables(of: morph.departures, aloft: true)
    if let viewer, !viewer.waiting.isRunning, pages == nil {
      let facts: PhotoFacts = loadedFacts(of: snapshot.ids[viewer.index])
      if facts.size == nil && facts.failure == nil {
        let color: Color = theme.secondaryText.opacity(morph.backdrop)
        drawables.append(
          .label(Label("Loading…", .body, color, in: viewport.frame, isCentered: true)))
      }
    }
    return drawables
  }

  private func barDrawables(_ cells: CellScene, _ buttons: ButtonScene) -> [Drawable] {
    // The bars come in late and leave early, when the header has all but gone.
    let presence: Double = ((morph.backdrop - 0.75) / 0.25).clamped(to: 0...1)
    let retry: [Drawable] =
      retryButton.map { buttons.drawables(of: $0, opacity: viewer == nil ? 1 : presence) } ?? []
    let index: Int = openIndex ?? controls.filmstrip.index
    guard presence > 0, snapshot.pictures.contains(index) else { return retry }
    let bars = BarsScene(
      cells: cells, buttonScene: buttons, buttons: viewerButtons,
      filmstrip: showsFilmstrip ? controls.filmstrip : nil,
      window: viewport.size, presence: presence)
    let level: Double = transition.content == .pictureWithControls ? controls.bars.opacity : 0
    var drawables: [Drawable] = bars.drawables(
      for: index, level: level, showsMark: !isPresenting && !settings.isKiosk)
    if level > 0 {
      drawables += badges.flatMap { buttons.drawables(of: $0, opacity: level * presence) }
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
