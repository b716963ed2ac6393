import Layout
import Model

/// What tells the place in a long grid: the sections' titles and the scrubber.
struct TimelineScene {
  let snapshot: Snapshot
  let grid: Grid
  let controls: Controls
  let isScrubbing: Bool
  let theme: Theme
  let measure: TextMeasure

  var drawables: [Drawable] { sectionDrawables + scrubberDrawables }

  /// Each title stays under the header until the next one pushes it away.
  private var sectionDrawables: [Drawable] {
    let seen: Range<Int> = grid.indices(margin: CellStyle.sectionHeight)
    guard let last = seen.last.flatMap(snapshot.section) else { return [] }
    func top(of section: Int) -> Double {
      guard section < snapshot.sections.count else { return .infinity }
      return grid.cellFrame(of: snapshot.sections[section].start).y - CellStyle.sectionHeight
    }
    return ((snapshot.section(of: seen.lowerBound) ?? 0)...last).flatMap {
      (section: Int) -> [Drawable] in
      let y: Double = min(
        max(top(of: section), CellStyle.headerHeight),
        top(of: section + 1) - CellStyle.sectionHeight)
      let bar = Rect(x: 0, y: y, width: grid.window.width, height: CellStyle.sectionHeight)
      let line = Rect(x: 16, y: y, width: bar.width - 32, height: bar.height)
      return [
        .fill(Shape(bar), theme.bar),
        .label(Label(snapshot.sections[section].title, .headline, theme.text, in: line)),
      ]
    }
  }

  private var scrubberDrawables: [Drawable] {
    let grown: Double = controls.handle.opacity
    let opacity: Double = max(controls.indicator.opacity, grown)
    guard opacity > 0, let scrubber = Scrubber(scroller: grid.scroller, window: grid.window) else {
      return []
    }
    let thumb: Rect = scrubber.thumb(width: 4 + 5 * grown)
    // A rim of the ground's colour keeps it visible on any picture.
    var drawables: [Drawable] = [
      .fill(Shape(capsule: thumb.inset(by: -1)), theme.ground.opacity(0.45 * opacity)),
      .fill(Shape(capsule: thumb), theme.text.opacity(0.85 * opacity)),
    ]
    guard isScrubbing, let index = grid.anchor(at: thumb.center)?.index
    else { return drawables }
    let position: String =
      snapshot.sortDate(snapshot.ids[index])?.dayText ?? snapshot.positionText(of: index)
    let width: Double = measure(position, .captionTitle, 1000).width + 28
    let bubble = Rect(
      x: thumb.x - 40 - width, y: thumb.center.y - 17, width: width, height: 34)
    drawables += [
      .fill(Shape(capsule: bubble), theme.surface.opacity(0.95 * grown)),
      .label(
        Label(position, .captionTitle, theme.text.opacity(grown), in: bubble, isCentered: true)),
    ]
    return drawables
  }

}
