import Layout

/// What is drawn above the backdrop: the viewer's pages and the pictures flying home.
extension Gallery {
  var airborneDrawables: [Drawable] {
    var drawables: [Drawable] = morph.returning.flatMap { nodeDrawables($0, at: pose(of: $0)) }
    if let slideshow, let previous = slideshow.previous?.index {
      drawables += nodeDrawables(
        .ghost(previous), at: previousSlidePose(of: previous, in: slideshow))
    }
    for index in pagesInView {
      var pose: Pose = index == viewer?.index ? pose(of: .page(index)) : neighbourPose(of: index)
      pose.opacity *= slideshow?.crossfade ?? 1
      drawables += nodeDrawables(.page(index), at: pose)
    }
    drawables += departureDrawables(aloft: true)
    if let viewer, !viewer.waiting.isRunning,
      loadedFacts(of: snapshot.ids[viewer.index]).size == nil,
      facts(of: viewer.index).failure == nil, transition.content != .page
    {
      let color: Color = theme.secondaryText.opacity(morph.backdrop)
      drawables.append(
        .label(Label("Loading…", .body, color, in: viewport.frame, isCentered: true)))
    }
    return drawables
  }

  private func nodeDrawables(_ node: Node, at pose: Pose) -> [Drawable] {
    guard transition.content == .page else {
      return cellDrawables(node.index, at: pose, isFlying: true)
    }
    guard case .cell = node else { return [pageDrawable(node, at: pose, opacity: pose.opacity)] }
    // The page stays on top through the bounce, and melts into its row as the swing dies away.
    let swing: Double = Point(x: pose.lift, y: morph.velocity(of: node).lift / 16).length
    let opacity: Double = ((swing - 0.005) / 0.05).clamped(to: 0...1)
    return (opacity < 1 ? cellDrawables(node.index, at: pose) : [])
      + [pageDrawable(node, at: pose, opacity: opacity)]
  }

  private func pageDrawable(_ node: Node, at pose: Pose, opacity: Double) -> Drawable {
    let index: Int = node.index
    let page: DetailPage = detailPage(of: index)
    let scroll: Double =
      node == .page(index)
      ? (index == viewer?.index ? viewer?.reader.offset ?? 0 : 0) : closedReaderOffset
    let shift = Point(x: 0, y: -scroll)
    // Pulled past its top, the picture stretches to keep the window's edge.
    var picture: Rect = page.picture.offset(by: shift)
    if scroll < 0 && page.picture.y == 0 {
      picture = picture.scaled(
        by: 1 - scroll / max(1, picture.height), about: Point(x: picture.center.x, y: picture.maxY))
    }
    var content: [Drawable] = [.fill(Shape(viewport.frame), theme.page)]
    if let failure = facts(of: index).failure {
      content += failureDrawables(failure, of: index, in: Shape(picture), opacity: 1)
    } else {
      content.append(
        .picture(
          PictureLayer(
            id: snapshot.ids[index], shape: Shape(picture), placeholder: theme.well,
            usesFullPicture: true,
            showsTransparency: snapshot.style.hasBacking)))
    }
    for var label in page.labels {
      label.frame = label.frame.offset(by: shift)
      content.append(.label(label))
    }
    if slideshow == nil { content += buttonDrawables(closeButton, opacity: 1) }
    return .group(pose.shape, size: viewport.size, opacity: opacity, content)
  }
}
