import Layout

/// What is said where a picture, or the whole collection, is missing.
extension Gallery {
  /// A panel with the reason, and the picture's name where there is room.
  func failureDrawables(_ reason: String, of index: Int, in shape: Shape, opacity: Double)
    -> [Drawable]
  {
    let frame: Rect = shape.frame
    let color: Color = theme.secondaryText.opacity(opacity)
    let hasText: Bool = frame.width >= 96 && frame.height >= 96
    let side: Double = min(24, frame.width / 2, frame.height / 2)
    let icon = Rect(
      center: frame.center - Point(x: 0, y: hasText ? 30 : 0), size: Size(width: side, height: side)
    )
    var drawables: [Drawable] = [
      .fill(shape, (grid.style == .card ? theme.well : theme.surface).opacity(opacity)),
      .icon(.warning, icon, color),
    ]
    guard hasText else { return drawables }
    // Widths go in steps, so that a flight doesn't set the text anew on every frame.
    let width: Double = ((frame.width - 12) / 16).rounded(.down) * 16
    func area(y: Double, height: Double) -> Rect {
      Rect(center: frame.center + Point(x: 0, y: y), size: Size(width: width, height: height))
    }
    let name: String = snapshot[index].name
    drawables += [
      .label(
        Label(
          reason, .caption, theme.text.opacity(opacity), in: area(y: 4, height: 34),
          isCentered: true, maximumLines: 2)),
      .label(
        Label(name, .caption, color, in: area(y: 32, height: 16), isCentered: true, keepsEnd: true)),
    ]
    return drawables
  }

  func emptyDrawables(_ notice: String) -> [Drawable] {
    let center: Point = viewport.frame.center
    let isFailure: Bool = if case .failed = snapshot.availability { true } else { false }
    let icon = Rect(center: center - Point(x: 0, y: 66), size: Size(width: 44, height: 44))
    let text = Rect(
      center: center + Point(x: 0, y: 14),
      size: Size(width: min(440, viewport.size.width - 48), height: 100))
    return [
      .icon(isFailure ? .warning : .pictures, icon, theme.secondaryText),
      .label(Label(notice, .body, theme.text, in: text, isCentered: true, maximumLines: 4)),
    ]
  }
}
