import Layout
import Model

/// What dates the grid: a title above each month, or labels that float where cells are small.
struct TimelineScene {
  /// Points.
  private static let labelHeight: Double = 28
  private static let labelMargin: Double = 8
  /// Points that the average month must be tall for the labels to name months, and not years.
  private static let leastMonthHeight: Double = 140

  let snapshot: Snapshot
  let grid: Grid
  let morph: Morph
  let theme: Theme
  let measure: TextMeasure

  var drawables: [Drawable] {
    guard !snapshot.sections.isEmpty, !snapshot.isScattered else { return [] }
    return grid.layout.sectionStarts.isEmpty ? labelDrawables : titleDrawables
  }

  /// Each title stays under the header until the next one pushes it away. A zoom moves the titles,
  /// and leaves them their size.
  private var titleDrawables: [Drawable] {
    let seen: Range<Int> = grid.indices(margin: CellStyle.sectionHeight)
    guard let last = seen.last.flatMap(snapshot.section) else { return [] }
    let height: Double = CellStyle.sectionHeight * min(1, grid.plane.scale)
    func top(of section: Int) -> Double {
      guard section < snapshot.sections.count else { return .infinity }
      let cell: Node = .cell(snapshot.sections[section].start)
      let offset: Pose = morph.isAloft(cell) ? .zero : morph.offset(of: cell)
      return grid.cellFrame(of: cell.index).y + offset.center.y - offset.height / 2 - height
    }
    return ((snapshot.section(of: seen.lowerBound) ?? 0)...last).flatMap {
      (section: Int) -> [Drawable] in
      let y: Double = min(
        max(top(of: section), grid.top), top(of: section + 1) - height)
      let bar = Rect(x: 0, y: y, width: grid.window.width, height: height)
      let line = Rect(x: 16, y: y, width: bar.width - 32, height: bar.height)
      let ink: Color = theme.text.opacity(morph.arrival)
      return [
        .fill(Shape(bar), theme.ground.opacity(morph.arrival)),
        .label(Label(snapshot.sections[section].title, .headline, ink, in: line)),
      ]
    }
  }

  /// These stay under the header in the same way.
  private var labelDrawables: [Drawable] {
    let pitch: Double = Self.labelHeight + Self.labelMargin
    let years: [Snapshot.Section] = snapshot.years
    let hasRoom: Bool =
      grid.layout.contentHeight / Double(snapshot.sections.count) >= Self.leastMonthHeight
    let marks: [(y: Double, title: String)] = (hasRoom ? snapshot.sections : years)
      .thinned(pitch: pitch) { grid.layout.frame(of: $0).y }
      .map { (grid.plane.origin.y + $0.y * grid.plane.scale + Self.labelMargin, $0.title) }
    return marks.indices.flatMap { (place: Int) -> [Drawable] in
      let next: Double = place + 1 < marks.count ? marks[place + 1].y : .infinity
      let y: Double = min(
        max(marks[place].y, grid.top + Self.labelMargin), next - pitch)
      guard y > grid.top - pitch, y < grid.window.height else { return [] }
      let width: Double = measure(marks[place].title, .headline, 1000).width + 22
      let pill = Rect(x: 10, y: y, width: width, height: Self.labelHeight)
      return Label(marks[place].title, .headline, theme.text, in: pill, isCentered: true).onCapsule(
        theme.ground)
    }
  }
}

extension [Snapshot.Section] {
  /// The titles that have `pitch` points to themselves, each with the height of its first cell.
  func thinned(pitch: Double, y: (Int) -> Double) -> [(y: Double, title: String)] {
    var kept: [(y: Double, title: String)] = []
    for section in reversed() {
      let top: Double = y(section.start)
      if kept.last?.y ?? .infinity >= top + pitch { kept.append((top, section.title)) }
    }
    return kept.reversed()
  }
}
