import Layout

/// Where the panes of a comparison lie, and its buttons. A pane is a page whose home is its fitted
/// place. The loupe is laid over that as it is drawn, so the morph knows nothing of it.
extension Gallery {
  /// Between the top bar and the stars.
  var paneRoom: Rect {
    let foot: Double = canJudge ? ButtonBar.reach + ButtonBar.margin : 0
    return Rect(
      x: 0, y: CellStyle.headerHeight, width: stage.width,
      height: max(1, stage.height - CellStyle.headerHeight - foot))
  }

  func bounds(ofPane index: Int, in comparison: Comparison) -> ZoomBounds {
    let area: Rect = comparison.area(
      ofPane: comparison.panes.firstIndex(of: index) ?? 0, in: paneRoom)
    let size: Size? = displayedSize(of: index)
    return ZoomBounds(
      fitted: area.fit(size ?? Size(width: comparison.shape, height: 1)), viewport: area,
      actualWidth: (size?.width ?? area.width) / viewport.scale)
  }

  func home(ofPane index: Int, in comparison: Comparison) -> Home {
    let pull = Point(x: index == comparison.current ? comparison.pull.x : 0, y: comparison.pull.y)
    let frame: Rect = bounds(ofPane: index, in: comparison).fitted.offset(by: pull)
    return Home(node: .page(index), pose: turnedPose(of: index, seenAs: frame))
  }

  /// Not what fades from a zoomed viewer as a comparison begins, or into one as it ends.
  func isUnderLoupe(_ node: Node) -> Bool {
    let isPage: Bool = node == .page(node.index)
    return comparison == nil ? !isPage || leftComparison?.loupe.isZoomed == false : isPage
  }

  /// A pane's picture as the loupe enlarges it, and the part of the window that it is cut to.
  func magnified(_ pose: Pose, of index: Int, isAtRest: Bool = false) -> (pose: Pose, window: Rect?)
  {
    guard let shown = comparison ?? leftComparison, shown.panes.contains(index),
      case let bounds = bounds(ofPane: index, in: shown),
      case let zoom = shown.loupe.zoom(in: bounds, isAtRest: isAtRest), zoom != 1
    else { return (pose, nil) }
    let (whole, drawn) = (shown.loupe.frame(in: bounds, isAtRest: isAtRest), pose.uprightFrame)
    // A flight carries both along.
    func carried(_ frame: Rect) -> Rect {
      let (x, y) = (drawn.width / bounds.fitted.width, drawn.height / bounds.fitted.height)
      return Rect(
        x: drawn.x + (frame.x - bounds.fitted.x) * x, y: drawn.y + (frame.y - bounds.fitted.y) * y,
        width: frame.width * x, height: frame.height * y)
    }
    var enlarged: Pose = pose
    (enlarged.center, enlarged.width, enlarged.height) = (
      carried(whole).center, pose.width * zoom, pose.height * zoom
    )
    return (enlarged, carried(whole.intersection(bounds.viewport) ?? whole))
  }

  var comparisonButtons: [Button] {
    comparison.map { comparisonTopButtons(for: $0.current) + (ratingBar(of: $0)?.buttons ?? []) }
      ?? []
  }

  func comparisonTopButtons(for index: Int) -> [Button] {
    let tools: [Command] = settings.isKiosk ? [] : canTrash ? [.mark, .trash] : [.mark]
    return [.back(in: viewport.size)]
      + Button.trailing(tools + [.menu], isMarked: snapshot.isMarked(index), in: viewport.size)
  }

  func ratingBar(of comparison: Comparison) -> ButtonBar? {
    guard canJudge else { return nil }
    return ButtonBar(
      comparingAt: snapshot.judgement(comparison.current).rating,
      bottom: overlays.raised(viewport.size.height - ButtonBar.margin),
      window: viewport.size, theme: theme)
  }
}
