import Layout

/// Zooming and turning by steps: keys, the wheel and the double tap.
extension Gallery {
  /// The zooms that the open picture allows. A page with text, or a failed picture, has only fit.
  var zoomRange: ClosedRange<Double> {
    guard let index = viewer?.index, transition.content != .page, facts(of: index).failure == nil
    else { return 1...1 }
    return 1...zoomBounds(of: index).maximumZoom
  }

  /// The zoom at which each pixel of the open picture covers one of the screen.
  var actualPixelsZoom: Double {
    guard let index = viewer?.index, zoomRange.upperBound > 1,
      let size = displayedSize(of: index)
    else { return 1 }
    return size.width / viewport.scale / max(1e-6, zoomBounds(of: index).fitted.width)
  }

  mutating func zoom(to zoom: Double, about point: Point) {
    guard let viewer else { return }
    let bounds: ZoomBounds = zoomBounds(of: viewer.index)
    let frame: Rect = bounds.frame(zoom: viewer.zoom, pan: viewer.pan)
    changeHomes {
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

  mutating func turnView(quarters: Int) {
    guard zoomRange.upperBound > 1 else { return }
    changeHomes {
      $0.viewer?.quarterTurns += quarters
      guard let index = $0.viewer?.index else { return }
      let bounds: ZoomBounds = $0.zoomBounds(of: index)
      $0.viewer?.setZoom(1, pan: .zero, in: bounds)
    }
    // Dropping a whole turn moves nothing, and lets the picture fly home the short way.
    let turns: Int = viewer?.quarterTurns ?? 0
    viewer?.quarterTurns = (turns + 5) % 4 - 1
  }

}
