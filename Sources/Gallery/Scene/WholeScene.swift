extension Gallery {
  package var scene: Scene {
    var drawables: [Drawable] = []
    if !isGridCovered {
      drawables += gridDrawables
      // Under a page the list stays in view, only dimmed.
      let cover: Color = transition.content == .page ? Color.black.opacity(0.5) : theme.backdrop
      drawables.append(.fill(Shape(viewport.frame), cover.opacity(morph.backdrop)))
    }
    drawables += airborneDrawables
    // The header lies over a flying picture and fades with the backdrop, so the picture passes
    // beneath it as it lands.
    drawables += headerDrawables(opacity: 1 - morph.backdrop)
    drawables += viewerControlDrawables + overlayDrawables
    return Scene(ground: isGridCovered ? theme.backdrop : theme.ground, drawables: drawables)
  }
}
