import Animation
import Layout
import Model

/// Where each node belongs, and where it is drawn.
extension Gallery {
  /// Points of backdrop between two pictures while they slide.
  private static let pageGap: Double = 32

  private static let failureSize: Size = Size(width: 320, height: 320)

  func home(of node: Node) -> Home {
    switch node {
    case .cell(let index):
      let shape: Size? = grid.style == .card ? pictureSize(of: index) : nil
      let frame: Rect = grid.style.picture(in: grid.cellFrame(of: index), shape: shape)
      return Home(
        node: node, pose: Pose(frame: frame, radius: grid.style.pictureRadius, lift: 0),
        velocity: Point(x: 0, y: -grid.scroller.velocity))
    case .page(let index):
      if let comparison { return home(ofPane: index, in: comparison) }
      let viewer: Viewer = viewer ?? Viewer(index: index)
      let bounds: ZoomBounds = zoomBounds(of: index)
      let isCurrent: Bool = index == viewer.index
      let view = isCurrent ? (zoom: viewer.zoom, pan: viewer.pan) : view(of: index, framed: .fit)
      var frame: Rect = bounds.frame(zoom: view.zoom, pan: view.pan)
      if isCurrent, let slideshow {
        frame = self.frame(
          of: SlidePart(index: index, isSecond: slideshow.partner.map { _ in false }), in: slideshow
        )
      }
      let slide: Double = Double(index - viewer.index) * pagePitch + viewer.pager.offset
      let pose: Pose = turnedPose(of: index, seenAs: frame.offset(by: Point(x: slide, y: 0)))
      return Home(
        node: node, pose: pose,
        velocity: Point(x: viewer.pager.velocity, y: 0) + (isCurrent ? viewer.panVelocity : .zero))
    case .ghost(let index): return Home(node: node, pose: morph.ghostHome(of: index))
    }
  }

  /// Of a picture above the backdrop, with any turn of its view.
  func turnedPose(of index: Int, seenAs frame: Rect) -> Pose {
    Pose(frame: frame, lift: 1).beneath(turns: viewTurns(of: index))
  }

  /// The node's home plus its offset.
  func pose(of node: Node) -> Pose { morph.drawnPose(at: home(of: node)) }

  func zoomBounds(of index: Int) -> ZoomBounds {
    let facts: PhotoFacts = facts(of: index)
    var room: Rect = stage.inset(by: transition.padding)
    let largest: Size? =
      snapshot.style.openSize ?? facts.failure.map { _ in Self.failureSize }
    if let largest, largest.width < min(room.width, room.height) {
      room = Rect(center: room.center, size: largest)
    }
    let size: Size? = displayedSize(of: index)
    let fitted: Rect =
      transition.content == .page ? viewport.frame : room.fit(size ?? Size(width: 1, height: 1))
    // Vector art has no pixels of its own, so it may be zoomed as far as a large photograph.
    let pixels: Double = size?.width ?? fitted.width
    let actual: Double = facts.isScalable ? max(pixels, 4 * fitted.width) : pixels
    return ZoomBounds(
      fitted: fitted, viewport: stage, actualWidth: actual / viewport.scale)
  }

  /// In pixels, after the turn that its sidecar gives it.
  func pictureSize(of index: Int) -> Size? {
    facts(of: index).size?.turned(by: snapshot.judgement(index).turns)
  }

  /// After any turn of the view too.
  func displayedSize(of index: Int) -> Size? {
    pictureSize(of: index)?.turned(by: viewTurns(of: index))
  }

  var pagePitch: Double { viewport.size.width + (transition.content == .page ? 0 : Self.pageGap) }

  /// The pages that may be in the window, with the current one last.
  var pagesInView: [Int] {
    if let comparison { return comparison.panes }
    guard let viewer else { return [] }
    let position: Double = Double(viewer.index) - viewer.pager.offset / pagePitch
    var others: Set<Int> = [Int(position.rounded(.down)), Int(position.rounded(.up))]
    for case .page(let index) in morph.displaced { others.insert(index) }
    return others.filter { $0 != viewer.index && snapshot.pictures.contains($0) }.sorted()
      + [viewer.index]
  }

  /// True when no cell can be seen behind the viewer.
  var isGridCovered: Bool {
    guard let viewer, morph.backdrop == 1 else { return morph.backdrop == 1 && comparison != nil }
    return transition.content != .page || !morph.isDisplaced(.page(viewer.index))
  }

  /// Makes a change, and lets every node that it moves spring from where it was drawn.
  ///
  /// Cells that were out of sight before and after are simply at their new homes. Where the columns
  /// change, or the grid is the wall, it dissolves instead.
  mutating func changeHomes(_ change: (inout Gallery) -> Void) {
    let before: Gallery = self
    change(&self)
    var nodes: Set<Node> = Set(morph.displaced)
    if !isInGrid && !before.isInGrid {
      nodes.formUnion((before.pagesInView + pagesInView).map(Node.page))
    }
    if grid.layout.isWall || grid.layout.columns != before.grid.layout.columns
      || (morph.wrapsRows && grid.window != before.grid.window)
    {
      morph.landCells()
      nodes = nodes.filter(morph.isAloft)
      if grid.window != before.grid.window || grid.scroller.offset != before.grid.scroller.offset {
        dissolve(from: before)
      }
    } else if !isGridCovered {
      nodes.formUnion(before.grid.indices().map(Node.cell) + grid.indices().map(Node.cell))
    }
    for node in nodes {
      let (old, new): (Home, Home) = (before.home(of: node), home(of: node))
      guard (old.pose - new.pose).distanceFromZero > 1e-6 else { continue }
      if settings.reducesMotion && !isHeld(node) {
        if node == .page(node.index) { morph.fadeOut(node.index, from: before.pose(of: node)) }
        morph.fadeIn(at: new)
      } else {
        morph.rehome(from: old, to: new, with: .reflow)
      }
    }
  }

  func isHeld(_ node: Node) -> Bool {
    guard case .photo = touch, let viewer else { return false }
    return node == .page(viewer.index)
  }

  /// The cells whose homes are in the window, and those still on their way out of it. The wall has
  /// none once they are tiny.
  var cellsInView: [Int] {
    guard !grid.layout.isTiny else { return [] }
    let homes: Range<Int> = grid.indices()
    var leaving: [Int] = []
    for case .cell(let index) in morph.displaced where !homes.contains(index) {
      leaving.append(index)
    }
    return leaving.sorted() + homes
  }

  /// Where a cell is drawn. One that is changing rows by the edges counts where more of it shows.
  func shownPose(ofCell index: Int) -> Pose {
    let pose: Pose = pose(of: .cell(index))
    guard morph.wrapsRows, !morph.isAloft(.cell(index)) else { return pose }
    let (plane, wrap) = (grid.plane, grid.layout.wrap)
    let turns: Double = (plane.content(at: pose.center).x - grid.layout.grid.padding) / wrap.x
    return pose - Pose(center: wrap * (turns.rounded(.down) * plane.scale))
  }
}
