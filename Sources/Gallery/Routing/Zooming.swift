import Layout

/// Zooming and turning by steps: keys, the wheel and the double tap.
extension Gallery {
  var zoomRange: ClosedRange<Double> { openIndex.map(zoomRange) ?? 1...1 }

  /// A page with text, or a failed picture, has only fit.
  func zoomRange(of index: Int) -> ClosedRange<Double> {
    guard transition.content != .page, facts(of: index).failure == nil else { return 1...1 }
    let bounds: ZoomBounds = zoomBounds(of: index)
    return 1...max(bounds.maximumZoom, snapshot.style.openSize == nil ? bounds.widthZoom : 1)
  }

  private var actualPixelsZoom: Double { openIndex.map(actualZoom) ?? 1 }

  /// The zoom at which each pixel of a picture covers one of the screen.
  func actualZoom(of index: Int) -> Double {
    guard zoomRange(of: index).upperBound > 1, let size = displayedSize(of: index) else { return 1 }
    return size.width / viewport.scale / max(1e-6, zoomBounds(of: index).fitted.width)
  }

  mutating func showActualPixels() {
    zoom(to: actualPixelsZoom)
    viewer?.framing = .scale(1, pan: .zero)
  }

  mutating func zoom(to zoom: Double, about point: Point) {
    guard let viewer else { return }
    let bounds: ZoomBounds = zoomBounds(of: viewer.index)
    let frame: Rect = bounds.frame(zoom: viewer.zoom, pan: viewer.pan)
    if zoom != viewer.zoom { controls.showZoom() }
    changeHomes {
      $0.viewer?.framing = nil
      $0.viewer?.holdPan()
      $0.viewer?.setZoom(zoom, pan: bounds.pan(zooming: frame, to: zoom, about: point), in: bounds)
      $0.viewer?.releasePan()
    }
  }

  mutating func zoom(by factor: Double, about point: Point) {
    guard let current = viewer?.zoom else { return }
    zoom(to: (current * factor).clamped(to: zoomRange.including(current)), about: point)
  }

  /// To fit, or from there to three times fit; to actual pixels if those are further in.
  mutating func toggleZoom(about point: Point) {
    let close: Double = max(3, actualPixelsZoom).clamped(to: zoomRange)
    zoom(to: viewer?.isZoomed == true ? 1 : close, about: point)
  }

  /// It lasts for the run, and isn't saved.
  mutating func turnView(quarters: Int) {
    guard zoomRange.upperBound > 1, let index = openIndex else { return }
    let (picture, turns) = (snapshot[index].primary, viewTurns(of: index) + quarters)
    changeHomes {
      $0.viewTurns[picture] = turns
      $0.viewer?.framing = nil
      let bounds: ZoomBounds = $0.zoomBounds(of: index)
      $0.viewer?.setZoom(1, pan: .zero, in: bounds)
    }
    // Dropping a whole turn moves nothing, and lets the picture fly home the short way.
    viewTurns[picture] = turns & 3 == 0 ? nil : (turns + 5) % 4 - 1
  }

  /// Clockwise quarters.
  func viewTurns(of index: Int) -> Int {
    viewTurns.isEmpty || !snapshot.indices.contains(index)
      ? 0 : viewTurns[snapshot[index].primary] ?? 0
  }
}
