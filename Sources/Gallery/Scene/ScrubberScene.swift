import Layout
import Model

/// The scroll indicator, and what it tells while it is held: the years, and the place under it.
struct ScrubberScene {
  /// Points.
  private static let yearSize: Size = Size(width: 42, height: 20)

  let scrubber: Scrubber
  let snapshot: Snapshot
  let grid: Grid
  let controls: Controls
  let isScrubbing: Bool
  let arrival: Double
  let theme: Theme
  let measure: TextMeasure

  private var grown: Double { controls.handle.opacity }

  var drawables: [Drawable] {
    let opacity: Double =
      arrival * (scrubber.staysInView ? 1 : max(controls.indicator.opacity, grown))
    guard opacity > 0 else { return [] }
    let thumb: Rect = scrubber.thumb(width: scrubber.staysInView ? 6 + 3 * grown : 4 + 5 * grown)
    // A rim of the ground's colour keeps it visible on any picture.
    var drawables: [Drawable] = [
      .fill(Shape(capsule: thumb.inset(by: -1)), theme.ground.opacity(0.45 * opacity)),
      .fill(Shape(capsule: thumb), theme.text.opacity(0.85 * opacity)),
    ]
    if grown > 0 { drawables += yearDrawables }
    guard isScrubbing, let index = grid.firstWholeCell else { return drawables }
    let position: String =
      snapshot.sortDate(snapshot.ids[index])?.dayText ?? snapshot.positionText(of: index)
    let width: Double = measure(position, .captionTitle, 1000).width + 28
    let clearance: Double = snapshot.sections.isEmpty ? 40 : Self.yearSize.width + 22
    let bubble = Rect(
      x: thumb.x - clearance - width, y: thumb.center.y - 17, width: width, height: 34)
    drawables += Label(
      position, .captionTitle, theme.text.opacity(grown), in: bubble, isCentered: true
    ).onCapsule(theme.surface.opacity(grown))
    return drawables
  }

  /// Each year stands where the middle of the thumb is when that year comes to the top.
  private var yearDrawables: [Drawable] {
    let years: [Snapshot.Section] = snapshot.years.filter { $0.year != nil }
    let marks: [(y: Double, title: String)] = years.thinned(pitch: Self.yearSize.height + 3) {
      scrubber.middle(atOffset: grid.layout.frame(of: $0).y - grid.coveredTop)
    }
    return marks.flatMap { (y: Double, title: String) -> [Drawable] in
      let center = Point(x: grid.window.width - 20 - Self.yearSize.width / 2, y: y)
      let pill = Rect(center: center, size: Self.yearSize)
      return Label(title, .caption, theme.text.opacity(grown), in: pill, isCentered: true)
        .onCapsule(theme.ground.opacity(grown))
    }
  }
}
