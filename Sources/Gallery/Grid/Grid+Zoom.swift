import Layout

/// Going from one level to another, as one plane.
extension Grid {
  /// Seconds for which a gap stays in view after a zoom.
  private static let gapLingering: Double = 0.6

  /// The level that it rests at or is heading for, or that shows most under the fingers.
  var settlingColumns: Int { zoom?.target ?? layout.columns }

  /// The grid as the fainter of two levels shows it.
  var fadingLevel: (grid: Grid, opacity: Double)? {
    guard let (plane, opacity) = zoom?.planes.other else { return nil }
    var grid: Grid = self
    (grid.layout, grid.lens) = (plane.level, (plane.origin, plane.scale))
    return (grid, opacity)
  }

  /// The one or two that show, the plainest first.
  var planes: [Plane] { [plane] + (zoom?.planes.other.map { [$0.plane] } ?? []) }

  /// Starts a zoom about a point, taking over from any that is under way.
  mutating func beginZoom(at point: Point) {

    zoom = PlaneZoom(
      planes: planes, after: zoom, overscroll: scroller.overscroll, at: point, levels: levels,
      bottomInset: bottomInset)
    followZoom()
  }

  mutating func zoom(to columns: Int, about point: Point) {
    guard columns != settlingColumns else { return }
    // The same picture stays under a mouse that hasn't moved.
    if zoom.map({ ($0.start - point).length > 8 }) ?? true { beginZoom(at: point) }
    zoom?.head(to: columns)
    density = density(for: settlingColumns)
  }

  mutating func holdZoom(_ pinch: GridPinch) {
    zoom?.hold(columns: pinch.columns, focus: pinch.focus)
    followZoom()
  }

  mutating func releaseZoom(_ release: Release) {
    zoom?.release(rate: -release.scaleRate)
    density = density(for: settlingColumns)
    scroller.fling(at: -release.fling.y)
  }

  /// Goes to where the zoom was heading, at once.
  mutating func endZoom() {
    guard let landing = zoom?.landing else { return }
    if zoom?.target == nil { density = density(for: landing.level.columns) }
    (layout, zoom, lens) = (landing.level, nil, nil)
    fitScroller(offset: -landing.origin.y)
    if showsGap { gapDelay.remaining = Self.gapLingering }
  }

  mutating func advanceZoom(by seconds: Double) {
    zoom?.advance(by: seconds)
    followZoom()
    if zoom?.hasLanded == true { endZoom() }
  }

  /// Where keys zoom about: the focus, the top, or a picture near the middle that needs no gap.
  func pointForZooming(to columns: Int) -> Point {
    let middle: Point = Rect(size: window).center
    if scroller.offset <= 0, density != .whole { return Point(x: 0, y: top) }
    guard pointOfInterest == middle, style != .mosaic, !layout.isWall else {
      return pointOfInterest
    }
    let next: Level = levels.level(columns: columns)
    let points: [Point] = indices(margin: -window.height / 4).compactMap {
      let center: Point = plane.frame(of: $0).center
      return next.grid.column(nearest: center.x) == next.grid.place(of: $0).column ? center : nil
    }
    return points.min { ($0 - middle).length < ($1 - middle).length } ?? middle
  }

  private func density(for columns: Int) -> Density {
    columns > levels.beforeWall && columns == levels.range.upperBound
      ? .whole : .columnWidth(window.width / Double(columns))
  }

  /// Any scrolling since the last call moves the plane.
  private mutating func followZoom() {
    guard var moved = zoom else { return }
    moved.focusY -= scroller.offset - (moved.scrollOffset ?? scroller.offset)
    let main: Plane = moved.planes.main
    (layout, lens) = (main.level, (main.origin, main.scale))
    fitScroller(offset: main.content(at: moved.focus).y - moved.focus.y)
    moved.scrollOffset = scroller.offset
    zoom = moved
  }
}
