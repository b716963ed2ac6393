import Animation
import Layout
import Model

/// A picture of the folder that has just been left, with its names, badges and header. It fades
/// beneath a subfolder that grows out of its tile, or shrinks into its own tile above its parent.
struct LeftFolder {
  let grid: [Drawable]
  /// These fade where they are.
  let controls: [Drawable]
  let isAbove: Bool
  /// Of the whole window.
  private var pose: Animated<Pose>

  init(grid: [Drawable], controls: [Drawable], isAbove: Bool, from start: Rect, to end: Rect) {
    (self.grid, self.controls, self.isAbove) = (grid, controls, isAbove)
    pose = Animated(Pose(frame: start, lift: 0), timing: .reflow, tolerance: 0.5)
    pose.animate(to: Pose(frame: end, lift: 0).faded)
  }

  var opacity: Double { pose.value.limited().opacity }
  var isSettled: Bool { pose.isSettled }

  func drawable(window: Size) -> Drawable {
    .group(pose.value.limited().shape, size: window, opacity: opacity, grid)
  }

  mutating func advance(by seconds: Double) { pose.advance(by: seconds) }
}
