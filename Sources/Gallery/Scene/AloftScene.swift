import Layout
import Model

/// A picture above the backdrop: in the viewer, or on its way to or from there.
struct AloftScene {
  /// For the transitions that open a page with text.
  struct Pages {
    let layout: (Int) -> DetailPage
    /// How far a node's text is scrolled, in points.
    let scroll: (Node) -> Double
    let closeButton: [Drawable]
  }

  let cells: CellScene
  let morph: Morph
  let pages: Pages?

  private var snapshot: Snapshot { cells.snapshot }
  private var theme: Theme { cells.theme }

  func drawables(of node: Node, at pose: Pose) -> [Drawable] {
    var cell: [Drawable] = []
    guard let pages else {
      cells.add(node.index, at: pose, isFlying: true, to: &cell)
      return cell
    }
    guard case .cell = node else {
      return [pageDrawable(node, of: pages, at: pose, opacity: pose.opacity)]
    }
    // The page stays on top through the bounce, and melts into its row as the swing dies away.
    let swing: Double = Point(x: pose.lift, y: morph.velocity(of: node).lift / 16).length
    let opacity: Double = ((swing - 0.005) / 0.05).clamped(to: 0...1)
    if opacity < 1 { cells.add(node.index, at: pose, to: &cell) }
    return cell
      + [pageDrawable(node, of: pages, at: pose, opacity: opacity)]
  }

  private func pageDrawable(_ node: Node, of pages: Pages, at pose: Pose, opacity: Double)
    -> Drawable
  {
    let index: Int = node.index
    let (page, scroll) = (pages.layout(index), pages.scroll(node))
    let window = Rect(size: cells.grid.window)
    let shift = Point(x: 0, y: -scroll)
    // Pulled past its top, the picture stretches to keep the window's edge.
    var picture: Rect = page.picture.offset(by: shift)
    if scroll < 0 && page.picture.y == 0 {
      picture = picture.scaled(
        by: 1 - scroll / max(1, picture.height), about: Point(x: picture.center.x, y: picture.maxY))
    }
    var content: [Drawable] = [.fill(Shape(window), theme.page)]
    if let failure = cells.failure(of: index, inFull: true) {
      content += cells.failureDrawables(failure, of: index, in: Shape(picture), opacity: 1)
    } else {
      content.append(
        .picture(
          PictureLayer(
            id: snapshot.ids[index], shape: Shape(picture), placeholder: theme.well,
            usesFullPicture: true,
            showsTransparency: snapshot.style.hasBacking, turns: snapshot.judgement(index).turns)))
    }
    for var label in page.labels {
      label.frame = label.frame.offset(by: shift)
      content.append(.label(label))
    }
    content += pages.closeButton
    return .group(pose.shape, size: window.size, opacity: opacity, content)
  }
}
