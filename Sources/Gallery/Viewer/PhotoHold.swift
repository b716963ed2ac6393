/// Fingers that hold the open picture.
protocol PhotoHold {
  var pose: Pose { get }
  var backdrop: Double { get }
  mutating func apply(_ stroke: Stroke)
  func closes(on release: Release) -> Bool
}

extension PhotoHold {
  /// The rate at which the pose was changing when the fingers lifted.
  func velocity(at release: Release) -> Pose {
    let instant = 1e-4
    var next: Self = self
    next.apply(release.continued(for: instant))
    var change: Pose = next.pose - pose
    change.angle = change.angle.remainder(dividingBy: 2 * .pi)
    return change * (1 / instant)
  }
}
