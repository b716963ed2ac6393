import Animation
import Glibc
import Layout

/// How an image node is drawn, or a difference or a rate of that.
package struct Pose: Equatable {
  package var center: Point = .zero
  package var width: Double = 0
  package var height: Double = 0
  package var radius: Double = 0
  /// Radians, clockwise.
  package var angle: Double = 0
  package var opacity: Double = 0
  /// 0 in the grid and 1 in the viewer.
  package var lift: Double = 0

  /// The frame before it is turned.
  package var frame: Rect { Rect(center: center, size: Size(width: width, height: height)) }

  /// The frame after the nearest number of quarter turns.
  package var uprightFrame: Rect {
    Rect(center: center, size: isOnItsSide ? frame.size.turned : frame.size)
  }

  package var isOnItsSide: Bool { abs(sin(angle)) > abs(cos(angle)) }

  var shape: Shape { Shape(frame, radius: radius, angle: angle) }

  /// The side of a square of the same area, for comparing frames of different shapes.
  var span: Double { max(0, width * height).squareRoot() }

  /// Of what belongs to a cell, such as its badges, which fade as the picture lifts.
  var trimOpacity: Double { opacity * (1 - 4 * lift).clamped(to: 0...1) }

  var faded: Pose {
    var pose: Pose = self
    pose.opacity = 0
    return pose
  }

  /// The same outline, for what lies turned in it by so many quarters.
  func beneath(turns: Int) -> Pose {
    var pose: Pose = self
    if !turns.isMultiple(of: 2) { (pose.width, pose.height) = (height, width) }
    pose.angle += Double(turns) * .pi / 2
    return pose
  }

  func contains(_ point: Point) -> Bool {
    frame.contains(center + (point - center).rotated(by: -angle))
  }

  /// Moved as if the fingers were stuck to it.
  func applying(_ stroke: Stroke) -> Pose {
    var pose: Pose = self
    pose.center = stroke.to + (center - stroke.from).rotated(by: stroke.twist) * stroke.scale
    pose.width *= stroke.scale
    pose.height *= stroke.scale
    pose.angle += stroke.twist
    return pose
  }

  /// With what a spring's overshoot would make absurd held in bounds. A side that falls below
  /// that of `knee` slows smoothly, and never gets to half of it.
  func limited(softlyBelow knee: Size = .zero) -> Pose {
    func soften(_ side: Double, _ knee: Double) -> Double {
      if side >= knee { return side }
      return knee > 0 ? knee / 2 * (1 + exp(2 * (side - knee) / knee)) : 0
    }
    var pose: Pose = self
    pose.width = soften(width, knee.width)
    pose.height = soften(height, knee.height)
    pose.radius = radius.clamped(to: 0...min(pose.width, pose.height) / 2)
    pose.opacity = opacity.clamped(to: 0...1)
    return pose
  }
}

extension Pose {
  init(frame: Rect, radius: Double = 0, lift: Double) {
    self.init(
      center: frame.center, width: frame.width, height: frame.height, radius: radius, opacity: 1,
      lift: lift)
  }
}

extension Pose: Animatable {
  package static let zero: Pose = Pose()

  package static func + (left: Pose, right: Pose) -> Pose {
    Pose(
      center: left.center + right.center, width: left.width + right.width,
      height: left.height + right.height, radius: left.radius + right.radius,
      angle: left.angle + right.angle, opacity: left.opacity + right.opacity,
      lift: left.lift + right.lift)
  }

  package static func - (left: Pose, right: Pose) -> Pose { left + right * -1 }

  package static func * (pose: Pose, factor: Double) -> Pose {
    Pose(
      center: pose.center * factor, width: pose.width * factor, height: pose.height * factor,
      radius: pose.radius * factor, angle: pose.angle * factor, opacity: pose.opacity * factor,
      lift: pose.lift * factor)
  }

  /// In points. A radian swings a far corner by about 500, and a full fade counts as 50.
  package var distanceFromZero: Double {
    let lengths: Double = max(max(center.length, abs(radius)), max(abs(width), abs(height)))
    return max(max(lengths, 500 * abs(angle)), 50 * max(abs(opacity), abs(lift)))
  }
}

extension Point {
  /// Turned clockwise about the origin.
  package func rotated(by angle: Double) -> Point {
    if angle == 0 { return self }
    return Point(x: x * cos(angle) - y * sin(angle), y: x * sin(angle) + y * cos(angle))
  }
}

extension Size {
  /// After a quarter turn.
  package var turned: Size { Size(width: height, height: width) }

  func turned(by quarters: Int) -> Size { quarters.isMultiple(of: 2) ? self : turned }
}
