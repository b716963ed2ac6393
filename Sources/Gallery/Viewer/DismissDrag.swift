import Glibc
import Layout

/// One finger carrying the picture away.
struct DismissDrag: PhotoHold {
  /// Seconds of the finger's motion that a release looks ahead.
  private static let projection: Double = 0.2
  /// Of the window's height: the projected travel that closes, and the travel that clears the
  /// backdrop.
  private static let closingTravel: Double = 0.15
  private static let clearingTravel: Double = 0.45
  /// Points a second, towards the start, that call the closing off.
  private static let flickBackSpeed: Double = 150

  private(set) var pose: Pose
  private let rule: TransitionStyle.DismissRule
  private let windowHeight: Double
  private let firstBackdrop: Double
  /// Points down from where the drag began.
  private var travel: Double = 0

  init(pose: Pose, backdrop: Double, rule: TransitionStyle.DismissRule, windowHeight: Double) {
    self.pose = pose
    self.rule = rule
    self.windowHeight = windowHeight
    firstBackdrop = backdrop
  }

  var backdrop: Double { firstBackdrop * max(0, 1 - progress) }

  mutating func apply(_ stroke: Stroke) {
    let before: Double = scale
    travel += stroke.translation.y
    pose = pose.applying(Stroke(from: stroke.from, to: stroke.to, scale: scale / before))
  }

  func closes(on release: Release) -> Bool {
    if case .distance(let distance) = rule { return abs(travel) > distance }
    let speed: Double = release.velocity.y
    if speed * travel < 0 && abs(speed) > Self.flickBackSpeed { return false }
    return abs(travel + speed * Self.projection) > Self.closingTravel * windowHeight
  }

  private var progress: Double {
    if case .distance = rule { 0 } else { abs(travel) / (Self.clearingTravel * windowHeight) }
  }

  /// It shrinks quickly at first, and never to half.
  private var scale: Double { 0.5 + 0.5 * exp(-progress) }
}
