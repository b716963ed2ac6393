import Layout

/// Buttons, and the badge of a mark.
struct ButtonScene {
  let theme: Theme
  /// The frame of the button that a finger is on.
  var pressed: Rect?
  /// That of the one under the mouse, and its highlight from 0 to 1.
  var hovered: (frame: Rect, level: Double)?

  func drawables(of button: Button, opacity: Double = 1) -> [Drawable] {
    let frame: Rect = button.frame
    let isPressed: Bool = frame == pressed
    let glow: Double = isPressed ? 1 : frame == hovered?.frame ? 0.5 * (hovered?.level ?? 0) : 0
    func square(_ side: Double) -> Rect {
      Rect(center: frame.center, size: Size(width: side, height: side))
    }
    let halo: Drawable = .fill(Shape(capsule: frame), theme.text.opacity(0.22 * glow * opacity))
    switch button.look {
    case .icon(let icon):
      let ink: Color = icon == .trash ? theme.warning : theme.text
      return [halo, .icon(icon, square(22), ink.opacity(opacity))]
    case .toggle(let icon, let lit):
      return [halo, .icon(icon, square(22), (lit ?? theme.text).opacity(opacity))]
    case .labelled(let icon, let title, let emphasis):
      let ink: Color = (emphasis == .destructive ? theme.warning : theme.text).opacity(opacity)
      let line = Rect(x: frame.x, y: frame.center.y + 7, width: frame.width, height: 16)
      return [
        halo, .icon(icon, square(22).offset(by: Point(x: 0, y: -8)), ink),
        .label(Label(title, .caption, ink, in: line, isCentered: true)),
      ]
    case .mark(let isOn):
      let hint: Drawable = .icon(.check, square(14), theme.text.opacity(isOn ? 0 : opacity))
      return [halo, hint]
        + markDrawables(at: frame.center, isOn: isOn, ring: theme.text, opacity: opacity)
    case .disc(let icon):
      return [
        .fill(Shape(capsule: square(34)), .black.opacity((0.5 + 0.35 * glow) * opacity)),
        .icon(icon, square(20), .white.opacity(opacity)),
      ]
    case .pill(let title, let emphasis):
      let (ground, ink): (Color, Color) =
        switch emphasis {
        case .plain: (theme.text.opacity(0.12), theme.text)
        case .accent: (theme.accent, .white)
        case .destructive: (theme.danger, .white)
        }
      return Label(title, .headline, ink.opacity(opacity), in: frame, isCentered: true).onCapsule(
        ground.opacity((isPressed ? 0.65 : 1) * opacity))
    case .badge(let title, let icon):
      let capsule = Rect(center: frame.center, size: Size(width: frame.width, height: 26))
      let (ink, inset): (Color, Double) = (theme.text.opacity(opacity), icon == nil ? 0 : 18)
      let words = Rect(
        x: capsule.x + inset, y: capsule.y, width: capsule.width - inset, height: capsule.height)
      let ground: Color = isPressed ? theme.accent : theme.surface
      let mark = Rect(x: capsule.x + 8, y: capsule.y + 5, width: 16, height: 16)
      return [
        .fill(
          Shape(capsule: capsule), ground.opacity(opacity)),
        .label(Label(title, .badge, ink, in: words, isCentered: true)),
      ] + (icon.map { [.icon($0, mark, ink)] } ?? [])
    case .link(let title):
      let color: Color = theme.accent.opacity((isPressed ? 0.5 : 1) * opacity)
      return [.label(Label(title, .headline, color, in: frame, isCentered: true))]
    }
  }

  func drawables(of bar: ButtonBar, opacity: Double) -> [Drawable] {
    guard opacity > 0 else { return [] }
    return [
      .fill(Shape(capsule: bar.frame.inset(by: -1)), theme.secondaryText.opacity(0.18 * opacity)),
      .fill(Shape(capsule: bar.frame), theme.surface.opacity(opacity)),
    ] + bar.buttons.flatMap { drawables(of: $0, opacity: opacity) }
  }

  func markDrawables(at center: Point, isOn: Bool, ring: Color, opacity: Double) -> [Drawable] {
    let frame = Rect(center: center, size: Size(width: 24, height: 24))
    guard isOn else { return [.icon(.circle, frame, ring.opacity(opacity))] }
    return [
      .fill(Shape(capsule: frame.inset(by: 1.5)), theme.accent.opacity(opacity)),
      .icon(.circle, frame, .white.opacity(opacity)),
      .icon(.check, frame.inset(by: 5), .white.opacity(opacity)),
    ]
  }

}
