import Layout

/// Zooming the grid, by fingers, keys, the wheel and a tap on the wall.
extension Gallery {
  /// How many times larger a tap makes tiny cells.
  private static let tapZoom: Int = 4

  /// Makes the cells larger for positive `steps`. Keys give no point.
  mutating func zoomGrid(steps: Int, about point: Point?) {
    var columns: Int = grid.settlingColumns
    for _ in 0..<min(abs(steps), 32) {
      columns = grid.levels.step(from: columns, isInward: steps > 0)
    }
    zoomGrid(to: columns, about: point)
  }

  mutating func resetGridZoom() {
    zoomGrid(to: grid.levels.natural, about: nil)
    grid.density = .natural
  }

  /// Tiny cells can't be chosen, so a tap goes toward them, until they can.
  mutating func zoomGrid(toward point: Point) {
    let usable = Int(viewport.size.width / Level.tinySide)
    let columns: Int = grid.settlingColumns / Self.tapZoom
    let wanted: Int = columns > usable ? columns : min(columns, grid.levels.beforeWall)
    zoomGrid(to: wanted.clamped(to: grid.levels.range), about: point)
  }

  mutating func beginGridPinch(at focus: Point) {
    changeZoom { $0.beginZoom(at: focus) }
    guard let zoom = grid.zoom else { return }
    let pinch = GridPinch(zoom: zoom, levels: grid.levels)
    changeZoom { $0.holdZoom(pinch) }
    touch = .gridPinch(pinch)
  }

  mutating func move(_ pinch: GridPinch, by stroke: Stroke) {
    var pinch: GridPinch = pinch
    pinch.apply(stroke)
    changeZoom { $0.holdZoom(pinch) }
    touch = .gridPinch(pinch)
    guard pinch.opensPhoto, let index = grid.zoom?.anchor.index else { return }
    touch = .unclaimed
    grid.releaseZoom(Release(focus: pinch.focus))
    activate(index)
    guard transition.origin == .cell, !settings.reducesMotion else { return }
    beginPhotoPinch(opening: true)
  }

  mutating func endGridPinch(_ release: Release) {
    grid.releaseZoom(release)
    if settings.reducesMotion { finishGridZoom() }
  }

  /// For whatever needs the grid at rest.
  mutating func finishGridZoom() {
    if grid.zoom != nil { reflow { $0.endZoom() } }
  }

  mutating func advanceGrid(by seconds: Double) {
    grid.scroller.advance(by: seconds)
    if grid.zoom != nil { changeZoom { $0.advanceZoom(by: seconds) } }
    _ = grid.gapDelay.advance(by: seconds)
    if closesGap { reflow { $0.closeGap() } }
  }

  /// True when a gap that is in view has had its time.
  var closesGap: Bool { grid.showsGap && !grid.gapDelay.isRunning }

  private mutating func zoomGrid(to columns: Int, about point: Point?) {
    changeZoom { $0.zoom(to: columns, about: point ?? $0.pointForZooming(to: columns)) }
    if settings.reducesMotion { finishGridZoom() }
  }

  /// A zoom moves the cells' homes smoothly, but for the moment when another level takes over.
  private mutating func changeZoom(_ change: (inout Grid) -> Void) {
    guard !morph.returning.isEmpty else { return change(&grid) }
    let before: Gallery = self
    change(&grid)
    if grid.layout.columns != before.grid.layout.columns { rehomeFlights(from: before) }
  }
}
