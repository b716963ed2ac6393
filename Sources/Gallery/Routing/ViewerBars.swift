import Layout
import Model

/// What the viewer's two bars hold, and which touches are theirs.
extension Gallery {
  /// Points from a bar within which a tap is taken to be meant for it.
  private static let barMargin: Double = 20
  /// Points of the window's width from which the top bar has the stars.
  private static let leastWidthForStars: Double = 720

  var hasBars: Bool { transition.content == .pictureWithControls || !snapshot.style.isBare }
  var showsFilmstrip: Bool { hasBars && snapshot.pictures.count > 1 }
  var hasStarsInBar: Bool { canJudge && hasBars && viewport.size.width >= Self.leastWidthForStars }
  var toolbar: Toolbar { Toolbar(window: viewport.size, hasFilmstrip: showsFilmstrip) }
  var offersSending: Bool { !settings.isKiosk && (holdsFiles || !settings.actions.isEmpty) }

  /// The open picture, or the last one while its bars fade.
  var barSubject: Int { openIndex ?? controls.filmstrip.index }

  /// From 0 to 1. The bars come in late and leave early, when the header has all but gone. They
  /// are whole a little before the backdrop is, so that they don't flicker as that bounces.
  var presence: Double { ((morph.backdrop - 0.75) / 0.2).clamped(to: 0...1) }

  /// Where a video's bar ends.
  var viewerBarBottom: Double {
    overlays.raised((hasBars ? toolbar.frame.y : viewport.size.height) - ButtonBar.margin)
  }

  /// A page closes at the top right, with the bars or without.
  var topButtons: [Button] {
    let (window, isPage) = (viewport.size, transition.content == .page)
    let tools: [Command] =
      (hasStarsInBar ? [.rotateLeft] : []) + [settings.isKiosk ? .slideshow : .mark, .menu]
    var buttons: [Button] = Button.trailing(
      tools + (isPage ? [.back] : []), isMarked: snapshot.isMarked(barSubject), in: window)
    if isPage { buttons[tools.count].look = .icon(.close) }
    if hasStarsInBar {
      let stars = Button.stars(showing: snapshot.judgement(barSubject).rating, theme: theme)
      let first: Int = -buttons.count - stars.count
      buttons.insert(
        contentsOf: stars.enumerated().map { place, star in
          let frame: Rect = Button.slot(first + place, in: window).offset(by: Point(x: -12, y: 0))
          return Button(command: star.0, look: star.1, frame: frame)
        }, at: 0)
    }
    return isPage ? buttons : [.back(in: window)] + buttons
  }

  var toolbarButtons: [Button] {
    let rating: Int = snapshot.judgement(barSubject).rating
    let showsInfo: Bool = overlays.panelLevel.isShown && overlays.panel?.kind == .info
    return toolbar.buttons(
      leading: (offersSending ? [(.send, .icon(.send))] : [])
        + (canJudge ? [Button.favourite(showing: rating, theme: theme)] : []),
      trailing: [(.info, .toggle(.info, lit: showsInfo ? theme.accent : nil))]
        + (canTrash && !settings.isKiosk ? [(.trash, .icon(.trash))] : []))
  }

  /// The bottom bar's take a touch only once they can be seen, since a cell was just there.
  var touchableButtons: [Button] {
    guard viewer != nil, hasBars, controls.bars.opacity * presence < 0.9 else { return buttons }
    return buttons.filter { !toolbar.frame.contains($0.frame.center) }
  }

  /// On the bars, or where they would be.
  func isNearBars(_ point: Point) -> Bool {
    guard hasBars else { return false }
    let top: Double = badges.first?.frame.maxY ?? CellStyle.headerHeight + Self.barMargin
    let foot: Double = transportBar?.frame.y ?? toolbar.frame.y
    return point.y < top || point.y > foot - Self.barMargin
  }

  /// Under the top bar: what kind of shot is open, and a rating that the bars don't show.
  var badges: [Button] {
    let (traits, rating) = (openTraits, snapshot.judgement(barSubject).rating)
    var badges: [(Command, Icon?, String)] = []
    if traits.kind == .live { badges.append((.play, .live, "LIVE")) }
    if traits.hasOriginal {
      badges.append((.original, nil, uneditedID == nil ? "EDITED" : "ORIGINAL"))
    }
    if let text = traits.rawText { badges.append((.info, nil, text)) }
    if canJudge, !hasStarsInBar, rating != 0, rating != Judgement.favourite {
      badges.append(
        rating > 0 ? (.rateMenu, .filledStar, "\(rating)") : (.rateMenu, nil, "REJECTED"))
    }
    var x: Double = 12
    return badges.map { command, icon, title in
      let width: Double =
        measure(title, .badge, viewport.size.width).width + (icon == nil ? 24 : 42)
      defer { x += width + 8 }
      return Button(
        command: command, look: .badge(title, icon),
        frame: Rect(x: x, y: CellStyle.headerHeight, width: width, height: Button.side))
    }
  }
}
