import Glibc
import Layout

/// What a touch in a comparison has turned out to be.
enum PaneTouch {
  case resting
  /// At fit: sideways it swaps the picture, and up or down it closes.
  case dragging(isSideways: Bool)
  /// Zooming or panning.
  case pinching
}

/// Touches, the wheel and the zoom keys in a comparison. They act through the active pane.
extension Gallery {
  /// Points of drag, with a fifth of a second of its speed, that swap a picture or close.
  private static let decidingTravel: Double = 110

  private var activeBounds: ZoomBounds? { comparison.map { bounds(ofPane: $0.current, in: $0) } }

  mutating func beginPaneTouch(at point: Point) {
    activatePane(at: point)
    if comparison?.loupe.isZoomed == true { applyToLoupe(Stroke(from: point, to: point)) }
    touch = .panes(.resting)
  }

  mutating func route(_ gesture: Gesture, to held: PaneTouch) {
    guard let shown = comparison, let bounds = activeBounds else { return }
    switch (held, gesture) {
    case (_, .tapped(let point, let isSecond)):
      if isSecond {
        zoomPanes(to: shown.loupe.isZoomed ? 1 : max(2, bounds.actualZoom), about: point)
      }
    case (_, .dragBegan(_, let direction)):
      touch = .panes(
        shown.loupe.isZoomed
          ? .pinching : .dragging(isSideways: abs(direction.x) > abs(direction.y)))
    case (_, .pinchBegan):
      settlePanes()
      touch = .panes(.pinching)
    case (.pinching, .moved(let stroke)):
      applyToLoupe(stroke)
      if stroke.scale != 1 { controls.showZoom() }
    case (.pinching, .ended(let release)): comparison?.loupe.fling(at: release.fling, in: bounds)
    case (.dragging(let isSideways), .moved(let stroke)):
      // Sideways it stays in its own pane, more or less.
      let step: Point =
        isSideways ? Point(x: stroke.translation.x / 4, y: 0) : Point(x: 0, y: stroke.translation.y)
      comparison?.pull = shown.pull + step
      if !isSideways {
        morph.holdBackdrop(
          at: max(0, 1 - abs(shown.pull.y + step.y) / (0.45 * viewport.size.height)))
      }
    case (.dragging(let isSideways), .ended(let release)):
      let travel: Double =
        isSideways
        ? 4 * shown.pull.x + release.velocity.x / 5 : shown.pull.y + release.velocity.y / 5
      if !release.isCancelled, abs(travel) > Self.decidingTravel {
        guard isSideways else { return leaveComparison(toViewer: false) }
        swapPane(onward: travel < 0)
      }
      settlePanes()
    case (_, .began), (.resting, .moved), (.resting, .ended): break
    }
  }

  mutating func turnWheelInPanes(by notches: Point, at point: Point, zooms: Bool) {
    activatePane(at: point)
    guard zooms else { return panPanes(right: notches.x, down: -notches.y) }
    zoomPanes(by: pow(Self.wheelZoom, notches.y.clamped(to: -40...40)), about: point)
  }

  mutating func zoomPanes(by factor: Double, about point: Point? = nil) {
    guard let bounds = activeBounds, let zoom = comparison?.loupe.zoom(in: bounds, isAtRest: true)
    else { return }
    zoomPanes(
      to: (zoom * factor).clamped(to: (1...bounds.maximumZoom).including(zoom)), about: point)
  }

  /// Nil is actual pixels.
  mutating func zoomPanes(to zoom: Double?, about point: Point? = nil) {
    guard let bounds = activeBounds else { return }
    comparison?.loupe.head(
      to: zoom ?? bounds.actualZoom, about: point ?? bounds.viewport.center, in: bounds)
    if settings.reducesMotion { comparison?.loupe.advance(by: 60) }
    controls.showZoom()
  }

  /// In steps of an arrow key.
  mutating func panPanes(right: Double = 0, down: Double = 0) {
    if let bounds = activeBounds {
      comparison?.loupe.glide(by: Point(x: right, y: down) * -Scroller.step, in: bounds)
    }
  }

  private mutating func applyToLoupe(_ stroke: Stroke) {
    if let bounds = activeBounds { comparison?.loupe.apply(stroke, in: bounds) }
  }

  private mutating func settlePanes() {
    changeHomes { $0.comparison?.pull = .zero }
    morph.setBackdrop(shown: true, with: .reflow)
  }

  mutating func activatePane(at point: Point) {
    guard let shown = comparison else { return }
    let place: Int? = shown.panes.indices.first {
      var area: Rect = shown.area(ofPane: $0, in: paneRoom)
      area.height += Comparison.captionHeight
      return area.contains(point)
    }
    comparison?.active = place ?? shown.active
  }
}
