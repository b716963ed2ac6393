import Layout

/// The viewer's bars, and buttons, as drawables.
extension Gallery {
  var viewerControlDrawables: [Drawable] {
    var drawables: [Drawable] =
      retryButton.map { buttonDrawables($0, opacity: viewer == nil ? 1 : barPresence) } ?? []
    let index: Int = viewer?.index ?? controls.filmstrip.index
    guard barPresence > 0, snapshot.pictures.contains(index) else { return drawables }
    let opacity: Double =
      transition.content == .pictureWithControls ? controls.bars.opacity * barPresence : 0
    // A mark shows with the bars away too, in the place of its button.
    if snapshot.isMarked(index) && slideshow == nil && !settings.isKiosk {
      let center: Point = Button.slot(-2, in: viewport.size).center
      drawables += markDrawables(at: center, isOn: true, ring: .white, opacity: barPresence)
    }
    guard opacity > 0 else { return drawables }
    let top = Rect(x: 0, y: 0, width: viewport.size.width, height: 116)
    let buttons: [Button] = viewerButtons
    drawables.append(
      .shade(Shape(top), theme.backdrop.opacity(theme.shadeStrength * opacity), fromTop: true))
    drawables += nameDrawables(of: index, in: titleRoom(between: buttons), opacity: opacity)
    drawables += buttons.flatMap { buttonDrawables($0, opacity: opacity) }
    return showsFilmstrip ? drawables + filmstripDrawables(opacity: opacity) : drawables
  }

  func buttonDrawables(_ button: Button, opacity: Double) -> [Drawable] {
    let frame: Rect = button.frame
    var isPressed = false
    if case .button(let touched, isInside: true) = touch { isPressed = touched.frame == frame }
    func square(_ side: Double) -> Rect {
      Rect(center: frame.center, size: Size(width: side, height: side))
    }
    let halo: Drawable = .fill(
      Shape(capsule: frame), theme.text.opacity(isPressed ? 0.22 * opacity : 0))
    switch button.look {
    case .icon(let icon): return [halo, .icon(icon, square(22), theme.text.opacity(opacity))]
    case .mark(let isOn):
      let hint: Drawable = .icon(.check, square(14), theme.text.opacity(isOn ? 0 : opacity))
      return [halo, hint]
        + markDrawables(at: frame.center, isOn: isOn, ring: theme.text, opacity: opacity)
    case .disc(let icon):
      return [
        .fill(Shape(capsule: square(34)), .black.opacity((isPressed ? 0.85 : 0.5) * opacity)),
        .icon(icon, square(20), .white.opacity(opacity)),
      ]
    case .pill(let title, let emphasis):
      let (ground, ink): (Color, Color) =
        switch emphasis {
        case .plain: (theme.text.opacity(0.12), theme.text)
        case .accent: (theme.accent, .white)
        case .destructive: (theme.danger, .white)
        }
      return [
        .fill(Shape(capsule: frame), ground.opacity((isPressed ? 0.65 : 1) * opacity)),
        .label(Label(title, .headline, ink.opacity(opacity), in: frame, isCentered: true)),
      ]
    case .link(let title):
      let color: Color = theme.accent.opacity((isPressed ? 0.5 : 1) * opacity)
      return [.label(Label(title, .headline, color, in: frame, isCentered: true))]
    }
  }

  /// The bars come in late and leave early, when the header has all but gone.
  private var barPresence: Double { ((morph.backdrop - 0.75) / 0.25).clamped(to: 0...1) }

  /// Centred in a window that is wide enough, and otherwise beside the back button.
  private func nameDrawables(of index: Int, in room: Rect, opacity: Double) -> [Drawable] {
    let inset: Double = viewport.size.width - room.maxX
    let isCentered: Bool = viewport.size.width - 2 * inset >= 300
    var line = Rect(x: room.x, y: 9, width: room.width, height: 20)
    if isCentered { (line.x, line.width) = (inset, viewport.size.width - 2 * inset) }
    let color: Color = theme.text.opacity(opacity)
    let name: String = snapshot[index].name
    let below: Rect = line.offset(by: Point(x: 0, y: 19))
    return [
      .label(Label(name, .headline, color, in: line, isCentered: isCentered, keepsEnd: true)),
      .label(
        Label(
          snapshot.positionText(of: index), .caption, color.opacity(0.8), in: below,
          isCentered: isCentered)),
    ]
  }

  private func filmstripDrawables(opacity: Double) -> [Drawable] {
    let window: Size = viewport.size
    let bottom = Rect(x: 0, y: window.height - 124, width: window.width, height: 124)
    let shade: Color = theme.backdrop.opacity(theme.shadeStrength * opacity)
    return [.shade(Shape(bottom), shade, fromTop: false)]
      + controls.filmstrip.indices(in: window).flatMap { (index: Int) -> [Drawable] in
        let shape = Shape(controls.filmstrip.frame(of: index, in: window), radius: 4)
        if let failure = facts(of: index).thumbnailFailure {
          return failureDrawables(failure, of: index, in: shape, opacity: opacity)
        }
        return [
          .picture(
            PictureLayer(
              id: snapshot.ids[index], shape: shape, opacity: opacity, placeholder: theme.well,
              showsTransparency: snapshot.style.hasBacking))
        ]
      }
  }
}
