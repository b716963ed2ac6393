import Layout
import Model

/// Where the open picture lies, and carrying its zoom to the next one whatever their sizes.
extension Gallery {
  /// The part of the window that pictures are fitted in: all of it, but for the info panel.
  var stage: Rect {
    Rect(
      x: 0, y: 0, width: max(1, viewport.size.width - stageInset.width),
      height: max(1, viewport.size.height - stageInset.height))
  }

  /// Lets the pictures give way to the info panel, and come back.
  mutating func followStage() {
    let isBeside: Bool =
      overlays.panelLevel.isShown && overlays.panel?.kind == .info && transition.content != .page
    let inset: Size = isBeside ? Panel.infoReach(in: viewport.size) : .zero
    guard inset != stageInset else { return }
    let kept: Framing = onwardFraming
    if viewer?.framing == nil, viewer?.isZoomed == true { viewer?.framing = kept }
    changeHomes { gallery in gallery.keepingView { $0.stageInset = inset } }
  }

  /// Makes a change to the picture's room, with the same part of it in view.
  mutating func keepingView(_ change: (inout Gallery) -> Void) {
    guard let before = viewer else { return change(&self) }
    let width: Double = zoomBounds(of: before.index).fitted.width * before.zoom
    change(&self)
    let zoom: Double = before.framing.map { view(of: before.index, framed: $0).zoom } ?? before.zoom
    let bounds: ZoomBounds = zoomBounds(of: before.index)
    viewer?.setZoom(
      zoom, pan: before.pan * (bounds.fitted.width * zoom / max(1, width)), in: bounds)
  }

  /// What the next picture is to take over from the open one.
  var onwardFraming: Framing {
    guard let viewer else { return .fit }
    var (scale, pan): (Double, Point) = (viewer.zoom / actualZoom(of: viewer.index), .zero)
    switch viewer.framing {
    case .fit, .width: return viewer.framing ?? .fit
    case .scale(let kept, let keptPan): (scale, pan) = (kept, keptPan)
    case nil: if abs(viewer.zoom - 1) < 0.001 { return .fit }
    }
    // A picture too small to pan leaves the place as it was.
    let bounds: ZoomBounds = zoomBounds(of: viewer.index)
    let (room, size) = (bounds.maximumPan(zoom: viewer.zoom), bounds.fitted.size * viewer.zoom)
    if room.x > 0 { pan.x = viewer.pan.x / size.width }
    if room.y > 0 { pan.y = viewer.pan.y / size.height }
    return .scale(scale, pan: pan)
  }

  func view(of index: Int, framed framing: Framing) -> (zoom: Double, pan: Point) {
    guard zoomRange(of: index).upperBound > 1, let size = displayedSize(of: index), slideshow == nil
    else { return (1, .zero) }
    let bounds: ZoomBounds = zoomBounds(of: index)
    switch framing {
    case .fit:
      let isTall: Bool =
        size.height > Framing.tallShape * size.width
        && size.height > 2 * viewport.size.height * viewport.scale
        && transition.content == .pictureWithControls && facts(of: index).pyramid != nil
      return isTall ? view(of: index, framed: .width) : (1, .zero)
    case .width:
      return (bounds.widthZoom, Point(x: 0, y: bounds.maximumPan(zoom: bounds.widthZoom).y))
    case .scale(let scale, let share):
      let actual: Double = actualZoom(of: index)
      let zoom: Double = (scale * actual).clamped(to: zoomRange(of: index).including(actual))
      let pan = Point(x: share.x * bounds.fitted.width, y: share.y * bounds.fitted.height) * zoom
      return (zoom, bounds.limit(pan: pan, zoom: zoom))
    }
  }

  /// For a picture that is new in the viewer, or whose shape is.
  mutating func applyFraming() {
    guard let index = viewer?.index, let framing = viewer?.framing else { return }
    let (bounds, view) = (zoomBounds(of: index), view(of: index, framed: framing))
    viewer?.setZoom(view.zoom, pan: view.pan, in: bounds)
  }

  mutating func fitWidth() {
    guard zoomRange.upperBound > 1 else { return }
    changeHomes {
      $0.viewer?.framing = .width
      $0.viewer?.holdPan()
      $0.applyFraming()
      $0.viewer?.releasePan()
    }
    controls.showZoom()
  }

  /// The zoom that is drawn, as a share of actual pixels.
  var zoomText: String? {
    guard let index = openIndex ?? comparison?.current, let size = pictureSize(of: index) else {
      return nil
    }
    let plain: Pose = pose(of: .page(index))
    let width: Double = (comparison == nil ? plain : magnified(plain, of: index).pose).width
    return "\(Int((100 * width * viewport.scale / size.width).rounded()))%"
  }
}
