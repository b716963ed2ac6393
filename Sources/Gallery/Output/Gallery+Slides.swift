import Layout
import Model

/// What a slideshow draws besides its pictures. All of it fades as the show starts and pauses.
extension Gallery {
  private var slideOpacity: Double { slideLevel.opacity * morph.backdrop }

  /// Of the window, where the grid is covered.
  var coveredGround: Color { slideOpacity == 1 ? .black : theme.backdrop }

  var slideGroundDrawables: [Drawable] {
    guard slideOpacity > 0, slideOpacity < 1 || !isGridCovered, theme.backdrop != .black else {
      return []
    }
    return [.fill(Shape(viewport.frame), Color.black.opacity(slideOpacity))]
  }

  /// The blurred copy around a picture that is drawn at `pose`.
  func surround(of part: SlidePart, at pose: Pose) -> [Drawable] {
    guard slideOpacity > 0, slideFit == .blur || slideFit == .pair else { return [] }
    let layer = PictureLayer(
      id: snapshot.ids[part.index], shape: Shape(area(of: part)),
      opacity: slideOpacity * (slideshow.map { opacity(of: part, in: $0) } ?? 1),
      placeholder: .black,
      turns: snapshot.judgement(part.index).turns + viewTurns(of: part.index))
    let isAtRest: Bool = isPresenting && !morph.isDisplaced(.page(part.index))
    return [.surround(layer, around: isAtRest ? pose.uprightFrame : nil)]
  }

  var slideTextDrawables: [Drawable] {
    guard slideOpacity > 0, let open = openIndex else { return [] }
    let scene = SlideTextScene(window: viewport.frame, now: now, measure: measure)
    let crossfade: Double = slideshow?.crossfade ?? 1
    // One caption has gone before the next comes, since two would be a jumble.
    return (isPresenting ? slideParts : [SlidePart(index: open)]).flatMap {
      scene.captions(
        captions(of: $0.index), in: area(of: $0),
        opacity: slideOpacity * max(0, $0.isPrevious ? 1 - 2 * crossfade : 2 * crossfade - 1))
    } + (clockText.map { scene.clock($0, opacity: slideOpacity) } ?? [])
  }

  private func area(of part: SlidePart) -> Rect {
    part.isSecond.map(pairLayout.half) ?? viewport.frame
  }
}
