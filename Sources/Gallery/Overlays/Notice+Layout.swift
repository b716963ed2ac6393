import Layout
import Model

extension Notice {
  /// Seconds that it stays: longer where there is something to read or to do.
  var duration: Double { progress != nil ? 3600 : isError || canUndo ? 8 : 2.5 }

  var hasButton: Bool { canUndo || progress != nil }
}

extension Overlays {
  /// Where a notice rests: clear of the bars and the info panel, and no wider than it needs.
  func frame(of notice: Notice, in window: Size, measure: TextMeasure) -> Rect {
    let extra: Double = 36 + (notice.hasButton ? Self.undoWidth - 10 : 0)
    let text: Size = measure(notice.text, .subhead, min(560, window.width - 24) - extra)
    let size = Size(width: text.width + extra + 1, height: max(48, min(text.height, 80) + 24))
    let lift: Double = ButtonBar.reach * transportLevel.opacity
    let bottom: Double = raised(Toolbar.filmstripArea(in: window).y - 8) - lift
    return Rect(center: Point(x: window.width / 2, y: bottom - size.height / 2), size: size)
  }

  /// From 0 to 1, as an info panel comes up over the foot of the window.
  var footCover: Double {
    guard case let level = panelLevel.opacity, level > 0 else { return 0 }
    return panel.map { $0.kind == .info && $0.exit.y > 0 } == true ? level : 0
  }

  /// The foot of something that rises with such a panel.
  func raised(_ bottom: Double) -> Double {
    guard footCover > 0, let panel else { return bottom }
    return bottom + min(0, panel.frame.y - 8 - bottom) * footCover
  }

  func undoButton(in window: Size, measure: TextMeasure) -> Button? {
    guard let notice, notice.hasButton else { return nil }
    let frame: Rect = frame(of: notice, in: window, measure: measure)
    return Button(
      command: notice.canUndo ? .undo : .cancel, look: .link(notice.canUndo ? "Undo" : "Cancel"),
      frame: Rect(
        x: frame.maxX - Self.undoWidth, y: frame.y, width: Self.undoWidth, height: frame.height))
  }

  private static let undoWidth: Double = 80
}
