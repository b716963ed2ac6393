import Layout

/// The header, the scrubber, the viewer's bars and the buttons, as drawables.
extension Gallery {
  func headerDrawables(opacity: Double) -> [Drawable] {
    guard opacity > 0 else { return [] }
    let bar: Rect = Rect(x: 0, y: 0, width: viewport.size.width, height: CellStyle.headerHeight)
    let text: Color = theme.text.opacity(opacity)
    var drawables: [Drawable] = [.fill(Shape(bar), theme.ground.opacity(0.94 * opacity))]
    if grid.style == .square {
      let count: String = catalog.count > 0 ? catalog.countText : ""
      let room: Double = bar.width - 16 - Button.side - 16
      let countWidth: Double = measure(count, .subhead, 1000).width + 1
      let titleWidth: Double = min(
        measure(catalog.title, .heading, 100_000).width + 1, room - countWidth - 10)
      let title: Rect = Rect(x: 16, y: 0, width: titleWidth, height: bar.height)
      // The smaller text sits lower, to share the title's baseline.
      let beside: Rect = Rect(x: title.maxX + 10, y: 2, width: countWidth, height: bar.height)
      drawables += [
        .label(Label(catalog.title, .heading, text, in: title)),
        .label(Label(count, .subhead, theme.secondaryText.opacity(opacity), in: beside)),
      ]
    } else {
      let hairline: Double = 1 / viewport.scale
      let rule: Rect = Rect(x: 0, y: bar.maxY - hairline, width: bar.width, height: hairline)
      drawables += [
        .label(Label(catalog.title, .headline, text, in: betweenButtons(y: 18), isCentered: true)),
        .fill(Shape(rule), theme.text.opacity(0.12 * opacity)),
      ]
    }
    return drawables + buttonDrawables(.fullscreen, opacity: opacity * 0.7)
  }

  var scrubberDrawables: [Drawable] {
    let grown: Double = controls.handle.opacity
    let opacity: Double = max(controls.indicator.opacity, grown)
    guard opacity > 0, let scrubber: Scrubber else { return [] }
    let thumb: Rect = scrubber.thumb(width: 4 + 5 * grown)
    // A rim of the ground's colour keeps it visible on any picture.
    var drawables: [Drawable] = [
      .fill(Shape(capsule: thumb.inset(by: -1)), theme.ground.opacity(0.45 * opacity)),
      .fill(Shape(capsule: thumb), theme.text.opacity(0.85 * opacity)),
    ]
    guard case .scrubber = touch, let index: Int = grid.anchor(at: thumb.center)?.index
    else { return drawables }
    let position: String = catalog.positionText(of: index)
    let width: Double = measure(position, .captionTitle, 1000).width + 28
    let bubble: Rect = Rect(
      x: thumb.x - 40 - width, y: thumb.center.y - 17, width: width, height: 34)
    drawables += [
      .fill(Shape(capsule: bubble), theme.surface.opacity(0.95 * grown)),
      .label(
        Label(position, .captionTitle, theme.text.opacity(grown), in: bubble, isCentered: true)),
    ]
    return drawables
  }

  var viewerControlDrawables: [Drawable] {
    let retry: [Drawable] =
      viewer != nil && buttons.contains(.retry)
      ? buttonDrawables(.retry, opacity: barPresence) : []
    let opacity: Double = controls.bars.opacity * barPresence
    guard transition.content == .pictureWithControls, opacity > 0 else { return retry }
    let index: Int = viewer?.index ?? controls.filmstrip.index
    let top: Rect = Rect(x: 0, y: 0, width: viewport.size.width, height: 116)
    let text: Color = theme.text.opacity(opacity)
    var drawables: [Drawable] = retry
    drawables += [
      .shade(Shape(top), theme.backdrop.opacity(theme.shadeStrength * opacity), fromTop: true),
      .label(
        Label(
          catalog.caption(of: index).title, .headline, text, in: betweenButtons(y: 9),
          isCentered: true, keepsEnd: true)),
      .label(
        Label(
          catalog.positionText(of: index), .caption, text.opacity(0.8), in: betweenButtons(y: 28),
          isCentered: true)),
    ]
    drawables += buttonDrawables(.back, opacity: opacity)
    drawables += buttonDrawables(.fullscreen, opacity: opacity)
    return showsFilmstrip ? drawables + filmstripDrawables(opacity: opacity) : drawables
  }

  func buttonDrawables(_ button: Button, opacity: Double) -> [Drawable] {
    let frame: Rect = button.frame(in: viewport.size)
    let isPressed: Bool = if case .button(button, isInside: true) = touch { true } else { false }
    func icon(_ icon: Icon, side: Double, _ color: Color) -> Drawable {
      .icon(
        icon, Rect(center: frame.center, size: Size(width: side, height: side)),
        color.opacity(opacity))
    }
    switch button {
    case .back, .fullscreen:
      return [
        .fill(Shape(capsule: frame), theme.text.opacity(isPressed ? 0.22 * opacity : 0)),
        button == .back
          ? icon(.back, side: 24, theme.text) : icon(.fullscreen, side: 20, theme.text),
      ]
    case .close:
      let disc: Shape = Shape(capsule: frame.inset(by: 5))
      return [
        .fill(disc, .black.opacity((isPressed ? 0.85 : 0.5) * opacity)),
        icon(.close, side: 18, .white),
      ]
    case .retry:
      return [
        .fill(Shape(capsule: frame), theme.accent.opacity((isPressed ? 0.65 : 1) * opacity)),
        .label(Label("Retry", .headline, .white.opacity(opacity), in: frame, isCentered: true)),
      ]
    }
  }

  /// The bars come in late and leave early, so that they never mingle with the header.
  private var barPresence: Double { ((morph.backdrop - 0.6) / 0.4).clamped(to: 0...1) }

  private func betweenButtons(y: Double) -> Rect {
    let side: Double = Button.side + 16
    return Rect(x: side, y: y, width: viewport.size.width - 2 * side, height: 20)
  }

  private func filmstripDrawables(opacity: Double) -> [Drawable] {
    let window: Size = viewport.size
    let bottom: Rect = Rect(x: 0, y: window.height - 124, width: window.width, height: 124)
    let shade: Color = theme.backdrop.opacity(theme.shadeStrength * opacity)
    return [.shade(Shape(bottom), shade, fromTop: false)]
      + controls.filmstrip.indices(in: window).map { (index: Int) -> Drawable in
        .picture(
          PictureLayer(
            index: index, shape: Shape(controls.filmstrip.frame(of: index, in: window), radius: 4),
            opacity: opacity, placeholder: theme.well, showsTransparency: !catalog.holdsSymbols))
      }
  }
}
