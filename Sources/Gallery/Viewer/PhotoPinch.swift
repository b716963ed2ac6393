import Layout

/// Two fingers zooming, moving and twisting the picture.
struct PhotoPinch: PhotoHold {
  /// Zooms that count as clearly above fit and clearly below the start, past any tremble.
  private static let aboveFit: Double = 1.04
  private static let belowStart: Double = 0.97
  /// The share of the starting size at which the backdrop is gone.
  private static let clearingShare: Double = 0.45
  /// Radians of twist below which the picture stays upright, as no zoom is quite straight, and
  /// those by which it has caught up with the fingers.
  private static let twistSlack: ClosedRange<Double> = 0.12...0.4

  private(set) var pose: Pose
  private let zooms: ClosedRange<Double>
  private let maximumZoom: Double
  private let firstZoom: Double
  private let firstBackdrop: Double
  /// The zoom that the fingers ask for, before resistance.
  private var askedZoom: Double
  private var askedTwist: Double = 0
  private var wentAboveFit: Bool

  /// A picture that is caught in flight has another shape than `fitted`, so zoom goes by area.
  init(pose: Pose, backdrop: Double, fitted: Rect, maximumZoom: Double) {
    self.pose = pose
    self.maximumZoom = maximumZoom
    firstZoom = max(0.01, pose.span / max(1e-6, Pose(frame: fitted, lift: 1).span))
    firstBackdrop = backdrop
    zooms = (0.25...maximumZoom).including(firstZoom)
    askedZoom = firstZoom
    wentAboveFit = firstZoom > Self.aboveFit
  }

  var zoom: Double { zooms.resisting(askedZoom) }

  /// Radians that this pinch has turned the picture.
  var twist: Double {
    let slack: ClosedRange<Double> = Self.twistSlack
    let past: Double = (abs(askedTwist) - slack.lowerBound) / (slack.upperBound - slack.lowerBound)
    return askedTwist * past.clamped(to: 0...1)
  }

  var restingZoom: Double { zoom.clamped(to: 1...maximumZoom) }

  var backdrop: Double {
    let start: Double = min(1, firstZoom)
    if wentAboveFit { return start < Self.belowStart ? 1 : firstBackdrop }
    if zoom < start {
      return firstBackdrop * max(0, (zoom / start - Self.clearingShare) / (1 - Self.clearingShare))
    }
    guard start < Self.belowStart else { return firstBackdrop }
    return firstBackdrop + (1 - firstBackdrop) * min(1, (zoom - start) / (1 - start))
  }

  mutating func apply(_ stroke: Stroke) {
    let (zoomBefore, twistBefore): (Double, Double) = (zoom, twist)
    askedZoom *= stroke.scale
    // Whole turns are dropped, so that it springs back the short way.
    askedTwist = (askedTwist + stroke.twist).remainder(dividingBy: 2 * .pi)
    pose = pose.applying(
      Stroke(from: stroke.from, to: stroke.to, scale: zoom / zoomBefore, twist: twist - twistBefore)
    )
    if abs(pose.angle) < 1e-9 { pose.angle = 0 }
    wentAboveFit = wentAboveFit || zoom > Self.aboveFit
  }

  func closes(on release: Release) -> Bool {
    !wentAboveFit && zoom < Self.belowStart * min(1, firstZoom)
  }
}
