import Layout

/// The panel, the chooser, the notice, the menu and the question.
struct OverlayScene {
  private static let sheetRadius: Double = 14

  let overlays: Overlays
  let buttonScene: ButtonScene
  let viewport: Viewport
  let reducesMotion: Bool
  let measure: TextMeasure

  private var theme: Theme { buttonScene.theme }

  var drawables: [Drawable] {
    panelDrawables + chooserDrawables + noticeDrawables + menuDrawables + questionDrawables
  }

  private var panelDrawables: [Drawable] {
    let level: Double = overlays.panelLevel.opacity
    guard level > 0, let panel = overlays.panel else { return [] }
    let size: Size = panel.frame.size
    let body = Rect(
      x: 0, y: Panel.titleHeight, width: size.width, height: size.height - Panel.titleHeight)
    var rows: [Drawable] = panel.labels.map { (label: Label) -> Drawable in
      var scrolled: Label = label
      scrolled.frame.y -= panel.scroller.offset
      return .label(scrolled)
    }
    if let subject = panel.subject {
      let area: Rect = panel.histogram.offset(by: Point(x: 0, y: -panel.scroller.offset))
      rows += [
        .fill(Shape(area, radius: 6), Color(0x101012)), .histogram(subject, area.inset(by: 4)),
      ]
    }
    let title = Rect(x: 18, y: 0, width: size.width - 70, height: Panel.titleHeight)
    let close: [Drawable] = buttonScene.drawables(of: panel.closeButton)
    let content: [Drawable] = [
      .label(Label(panel.title, .headline, theme.text, in: title)),
      .group(Shape(body), size: body.size, opacity: 1, rows),
      inWindow(close, from: panel.frame),
    ]
    return sheet(at: panel.frame, away: panel.exit, level: level, content)
  }

  private var chooserDrawables: [Drawable] {
    let level: Double = overlays.chooserLevel.opacity
    guard level > 0, let chooser = overlays.chooser else { return [] }
    let content: [Drawable] = ChooserScene(
      chooser: chooser, buttonScene: buttonScene, measure: measure
    ).drawables
    return [.fill(Shape(viewport.frame), .black.opacity(0.45 * level))]
      + sheet(
        at: chooser.frame, away: Point(x: 0, y: 16), level: level,
        [inWindow(content, from: chooser.frame)])
  }

  private var noticeDrawables: [Drawable] {
    let level: Double = overlays.noticeLevel.opacity
    guard level > 0, let notice = overlays.notice else { return [] }
    let frame: Rect = overlays.frame(of: notice, in: viewport.size, measure: measure)
    let undo: Button? = overlays.undoButton(in: viewport.size, measure: measure)
    let width: Double = frame.width - 36 - (undo.map { $0.frame.width - 10 } ?? 0)
    let text = Rect(x: 18, y: 0, width: width, height: frame.height)
    var content: [Drawable] = [
      .label(Label(notice.text, .subhead, theme.text, in: text, maximumLines: 4))
    ]
    if let progress = notice.progress {
      content.append(
        .fill(
          Shape(Rect(x: 0, y: frame.height - 4, width: frame.width * progress, height: 4)),
          theme.accent))
    }
    if let undo { content.append(inWindow(buttonScene.drawables(of: undo), from: frame)) }
    return sheet(at: frame, away: Point(x: 0, y: 40), level: level, content)
  }

  private var menuDrawables: [Drawable] {
    let level: Double = overlays.menuLevel.opacity
    guard level > 0, let menu = overlays.menu else { return [] }
    let content: [Drawable] = menu.items.indices.flatMap { drawables(ofRow: $0, in: menu) }
    return sheet(at: menu.frame, away: Point(x: 0, y: menu.rises ? 12 : -12), level: level, content)
  }

  private func drawables(ofRow index: Int, in menu: Menu) -> [Drawable] {
    let (item, row) = (menu.items[index], menu.row(index))
    let ink: Color = item.destroys ? theme.warning : theme.text
    let key: String = menu.showsKeys ? item.hint : ""
    let keyWidth: Double = measure(key, .subhead, 100).width + 1
    let keyLine = Rect(x: row.maxX - 14 - keyWidth, y: row.y, width: keyWidth, height: row.height)
    let hasIcons: Bool = menu.items.contains { $0.icon != nil || $0.isChecked }
    let left: Double = hasIcons ? 46 : 16
    let title = Rect(x: left, y: row.y, width: keyLine.x - left - 4, height: row.height)
    let rule = Rect(x: 0, y: row.y - (Menu.groupGap + 1) / 2, width: row.width, height: 1)
    let square = Rect(x: 14, y: row.center.y - 10, width: 20, height: 20)
    let icon: Drawable? =
      item.isChecked
      ? .icon(.check, square.inset(by: 1), theme.accent) : item.icon.map { .icon($0, square, ink) }
    return [
      .fill(
        Shape(row.inset(by: 3), radius: 10), theme.text.opacity(index == menu.highlight ? 0.12 : 0)),
      .fill(Shape(rule), theme.rule.opacity(item.startsGroup ? 1 : 0)),
      .label(Label(item.title, .body, ink, in: title)),
      .label(Label(key, .subhead, theme.secondaryText, in: keyLine)),
    ] + (icon.map { [$0] } ?? [])
  }

  private var questionDrawables: [Drawable] {
    let level: Double = overlays.questionLevel.opacity
    guard level > 0, let question = overlays.question else { return [] }
    let card: Question.Card = question.card(in: viewport.size, measure: measure)
    let text = Label(
      question.text, .headline, theme.text, in: card.text, isCentered: true, maximumLines: 0)
    let content: [Drawable] =
      [.label(text)] + card.buttons.flatMap { buttonScene.drawables(of: $0) }
    return [.fill(Shape(viewport.frame), .black.opacity(0.45 * level))]
      + sheet(
        at: card.frame, away: Point(x: 0, y: 16), level: level,
        [inWindow(content, from: card.frame)])
  }

  /// A rounded card with a rim and a shadow. At `level` 0 it is clear, and `away` from its frame.
  private func sheet(at resting: Rect, away: Point, level: Double, _ content: [Drawable])
    -> [Drawable]
  {
    let frame: Rect = reducesMotion ? resting : resting.offset(by: away * (1 - level))
    let opacity: Double = min(1, 1.5 * level)
    func rim(_ width: Double, _ color: Color) -> Drawable {
      let outer: Rect = frame.inset(by: -width).offset(by: Point(x: 0, y: (width - 1) / 2))
      return .fill(Shape(outer, radius: Self.sheetRadius + width), color.opacity(opacity))
    }
    let ground: Drawable = .fill(Shape(Rect(size: frame.size)), theme.sheet)
    return [8, 5, 3].map { rim($0, .black.opacity(0.05)) } + [
      rim(1, theme.secondaryText.opacity(0.3)),
      .group(
        Shape(frame, radius: Self.sheetRadius), size: frame.size, opacity: opacity,
        [ground] + content),
    ]
  }

  /// Puts what was laid out in the window into a sheet that rests at `frame`.
  private func inWindow(_ drawables: [Drawable], from frame: Rect) -> Drawable {
    .group(
      Shape(viewport.frame.offset(by: frame.origin * -1)), size: viewport.size, opacity: 1,
      drawables)
  }
}
