import Layout
import Model

/// Hands each builder in the Scene folder the parts that it draws from.
extension Gallery {
  package var scene: Scene {
    guard !isAsleep else { return Scene(ground: .black, drawables: []) }
    let cells: CellScene = cellScene
    var buttons = ButtonScene(theme: theme)
    if case .button(let button, isInside: true) = touch { buttons.pressed = button.frame }
    buttons.hovered = controls.hover.button.map { ($0.frame, controls.hover.highlight.opacity) }
    var drawables: [Drawable] = isGridCovered ? [] : gridDrawables
    drawables += slideGroundDrawables + aloftDrawables(cells, buttons) + slideTextDrawables
    // The header lies over a flying picture and fades with the backdrop, so the picture passes
    // beneath it as it lands.
    if morph.backdrop < 1 {
      drawables += headerDrawables(buttons)
      drawables += gridBarDrawables(buttons, opacity: 1 - morph.backdrop)
    }
    if comparison == nil { drawables += barDrawables(cells, buttons) }
    drawables += comparisonDrawables(buttons) + zoomDrawables
    drawables +=
      OverlayScene(
        overlays: overlays, buttonScene: buttons, viewport: viewport,
        reducesMotion: settings.reducesMotion, measure: measure
      ).drawables
    if case let opacity = controls.hover.tip.opacity, opacity > 0, let tip {
      drawables += tip.drawables(
        in: viewport.size, theme: theme, opacity: opacity, measure: measure)
    }
    return Scene(ground: isGridCovered ? coveredGround : theme.ground, drawables: drawables)
  }

  var emptyText: String? { snapshot.emptyText(isKiosk: settings.isKiosk) }

  /// The grid at the level that shows most, with its titles.
  var levelDrawables: [Drawable] {
    let leavesHoles: Bool = transition.origin == .cell
    let cells = GridScene(
      cells: cellScene, morph: morph, order: grid.layout.isWall ? [] : cellsInView, home: home(of:),
      leavesHoles: leavesHoles,
      lifted: leavesHoles && !settings.reducesMotion
        ? comparison?.panes ?? openIndex.map { [$0] } ?? [] : [],
      showsFocus: grid.showsFocus && isInGrid, emptyText: emptyText)
    let titles = TimelineScene(
      snapshot: snapshot, grid: grid, morph: morph, theme: theme, measure: measure)
    return cells.drawables + titles.drawables
  }

  func headerDrawables(_ buttons: ButtonScene) -> [Drawable] {
    let header: [Drawable] = HeaderScene(
      snapshot: snapshot, summary: summary, filterText: filterText, browsing: browsing,
      indexingProgress: indexingProgress, centersTitle: !grid.style.isEdgeToEdge,
      buttons: headerButtons, buttonScene: buttons, viewport: viewport, measure: measure
    ).drawables(opacity: 1 - morph.backdrop)
    guard let left = morph.leftFolder else { return header }
    let opacity: Double = left.opacity * (1 - morph.backdrop)
    return header + [
      .group(Shape(viewport.frame), size: viewport.size, opacity: opacity, left.controls)
    ]
  }

  var scrubberDrawables: [Drawable] {
    guard let scrubber else { return [] }
    let isScrubbing: Bool = if case .scrubber = touch { true } else { false }
    return ScrubberScene(
      scrubber: scrubber, snapshot: snapshot, grid: grid, controls: controls,
      isScrubbing: isScrubbing, arrival: morph.arrival, theme: theme, measure: measure
    ).drawables
  }

  private var cellScene: CellScene {
    CellScene(
      snapshot: snapshot, factTable: factTable, grid: grid, theme: theme, scale: viewport.scale,
      isSelecting: browsing.isSelecting, pressedCell: controls.pressedCell,
      pressOpacity: controls.press.opacity)
  }

  private var gridDrawables: [Drawable] {
    var drawables: [Drawable] = levelDrawables
    if let left = morph.leftFolder {
      drawables.insert(left.drawable(window: viewport.size), at: left.isAbove ? drawables.count : 0)
    }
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
    if controls.edgePull.shift > 0 {
      drawables =
        controls.edgePull.arrowDrawables(theme: theme) + [
          controls.edgePull.moved(drawables, in: viewport.size)
        ]
    }
    drawables += scrubberDrawables
    // Under a page the list stays in view, only dimmed.
    let cover: Color = transition.content == .page ? Color.black.opacity(0.5) : theme.backdrop
    drawables.append(.fill(Shape(viewport.frame), cover.opacity(morph.backdrop)))
    return drawables
  }

  /// A picture that flies home while another opens sinks beneath that one's backdrop. It would
  /// else vanish as it lands.
  private func returningPose(of node: Node) -> Pose {
    var pose: Pose = pose(of: node)
    guard case .cell = node else { return pose }
    let lead: Double = morph.backdrop - pose.lift.clamped(to: 0...1)
    pose.opacity *= 1 - ((lead - 0.3) / 0.6).clamped(to: 0...1)
    return pose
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
    func drawn(_ node: Node, at plain: Pose) -> [Drawable] {
      guard isUnderLoupe(node), case (let enlarged, let window?) = magnified(plain, of: node.index)
      else {
        return aloft.drawables(of: node, at: plain)
      }
      let inside: [Drawable] = aloft.drawables(of: node, at: enlarged - Pose(center: window.origin))
      return [.group(Shape(window), size: window.size, opacity: 1, inside)]
    }
    var drawables: [Drawable] = []
    if let open = openIndex, !isPresenting, slideLevel.opacity > 0 {
      drawables += surround(of: SlidePart(index: open), at: pose(of: .page(open)))
    }
    drawables += morph.returning.flatMap { drawn($0, at: returningPose(of: $0)) }
    if let slideshow {
      // A slide's surrounds all go beneath its pictures, which drift over the line between them.
      for isPrevious in [true, false] {
        let parts: [(part: SlidePart, pose: Pose)] = slideParts.filter {
          $0.isPrevious == isPrevious
        }
        .map { ($0, pose(of: $0, in: slideshow)) }
        drawables += parts.flatMap(surround)
        for (part, pose) in parts where isPrevious || part.isSecond == true {
          drawables += aloft.drawables(of: .ghost(part.index), at: pose)
        }
      }
    }
    for index in pagesInView {
      var pose: Pose =
        index == openIndex || comparison != nil ? pose(of: .page(index)) : neighbourPose(of: index)
      pose.opacity *= slideshow?.crossfade ?? 1
      drawables += drawn(.page(index), at: pose)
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
}
